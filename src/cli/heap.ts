// Node ends a process whose heap is full with a stack dump, so work that would not fit is refused before it starts.
import { getHeapStatistics } from 'node:v8'
import { whole } from '../core/format/numbers.ts'
import { Refusal } from './errors.ts'

/** V8's limit includes the room for new objects, where nothing stays, and the program itself takes some. */
const RESERVED_BYTES = 64e6

export class TooLarge extends Refusal {}

/** How much a run can hold. */
export function heapBytes(): number {
  const limit = getHeapStatistics().heap_size_limit
  return Math.max(limit - RESERVED_BYTES, limit / 4)
}

/** `things` is a plural noun. */
export function needHeap(bytes: number, count: number, things: string, otherWay?: string): void {
  if (bytes <= heapBytes()) return
  const option = `NODE_OPTIONS=--max-old-space-size=${Math.ceil((2 * bytes + RESERVED_BYTES) / 1e6)}`
  const fix = `Set ${option}, and run this again${otherWay ? `, or ${otherWay}` : ''}.`
  throw new TooLarge(`${whole(count)} ${things} need more memory than Node allows. ${fix}`)
}
