import type { Problem } from '../delivery/reply.ts'
import type { Files, VersionedFiles } from '../ports.ts'

/** What sessions tell each other about a destination. All times are on this machine's clock. */
export type Health = {
  /** Without its query. */
  url?: string
  lastSuccessAt?: number
  /** Absent while delivery works. */
  failingSince?: number | undefined
  lastProblem?: Problem & { at: number }
  /** What `Retry-After` asked for. */
  retryAt?: number | undefined
  /** The collector's clock less ours, and when that was last seen. */
  skewMs?: number
  skewAt?: number
  /** When an exit last waited in vain. */
  gaveUpAt?: number
  /** That wait ended before the request's own time limit. */
  mayBeSlow?: boolean
  /** How long the last acceptance took. */
  replyMs?: number
  gzipRefusedAt?: number
  /** The installation that last used this folder. Another one means that the folder is a copy. */
  instance?: string
  noticedAt?: number
  trimmedAt?: number
}

/** Only hints are kept here, so a file that is torn or missing reads as no news. */
export async function readHealth(files: Files, spoolFolder: string): Promise<Health> {
  try {
    return { ...JSON.parse(await files.read(`${spoolFolder}/health.json`)) }
  } catch {
    return {}
  }
}

/** Through a draft, since a process can exit in the middle of a write. */
export async function writeHealth(files: VersionedFiles, spoolFolder: string, health: Health): Promise<void> {
  const draft = `${spoolFolder}/health.draft`
  await files.write(draft, JSON.stringify(health))
  // Sessions share the draft, so another may have moved it first.
  await files.rename(draft, `${spoolFolder}/health.json`).catch(() => {})
}

/** Whether `at` lies in the last `ms`. A time in the future means that the clock has been set since. */
export function isRecent(at: number | undefined, ms: number, now: number): boolean {
  return at !== undefined && at <= now && now - at < ms
}
