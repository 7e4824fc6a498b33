// What rides on every request, and what tool results cost to carry: the figures.
import type { SettingsFile } from '../../claude-settings.ts'
import type { Priced } from '../../history/sums.ts'
import type { Query } from '../../report/query.ts'
import { perMonthOf } from '../per-month.ts'
import type { Kind } from './entries.ts'
import { Items } from './items.ts'
import { firstDayOf, lastUses } from './last-use.ts'
import { isListFull, pluginsIn, type Removal, removalOf } from './removal.ts'
import { canLower, type ResultLimit } from './result-limits.ts'
import { weigh } from './weigh.ts'

/** `requests` are the period's, oldest first. `loops` are their conversations, whole from the start. */
export type Conversations = { requests: readonly Priced[]; loops: ReadonlyArray<readonly Priced[]> }

/** `share` is of the cost of the requests that were looked at. */
export type Price = { usd: number; monthlyUsd: number; share: number }

export type CarriedItem = Price & {
  kind: Kind
  name: string
  tokens: number
  lastUsed: string | undefined
  isGone: boolean
  /** Whether other skills' descriptions would take its room. */
  isListFull: boolean
  removal: Removal
}

export type ToolResults = Price & {
  name: string
  isMcp: boolean
  calls: number
  tokens: number
  /** Where a lower limit would have cut some of them: how many, and what those cost. */
  long: (Price & { calls: number; limit: ResultLimit }) | undefined
}

/** Both lists have the dearest first. */
export type DeadWeight = {
  items: CarriedItem[]
  tools: ToolResults[]
  /** Of the period's requests: all, those whose transcript says what they carried, and those with no price. */
  requests: { all: number; listed: number; unpriced: number }
  /** The history's first day. Nothing is known of uses before it. */
  usesSince: string | undefined
}

function pricerFor(requests: readonly Priced[]): (usd: number) => Price {
  const [total, perMonth] = [requests.reduce((sum, { usd = 0 }) => sum + usd, 0), perMonthOf(requests)]
  return (usd) => ({ usd, monthlyUsd: usd * perMonth, share: total > 0 ? usd / total : 0 })
}

const dearestFirst = (a: CarriedItem | ToolResults, b: CarriedItem | ToolResults): number =>
  b.usd - a.usd || b.tokens - a.tokens || (a.name < b.name ? -1 : 1)

export function deadWeightOf(
  query: Query,
  { requests, loops }: Conversations,
  files: readonly SettingsFile[],
): DeadWeight {
  const plugins = pluginsIn(files)
  const seen = new Items(plugins)
  const weighed = weigh(query, loops, seen)
  // The history outlasts the transcripts, so an item's month goes by the time that those still cover.
  const [itemPrice, toolPrice] = [pricerFor(weighed.listed), pricerFor(requests)]
  const lastUseOf = lastUses(query.history, seen.all())

  const items = seen.all().map((item): CarriedItem => {
    const { kind, name, latest, usd } = item
    const { isMade, ...removal } = removalOf(item, plugins, files)
    return {
      kind,
      name,
      tokens: latest.tokens,
      ...itemPrice(usd),
      lastUsed: lastUseOf(item),
      isGone: isMade || !seen.isStillCarried(item),
      isListFull: isListFull(item, files),
      removal,
    }
  })
  const tools = weighed.tools.map(({ name, isMcp, limit, short, long }): ToolResults => {
    const isLimitAdvised = limit && long.calls > 0 && canLower(limit, files)
    return {
      name,
      isMcp,
      calls: short.calls + long.calls,
      tokens: short.tokens + long.tokens,
      ...toolPrice(short.usd + long.usd),
      long: isLimitAdvised ? { calls: long.calls, ...toolPrice(long.usd), limit } : undefined,
    }
  })
  const sent = requests.filter(({ outcome }) => outcome)
  return {
    items: items.sort(dearestFirst),
    tools: tools.filter(({ calls, usd }) => calls > 0 || usd > 0).sort(dearestFirst),
    usesSince: firstDayOf(query.history),
    requests: {
      all: sent.length,
      listed: weighed.listed.filter(({ outcome }) => outcome).length,
      unpriced: sent.filter(({ usd }) => usd === undefined).length,
    },
  }
}
