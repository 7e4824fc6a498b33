import { parentPort, workerData } from 'node:worker_threads'
import { drain } from './scan-queue.ts'

for (const scanned of drain(workerData)) parentPort?.postMessage(scanned)
