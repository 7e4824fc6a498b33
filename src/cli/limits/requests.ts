import type { History } from '../history/history.ts'
import type { Priced } from '../history/sums.ts'
import { compareText } from './windows.ts'

/** Oldest first, in an order that does not depend on how the history was loaded. */
export function requestsBetween(history: History, since: number, until: number): Priced[] {
  const requests: Priced[] = []
  history.eachPriced({ since, until }, (request) => requests.push(request))
  return requests.sort(
    (a, b) => a.at - b.at || a.id - b.id || (a.usd ?? 0) - (b.usd ?? 0) || compareText(a.loop.session, b.loop.session),
  )
}
