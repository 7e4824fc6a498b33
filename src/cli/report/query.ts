import type { PriceBook, PricedRequest } from '../../core/price/price-book.ts'
import type { Filter, History, PastRequest } from '../history/history.ts'
import { remaindersIn } from '../history/remainders.ts'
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

export type Priced = PastRequest & PricedRequest

/** Each request and remainder in the window, named and priced as the mod would. */
export function eachPriced({ history, book, filter }: Query, visit: (request: Priced) => void): void {
  history.eachRequest(filter, (request) => visit(book.price(request)))
  for (const remainder of remaindersIn(history, filter, book)) visit(book.price(remainder))
}

export function windowJson({ filter: { since, until } }: Query): object {
  return {
    since: Number.isFinite(since) ? dayOf(since) : null,
    until: Number.isFinite(until) ? dayOf(until - 1) : null,
    timezone: process.env.TZ || new Intl.DateTimeFormat().resolvedOptions().timeZone,
  }
}
