// Node ends a process whose heap is full with a stack dump, so work that would not fit is refused before it starts.
import { getHeapStatistics } from 'node:v8'
import { Refusal } from './errors.ts'

export class TooLarge extends Refusal {
  /** `what` is a plural, such as "2,000,000 requests". `otherWay` is what else helps. */
  constructor(what: string, bytes: number, otherWay = '') {
    const option = `NODE_OPTIONS=--max-old-space-size=${Math.ceil((2 * bytes) / 1e6)}`
    super(
      `${what} need more memory than Node allows. Set ${option}, and run this again${otherWay && `, or ${otherWay}`}.`,
    )
  }
}

export const heapBytes = (): number => getHeapStatistics().heap_size_limit
