import { parentPort, workerData } from 'node:worker_threads'
import { drain, type Scanned } from './scan-queue.ts'

/** Fewer messages cost less. */
const POST_EVERY_MS = 50

const done: Scanned[] = []
let postedAt = performance.now()
for (const scanned of drain(workerData)) {
  done.push(scanned)
  if (performance.now() - postedAt < POST_EVERY_MS) continue
  parentPort?.postMessage(done.splice(0))
  postedAt = performance.now()
}
parentPort?.postMessage(done)
