import { readFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { Worker } from 'node:worker_threads'
import type { Scanned, ScanQueue } from './scan-queue.ts'

const resourceLimits = {
  /** Nearly all that a scan makes is garbage at once, so a small heap is as fast as a large one. */
  maxYoungGenerationSizeMb: 24,
}

/** The threads keep the cores busy, so V8's own should collect and compile less. */
const V8_FLAGS =
  '--no-parallel-scavenge --no-allocation-site-pretenuring --retain-maps-for-n-gc=50 --max-inlined-bytecode-size-cumulative=150'

/** Each thread reserves hundreds of megabytes of addresses. Where `ulimit -v` refuses them, V8 ends the whole process. */
function hasRoomForThreads(): boolean {
  try {
    return !/^Max address space +\d/m.test(readFileSync('/proc/self/limits', 'latin1'))
  } catch {
    return true
  }
}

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
  return Promise.allSettled(Array.from({ length: hasRoomForThreads() ? count : 0 }, run))
}
