import { availableParallelism } from 'node:os'
import type { TranscriptFile } from './files.ts'
import type { Scan } from './scan.ts'
import { drain, type Scanned } from './scan-queue.ts'

/** A thread takes about as long to start and warm up as this takes to read. */
const BYTES_PER_THREAD = 48 * 1024 * 1024
/** Each thread has a heap of its own, and past this many the disk is the limit. */
const MAX_THREADS = 4

export type ScanOptions = {
  /** The built `worker.ts`. */
  workerPath: string
  onProgress?: ((share: number) => void) | undefined
}

export function sizeOf(files: readonly TranscriptFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0)
}

/** Reads the files, on several threads if there is enough to share. */
export async function scanFiles(files: TranscriptFile[], options: ScanOptions): Promise<Map<string, Scan>> {
  // Largest first, so that no thread is left with a large file at the end.
  const sorted = files.toSorted((a, b) => b.size - a.size)
  const queue = { paths: sorted.map((file) => file.path), next: new Int32Array(new SharedArrayBuffer(4)) }
  const total = sizeOf(files)
  const threads = Math.min(MAX_THREADS, availableParallelism(), files.length, Math.ceil(total / BYTES_PER_THREAD))
  const scans = new Map<string, Scan>()
  let done = 0

  function take({ index, scan }: Scanned): void {
    const file = sorted[index] as TranscriptFile
    scans.set(file.path, scan)
    done += file.size
    options.onProgress?.(done / total)
  }

  if (threads > 1) await (await import('./workers.ts')).drainInWorkers(queue, threads, options.workerPath, take)
  else for (const scanned of drain(queue)) take(scanned)
  return scans
}
