import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { DAY_MS } from '../../../core/time.ts'
import { syncFolderOf } from '../durable.ts'

/** Longer than the collector admits a point for, so that nothing is forgotten while it can come again. */
const KEPT_DAYS = 410
const CACHED_DAYS = 4

/** Stands for something that happened on a day, and tells nothing about it. */
export type Mark = { day: number; digest: string }

/** The digest has 66 bits. Among a million in one day, the odds that any two collide are 1 in 150 million. */
export function markOf(time: number, what: unknown): Mark {
  const digest = createHash('sha256')
    .update(JSON.stringify([time, what]))
    .digest('base64url')
  return { day: Math.floor(time / DAY_MS), digest: digest.slice(0, 11) }
}

/** The marks of all that has been counted, as a file for each day with a digest on each line. */
export class Counted {
  private readonly cache = new Map<number, string>()

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true })
  }

  has({ day, digest }: Mark): boolean {
    if (!this.cache.has(day)) {
      if (this.cache.size >= CACHED_DAYS) this.cache.clear()
      this.cache.set(day, existsSync(this.pathOf(day)) ? readFileSync(this.pathOf(day), 'latin1') : '')
    }
    // No line is parsed, so one that a power cut has torn does no harm.
    return (this.cache.get(day) as string).includes(`${digest}\n`)
  }

  /** Resolves once they would outlast a power cut. */
  async add(marks: readonly Mark[]): Promise<void> {
    const lines = new Map<number, string>()
    for (const { day, digest } of marks) lines.set(day, `${lines.get(day) ?? ''}${digest}\n`)
    for (const [day, text] of lines) {
      await appendFile(this.pathOf(day), text, { flush: true }).finally(() => this.cache.delete(day))
    }
    if (lines.size > 0) await syncFolderOf(this.pathOf(0))
  }

  forgetOld(now: number): void {
    for (const day of readdirSync(this.folder).map(Number)) {
      if (day < now / DAY_MS - KEPT_DAYS) rmSync(this.pathOf(day))
    }
  }

  private pathOf(day: number): string {
    return join(this.folder, String(day))
  }
}
