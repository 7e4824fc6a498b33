// A large transcript that has grown is read on from its last request. That gives what reading it whole would, as long
// as the bytes before are the same and no later row refers back past that point. Else it is read whole.
import { closeSync, openSync, readSync } from 'node:fs'
import { hash } from '../../core/hash.ts'
import type { CursorState } from './rows/loop-cursor.ts'
import type { Scan, Tables } from './scan.ts'
import { CELL, WIDTH, wideAt } from './tables.ts'

/** A smaller file is quick to read again, which also finds an edit anywhere in it. */
export const MIN_RESUMED_BYTES = 1024 * 1024
const SAMPLE_BYTES = 4096

/** The reader as it stood at the row that opened the last request. */
export type ReaderState = {
  line: number
  openedAt: number
  cwd: string | undefined
  cursor: CursorState
  /** The keys of the requests from that row on. */
  openKeys: number[]
}

export type Checkpoint = ReaderState & { offset: number; fingerprint: number; skipped: Scan['skipped'] }

/** Of the file's start, the bytes before `offset`, and the `build` that read them. */
export function fingerprintOf(path: string, offset: number, build: number): number {
  const sample = Buffer.alloc(SAMPLE_BYTES * 2)
  const file = openSync(path, 'r')
  try {
    readSync(file, sample, 0, SAMPLE_BYTES, 0)
    readSync(file, sample, SAMPLE_BYTES, SAMPLE_BYTES, Math.max(0, offset - SAMPLE_BYTES))
  } finally {
    closeSync(file)
  }
  return hash(sample.toString('latin1'), build)
}

/** Whether what was read on from `checkpoint` has a row of a request from before it. */
export function repeatsEarlier(tail: Tables, earlier: readonly Tables[], { openKeys }: Checkpoint): boolean {
  // The low half of a key is enough, as a false match only costs time.
  const keys = new Set<number | undefined>()
  for (let cell = 0; cell < tail.requests.length; cell += WIDTH.requests) {
    keys.add(tail.requests[cell + CELL.key]).add(tail.requests[cell + CELL.contentKey])
  }
  return earlier.some(({ requests }) => {
    for (let cell = 0; cell < requests.length; cell += WIDTH.requests) {
      const isShared = keys.has(requests[cell + CELL.key]) || keys.has(requests[cell + CELL.contentKey])
      if (isShared && !openKeys.includes(wideAt(requests, cell + CELL.key))) return true
    }
    return false
  })
}
