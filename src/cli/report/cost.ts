// Prices as the book has them, with the surcharges that Claude Code's own ledger adds to list prices.
import { LIST_PRICES } from '../../core/price/list-prices.generated.ts'
import type { PriceBook } from '../../core/price/price-book.ts'
import type { Tokens } from '../../core/request.ts'
import type { PastRequest } from '../history/history.ts'

/** What fast mode multiplies a price by. A test holds these to Claude Code's. */
export const FAST_FACTORS: ReadonlyMap<string, number> = new Map([
  ['claude-opus-4-6', 6],
  ['claude-opus-4-7', 6],
  ['claude-opus-4-8', 2],
  ['claude-opus-5', 2],
  ['claude-opus-5-5', 2],
  ['claude-opus-5-6', 2],
  ['claude-fable-5-2', 2],
])
const US_ONLY_FACTOR = 1.1

function withSurcharges(book: PriceBook, request: PastRequest, usd: number | undefined): number | undefined {
  if (usd === undefined || !(request.isFast || request.isUsOnly)) return usd
  const [rates, list] = [book.rates(request), LIST_PRICES.get(request.model)]
  // An organization's own rates are final.
  if (rates !== list && rates !== list?.long) return usd
  return usd * ((request.isFast && FAST_FACTORS.get(request.model)) || 1) * (request.isUsOnly ? US_ONLY_FACTOR : 1)
}

/** `tokens` prices a part of the request. */
export function costOf(book: PriceBook, request: PastRequest, tokens?: Tokens): number | undefined {
  return withSurcharges(book, request, book.cost(request, tokens))
}

/** What the request's rebuild cost over a cache hit. */
export function rebuildCostOf(book: PriceBook, request: PastRequest): number | undefined {
  return request.rebuild && withSurcharges(book, request, book.rebuildCost(request, request.rebuild.tokens))
}
