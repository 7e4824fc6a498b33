import type { PriceBook } from '../../core/price/price-book.ts'
import type { Filter, History } from '../history/history.ts'
import { remaindersIn } from '../history/remainders.ts'
import { type CallSum, type Priced, type Sum, sumCalls, sumRequests } from '../history/sums.ts'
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
}

/** Each request and remainder in the window, named and priced as the mod would. */
export function eachPriced({ history, book, filter }: Query, visit: (request: Priced) => void): void {
  history.eachRequest(filter, (request) => visit(book.price(request)))
  for (const remainder of remaindersIn(history, filter, book)) visit(book.price(remainder))
}

/** The window's requests by day and place, which is far quicker than going through them. */
export function sumsOf(query: Query): Sum[] {
  return sumRequests((visit) => eachPriced(query, visit), query.book)
}

export function callSumsOf({ history, filter }: Query): CallSum[] {
  return sumCalls((visit) => history.eachCall(filter, visit))
}

export function windowJson({ filter: { since, until } }: Query): object {
  return {
    since: Number.isFinite(since) ? dayOf(since) : null,
    until: Number.isFinite(until) ? dayOf(until - 1) : null,
    timezone: process.env.TZ || new Intl.DateTimeFormat().resolvedOptions().timeZone,
  }
}
