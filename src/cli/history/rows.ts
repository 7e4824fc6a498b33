import type { PriceBook } from '../../core/price/price-book.ts'
import type { Filter } from './filter.ts'
import type { PastCall, PastRequest, Records } from './records/records.ts'
import { remaindersIn, withOwnPrice } from './records/remainders.ts'
import type { Priced } from './sums.ts'

/** Each request, remainder and call is visited with a number, by which it can be unpacked again. */
export type Rows = {
  eachPriced(visit: (request: Priced, row: number) => void): void
  eachCall(visit: (call: PastCall, row: number) => void): void
  priced(row: number): Priced
  call(row: number): PastCall
}

export function rowsOf(records: Records, filter: Filter, book: PriceBook): Rows {
  // A remainder has no row, so these are held, and numbered from -1 down.
  let remainders: Priced[] = []
  const price = (request: PastRequest): Priced => {
    request.pullRequest = records.pullRequestOf(request)
    return book.price(request)
  }
  return {
    eachPriced(visit) {
      records.eachRequest(filter, (request, row) => visit(price(withOwnPrice(request, book)), row))
      remainders = remaindersIn(records, filter, book).map(price)
      for (const [index, remainder] of remainders.entries()) visit(remainder, -1 - index)
    },
    eachCall: (visit) => records.eachCall(filter, visit),
    priced: (row) => (row < 0 ? (remainders[-1 - row] as Priced) : price(withOwnPrice(records.request(row), book))),
    call: (row) => records.call(row),
  }
}
