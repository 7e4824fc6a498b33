import type { PriceBook } from '../../core/price/price-book.ts'
import type { Filter } from '../history/filter.ts'
import type { History } from '../history/history.ts'
import type { IndexName } from '../history/index/index.ts'
import type { CallSum, Priced, Sum } from '../history/sums.ts'
import { dayOf } from './calendar.ts'

/** What a view is asked about. */
export type Query = {
  history: History
  book: PriceBook
  filter: Filter
  /** The window in words, such as "last 7 days". */
  label: string
  /** How many rows a ranked table shows. */
  top: number
  /** Absent where none is used. */
  index?: IndexName | undefined
}

/** Each request and remainder in the window, named and priced as the mod would. */
export function eachPriced({ history, filter }: Query, visit: (request: Priced) => void): void {
  history.eachPriced(filter, visit)
}

/** The window's requests by day and place, which is far quicker than going through them. */
export function sumsOf({ history, filter }: Query): Sum[] {
  return history.sums(filter)
}

export function callSumsOf({ history, filter }: Query): CallSum[] {
  return history.callSums(filter)
}

export function windowJson({ filter: { since, until } }: Pick<Query, 'filter'>): object {
  return {
    since: Number.isFinite(since) ? dayOf(since) : null,
    until: Number.isFinite(until) ? dayOf(until - 1) : null,
    start: Number.isFinite(since) ? new Date(since).toISOString() : null,
    end: Number.isFinite(until) ? new Date(until).toISOString() : null,
    timezone: process.env.TZ || new Intl.DateTimeFormat().resolvedOptions().timeZone,
  }
}
