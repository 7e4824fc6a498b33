import { setFlagsFromString } from 'node:v8'
import { Worker } from 'node:worker_threads'
import type { Scanned, ScanQueue } from './scan-queue.ts'

const resourceLimits = {
  /** Nearly all that a scan makes is garbage at once, so a small heap is as fast as a large one. */
  maxYoungGenerationSizeMb: 24,
  /** V8 would reserve hundreds of megabytes of addresses, and end the process where those are limited. */
  codeRangeSizeMb: 16,
}

/** The threads keep the cores busy, so V8's own should collect and compile less. */
const V8_FLAGS =
  '--no-parallel-scavenge --no-allocation-site-pretenuring --retain-maps-for-n-gc=50 --max-inlined-bytecode-size-cumulative=150'

/** Resolves once every worker has ended. One that fails leaves its files for the caller to read. */
export function drainInWorkers(
  queue: ScanQueue,
  count: number,
  path: string,
  take: (scanned: Scanned) => void,
): Promise<unknown> {
  setFlagsFromString(V8_FLAGS)
  const run = (): Promise<unknown> =>
    new Promise((resolve) => {
      new Worker(path, { workerData: queue, resourceLimits })
        .on('message', (batch: Scanned[]) => batch.forEach(take))
        .on('error', resolve)
        .on('exit', resolve)
    })
  return Promise.allSettled(Array.from({ length: count }, run))
}
