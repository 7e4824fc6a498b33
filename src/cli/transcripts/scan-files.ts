import { availableParallelism } from 'node:os'
import type { Scan } from './scan.ts'
import { drain, type Scanned, type ScanTask, scanOne } from './scan-queue.ts'

/** A thread takes about as long to start and warm up as this takes to read. */
const BYTES_PER_THREAD = 48 * 1024 * 1024
/** Each thread has a heap of its own, and past this many the disk is the limit. */
const MAX_THREADS = 4
/** How often the main thread stops reading to take what the others have read. */
const HEAR_EVERY_MS = 50

export type ScanOptions = {
  /** The built `worker.ts`. */
  workerPath: string
  /** Stands for this version of the reader, as another may read a file differently. */
  build: number
  /** What it answers is waited for, so that it can let a signal be heard. */
  onProgress?: ((share: number) => unknown) | undefined
}

export function sizeOf(files: ReadonlyArray<{ size: number }>): number {
  return files.reduce((sum, file) => sum + file.size, 0)
}

/** Reads the files, on several threads if there is enough to share. Answers their scans by path. */
export async function scanFiles(all: ScanTask[], options: ScanOptions): Promise<Map<string, Scan>> {
  // Largest first, so that no thread is left with a large file at the end.
  const tasks = all.toSorted((a, b) => b.size - a.size)
  const queue = { tasks, build: options.build, next: new Int32Array(new SharedArrayBuffer(4)) }
  const total = sizeOf(tasks)
  const threads = Math.min(MAX_THREADS, availableParallelism(), tasks.length, Math.ceil(total / BYTES_PER_THREAD))
  const scans = new Map<string, Scan>()
  let done = 0

  function take({ index, scan }: Scanned): unknown {
    const { path, size } = tasks[index] as ScanTask
    scans.set(path, scan)
    done += size
    return options.onProgress?.(done / total)
  }

  const workers = threads > 1 ? await import('./workers.ts') : undefined
  const helping = workers?.drainInWorkers(queue, threads - 1, options.workerPath, take)
  let heardAt = Date.now()
  for (const scanned of drain(queue)) {
    await take(scanned)
    if (!helping || Date.now() - heardAt < HEAR_EVERY_MS) continue
    await new Promise(setImmediate)
    heardAt = Date.now()
  }
  await helping
  for (const task of tasks) if (!scans.has(task.path)) scans.set(task.path, scanOne(task, options.build))
  return scans
}
