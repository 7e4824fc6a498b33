import { setFlagsFromString } from 'node:v8'
import { Worker } from 'node:worker_threads'
import type { Scanned, ScanQueue } from './scan-queue.ts'

/** Nearly all that a scan makes is garbage at once, so a small heap is as fast as a large one. Only a worker's can be set. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 }

/** The workers keep the cores busy, so V8's own threads should collect and compile less. This saves a tenth of the time. */
const V8_FLAGS = '--no-parallel-scavenge --max-inlined-bytecode-size-cumulative=150'

export async function drainInWorkers(
  queue: ScanQueue,
  count: number,
  path: string,
  take: (scanned: Scanned) => void,
): Promise<void> {
  setFlagsFromString(V8_FLAGS)
  const run = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      new Worker(path, { workerData: queue, resourceLimits })
        .on('message', (batch: Scanned[]) => batch.forEach(take))
        .on('error', reject)
        .on('exit', resolve)
    })
  await Promise.all(Array.from({ length: count }, run))
}
