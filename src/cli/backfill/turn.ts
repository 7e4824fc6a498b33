import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { rm, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isRunning } from '../save-file.ts'
import { warn } from '../streams.ts'
import { textOf, timesOf } from './claude-files.ts'

const POLL_MS = 100
const TOUCH_MS = 5000
/** A run that has not touched the file for this long is gone, and its process's number may be another's. */
const STALE_MS = 120_000
const TELL_AFTER_POLLS = 50

function isTaken(path: string): boolean {
  try {
    writeFileSync(path, `${process.pid}`, { flag: 'wx', mode: 0o600 })
    return false
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') return false
  }
  const [pid, ageMs] = [Number(textOf(path)), Date.now() - (timesOf(path)?.changedAt ?? 0)]
  // The file is empty for a moment after it is made.
  if (pid > 0 ? isRunning(pid) && pid !== process.pid && ageMs < STALE_MS : ageMs < 1000) return true
  rmSync(path, { force: true })
  return isTaken(path)
}

/**
 * Waits for any other backfill to end. The ledger is exact without this, but two runs would both send the request that
 * is under way, and some stores add up repeats.
 */
export async function inTurn<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const path = join(folder, 'running')
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
  } catch {
    // The ledger says so, if there is anything to record.
    return work()
  }
  for (let polls = 0; isTaken(path); polls++) {
    if (polls === TELL_AFTER_POLLS) warn('Waiting for another backfill to end.')
    await sleep(POLL_MS)
  }
  const timer = setInterval(() => void utimes(path, new Date(), new Date()).catch(() => {}), TOUCH_MS)
  try {
    return await work()
  } finally {
    clearInterval(timer)
    await rm(path, { force: true }).catch(() => {})
  }
}
