import type { Checkpoint } from './checkpoint.ts'
import type { Scan } from './scan.ts'
import { scanFile } from './scan-file.ts'
import { scanJournal } from './scan-journal.ts'

/** A file to read. `size` is how much of it is left to read. */
export type ScanTask = { path: string; size: number; isJournal: boolean; start?: Checkpoint | undefined }

/** Files for several threads to share out. `next` is shared memory: the index of the first that nobody has taken. */
export type ScanQueue = { tasks: ScanTask[]; build: number; next: Int32Array }

export type Scanned = { index: number; scan: Scan }

export function scanOne({ path, isJournal, start }: ScanTask, build: number): Scan {
  return isJournal ? scanJournal(path) : scanFile(path, build, start)
}

export function* drain({ tasks, build, next }: ScanQueue): Generator<Scanned> {
  for (let index = Atomics.add(next, 0, 1); index < tasks.length; index = Atomics.add(next, 0, 1)) {
    yield { index, scan: scanOne(tasks[index] as ScanTask, build) }
  }
}
