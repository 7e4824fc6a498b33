// The mod sees some spend only as dollars in Claude Code's ledger, such as the advisor's, and a transcript can have the
// same as a request. With a remainder of $0.30 and such a request of $0.25, only $0.05 is left to add.
import type { PriceBook } from '../../../core/price/price-book.ts'
import { addTokens, noTokens, type Tokens, tokenCount, tokensBeyond } from '../../../core/tokens.ts'
import { AutoMap } from '../../auto-map.ts'
import { EVERYTHING } from '../filter.ts'
import type { PastRequest, Records } from './records.ts'

/** Less than this is the rounding of sums. */
export const LEAST_USD = 1e-6
/** A row can be written a little after the mod's record. */
const LATE_MS = 60_000

type Pool = { usd: number; tokens: Tokens; waiting: PastRequest[]; firstAt: number }

/** The journal's remainders in `sessions`, less the requests that only the transcripts have. */
export function journalRemaindersIn(
  records: Records,
  sessions: ReadonlySet<string>,
  hostBook: PriceBook,
): PastRequest[] {
  const remainders = records.journalRemainders().filter(({ loop }) => sessions.has(loop.session))
  if (remainders.length === 0) return []
  const pools = new AutoMap<string, Pool>(() => ({ usd: 0, tokens: noTokens(), waiting: [], firstAt: Infinity }))
  records.eachRequest({ ...EVERYTHING, sessions: new Set(remainders.map(({ loop }) => loop.session)) }, (request) => {
    const pool = pools.of(request.loop.session)
    if (request.isJournaled) pool.firstAt = Math.min(pool.firstAt, request.sentAt)
    else pool.waiting.push(request)
  })

  return remainders
    .sort((a, b) => a.at - b.at)
    .flatMap((remainder) => {
      const pool = pools.of(remainder.loop.session)
      pool.waiting = pool.waiting.filter((request) => {
        if (request.at > remainder.at + LATE_MS) return true
        // What came before the mod was there is in no remainder.
        if (request.at < Math.min(pool.firstAt, remainder.at - LATE_MS)) return false
        pool.usd += hostBook.cost({ ...request, isRegional: false }) ?? 0
        addTokens(pool.tokens, request.tokens)
        return false
      })
      const { hostUsd = 0, tokens } = remainder
      const left = { hostUsd: Math.max(0, hostUsd - pool.usd), tokens: tokensBeyond(tokens, pool.tokens) }
      pool.usd = Math.max(0, pool.usd - hostUsd)
      pool.tokens = tokensBeyond(pool.tokens, tokens)
      return left.hostUsd < LEAST_USD && tokenCount(left.tokens) === 0 ? [] : [{ ...remainder, ...left }]
    })
}
