// Five-hour blocks, for use that has no readings. A block opens on the hour of its first request, as ccusage's do.

import { addRequest, emptyTally, knownUsd, type Tally } from '../../core/tally.ts'
import { HOUR_MS, MINUTE_MS } from '../../core/time.ts'
import type { Filter } from '../history/filter.ts'
import type { History } from '../history/history.ts'
import type { Priced } from '../history/sums.ts'
import { type Requests, requestsBetween } from './requests.ts'

const BLOCK_MS = 5 * HOUR_MS
/** A rate over less time than this would be that of one request. */
const LEAST_MS = 5 * MINUTE_MS

type Span = { start: number; end: number; firstAt: number; lastAt: number; spend: Tally }

/** Only the current block has a projection: its cost at its end, if the rate holds. */
export type Block = Span & { isCurrent: boolean; usdPerHour: number | undefined; projectedUsd: number | undefined }

/** Each block starts where the one before it allows, so this goes back to a pause that no block can span. */
function fromLastPause(history: History, { since, until }: Filter, isWanted: (request: Priced) => boolean): Requests {
  for (let reach = 4 * BLOCK_MS; ; reach *= 4) {
    const requests = requestsBetween(history, since - reach, until + BLOCK_MS, isWanted)
    const earlier = requests.listed
      .filter(({ at, row }) => at < since && requests.priced(row).outcome)
      .map(({ at }) => at)
    const times = [since - reach, ...earlier, since]
    const hasPause = times.some((at, index) => at - (times[index - 1] ?? at) >= BLOCK_MS)
    if (hasPause || since === -Infinity) return requests
  }
}

function withRate(span: Span, now: number): Block {
  const { start, end, firstAt, lastAt, spend } = span
  const isCurrent = start <= now && now < end
  const usd = knownUsd(spend)
  if (usd === undefined) return { ...span, isCurrent, usdPerHour: undefined, projectedUsd: undefined }
  const usdPerHour = (usd * HOUR_MS) / Math.max(LEAST_MS, (isCurrent ? now : lastAt) - firstAt)
  const projectedUsd = isCurrent ? usd + (usdPerHour * (end - now)) / HOUR_MS : undefined
  return { ...span, isCurrent, usdPerHour, projectedUsd }
}

/** Those that touch the period, whole and oldest first. */
export function blocksIn(
  history: History,
  period: Filter,
  isWanted: (request: Priced) => boolean,
  now: number,
): Block[] {
  const spans: Span[] = []
  const { listed, priced } = fromLastPause(history, period, isWanted)
  for (const { row } of listed) {
    const request = priced(row)
    const { at, outcome } = request
    // A remainder can be dated at an exit, hours after the work, so it opens no block.
    if (outcome && at >= (spans.at(-1)?.end ?? -Infinity)) {
      const start = Math.floor(at / HOUR_MS) * HOUR_MS
      spans.push({ start, end: start + BLOCK_MS, firstAt: at, lastAt: at, spend: emptyTally() })
    }
    const span = spans.at(-1)
    if (!span || at >= span.end) continue
    if (outcome) span.lastAt = at
    addRequest(span.spend, request)
  }
  return spans.filter(({ start, end }) => start < period.until && end > period.since).map((span) => withRate(span, now))
}
