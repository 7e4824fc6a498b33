import type { PriceBook } from '../../core/price/price-book.ts'
import type { Filter, History, PastRequest } from '../history/history.ts'
import { dayOf } from './calendar.ts'
import { costOf, rebuildCostOf } from './cost.ts'
import { Tallies } from './spend.ts'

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

/** `rebuildUsd` is what the request's rebuild cost over a cache hit. */
export type Visitor = (request: PastRequest, usd: number | undefined, rebuildUsd: number | undefined) => void

/** Each request in the window, with its model named and priced as the mod would. */
export function eachPriced({ history, book, filter }: Query, visit: Visitor): void {
  const models = new Tallies((id: string) => book.name(id))
  history.eachRequest(filter, (request) => {
    request.model = models.of(request.model)
    visit(request, costOf(book, request), rebuildCostOf(book, request))
  })
}

export function windowJson({ filter: { since, until } }: Query): object {
  return {
    since: Number.isFinite(since) ? dayOf(since) : null,
    until: Number.isFinite(until) ? dayOf(until - 1) : null,
    timezone: process.env.TZ || new Intl.DateTimeFormat().resolvedOptions().timeZone,
  }
}
