import type { History } from '../history/history.ts'
import type { Priced } from '../history/sums.ts'
import { compareText } from './windows.ts'

/** A long period's requests would not fit in memory, so each has only its time and a row to unpack it from. */
export type Requests = { listed: Array<{ at: number; row: number }>; priced(row: number): Priced }

function compareTied(a: Priced, b: Priced): number {
  return a.id - b.id || (a.usd ?? 0) - (b.usd ?? 0) || compareText(a.loop.session, b.loop.session)
}

/** Oldest first, in an order that does not depend on how the history was loaded. */
export function requestsBetween(
  history: History,
  since: number,
  until: number,
  isWanted: (request: Priced) => boolean,
): Requests {
  const { eachPriced, priced } = history.rows({ since, until })
  const listed: Requests['listed'] = []
  eachPriced((request, row) => {
    if (isWanted(request)) listed.push({ at: request.at, row })
  })
  listed.sort((a, b) => a.at - b.at || compareTied(priced(a.row), priced(b.row)))
  return { listed, priced }
}
