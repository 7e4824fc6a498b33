import {
  closeSync,
  fsyncSync,
  futimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writevSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'

const DRAFT = /^\.draft-(\d+)-/
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
/** No save takes this long. Its process's number may have gone to another since. */
const ABANDONED_MS = 600_000

let isGuarded = false

/** With a listener, a signal waits for the running code, so it never ends a run in the middle of a save. */
function guardAgainstSignals(): void {
  if (isGuarded) return
  isGuarded = true
  for (const signal of SIGNALS) process.once(signal, () => process.kill(process.pid, signal))
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** Lists a folder, less the drafts in it, and removes those of runs that were killed outright. */
export function listSaved(folder: string): string[] {
  return readdirSync(folder).filter((name) => {
    const pid = DRAFT.exec(name)?.[1]
    if (pid === undefined) return true
    try {
      const path = join(folder, name)
      if (!isRunning(Number(pid)) || statSync(path).mtimeMs < Date.now() - ABANDONED_MS) rmSync(path)
    } catch {
      // Another run has renamed or removed it, or the folder is read-only.
    }
    return false
  })
}

/** Puts a file in place whole, on disk and the user's alone, or throws and leaves nothing. */
export function saveFile(path: string, parts: readonly NodeJS.ArrayBufferView[], modifiedAt?: Date): void {
  guardAgainstSignals()
  const draft = join(dirname(path), `.draft-${process.pid}-${basename(path)}`)
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const file = openSync(draft, 'w', 0o600)
  try {
    try {
      // A full disk shows as a short write.
      const size = parts.reduce((sum, part) => sum + part.byteLength, 0)
      if (writevSync(file, parts) < size) throw Object.assign(new Error('The disk is full.'), { code: 'ENOSPC' })
      if (modifiedAt) futimesSync(file, modifiedAt, modifiedAt)
      fsyncSync(file)
    } finally {
      closeSync(file)
    }
    renameSync(draft, path)
  } catch (error) {
    rmSync(draft, { force: true })
    throw error
  }
}
