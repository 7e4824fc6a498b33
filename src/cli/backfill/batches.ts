// Turns what is owed into few points, at their true times.
import { METRICS, type Measurement, OVERFLOW } from '../../core/catalogue.ts'
import type { PriceBook } from '../../core/price/price-book.ts'
import { MAIN } from '../../core/request.ts'
import type { Options } from '../../core/settings/options.ts'
import { Measurer } from '../../export/batch/measurements.ts'
import { AutoMap } from '../auto-map.ts'
import type { Priced } from '../history/sums.ts'
import { callNamer } from './call-names.ts'
import { type Items, USD } from './items.ts'
import type { KeptBatch, Part } from './ledger.ts'
import type { Resource, Senders } from './senders.ts'
import type { SeriesBudget } from './series-budget.ts'
import { PART, type Share, shareOf } from './shares.ts'
import { whatIfFinder } from './what-ifs.ts'

/** Every time zone's midnight falls on a quarter of an hour. */
const SLOT_MS = 15 * 60_000
/** About 500 KB of JSON, which is under the 1 MB that proxies commonly allow. */
export const REQUEST_POINTS = 1500

export type Batching = {
  options: Options
  book: PriceBook
  items: Items
  senders: Senders
  budget: SeriesBudget
  /** The stamps that earlier batches have. */
  taken: Iterable<number>
}

type Draft = { resource: Resource; firstAt: number; points: Map<Series, Measurement>; parts: Part[] }

/** A node in a tree of metrics and attribute values. Finding one takes far less time than joining those into a name. */
type Series = { below: AutoMap<string | undefined, Series> }

const newSeries = (): Series => ({ below: new AutoMap(newSeries) })

function seriesOf({ metric, attributes }: Measurement, root: Series): Series {
  const values: Record<string, string | undefined> = attributes
  let series = root.below.of(metric)
  for (const name of METRICS[metric].attributes) series = series.below.of(values[name])
  return series
}

/** The request, with only the share's amounts. What happened once goes with its count. */
function requestOf(request: Priced, { count, amounts }: Share): Priced {
  const [input = 0, output = 0, cacheRead = 0, cacheCreation = 0, usd] = amounts
  const once = count > 0 ? {} : { outcome: undefined, rebuild: undefined, rebuildUsd: undefined, serverTools: [] }
  const tokens = { ...request.tokens, input, output, cacheRead, cacheCreation }
  // A report leaves out Claude Code's guess for an unpriced model, and so does this.
  const prices = request.usd === undefined ? { hostUsd: undefined } : { usd }
  return { ...request, ...once, ...prices, tokens }
}

/** Where not all ids fit in the day's series, the costliest sessions and their subagents keep theirs. */
function costliestFirst(owed: readonly Part[], items: Items): Part[] {
  const accounts = new AutoMap((id: number) => ({ id, usd: 0, parts: [] as Part[] }))
  for (const part of owed) {
    const account = accounts.of(part[PART.account])
    account.usd += part[PART.amounts + USD] as number
    account.parts.push(part)
  }
  const oldestFirst = (a: Part, b: Part): number => items.timeOf(a[PART.key]) - items.timeOf(b[PART.key])
  return [...accounts.values()]
    .sort((a, b) => b.usd - a.usd || a.id - b.id)
    .flatMap(({ parts }) => parts.sort(oldestFirst))
}

function measurerOf({ options, book, items, budget }: Batching): (share: Share) => Measurement[] {
  const [named, unnamed] = [new Measurer(options), new Measurer({ ...options, agentIds: false })]
  const [nameCall, whatIfsOf] = [callNamer(items), whatIfFinder(items, book)]
  const hasAgentId = new AutoMap((agentId: string) => agentId === MAIN || budget.hasRoomForSubagent)
  const hasSessionId = new AutoMap((_: string) => budget.hasRoomForSession)
  return (share) => {
    const { request, call, loop } = share.item
    if (call) return named.ofToolCall(nameCall(call))
    const measurements = (hasAgentId.of(loop.agentId) ? named : unnamed).ofRequest(requestOf(request, share), book)
    for (const { metric, attributes } of measurements) {
      if (metric === 'sessionCost' && !hasSessionId.of(loop.session)) attributes['session.id'] = OVERFLOW
    }
    return share.count > 0 ? [...measurements, ...named.ofWhatIf(request, whatIfsOf(share.item))] : measurements
  }
}

/** The first free millisecond from `at` on, inside its slot. One on the slot's edge would count for the slot before. */
function stampFrom(at: number, taken: Set<number>): number {
  const start = Math.floor(at / SLOT_MS) * SLOT_MS
  let time = Math.floor(at)
  while (time === start || taken.has(time)) time = start + ((time + 1 - start) % SLOT_MS)
  taken.add(time)
  return time
}

/** One batch for each sender and quarter of an hour, newest first. `deferred` is over the day's series limit. */
export function batchesOf(owed: readonly Part[], batching: Batching): { batches: KeptBatch[]; deferred: Part[] } {
  const { items, senders, budget } = batching
  const measure = measurerOf(batching)
  const allSeries = newSeries()
  const senderNames = new AutoMap((resource: Resource) => JSON.stringify(resource))
  const [drafts, open, deferred] = [[] as Draft[], new Map<string, Draft>(), [] as Part[]]
  for (const part of costliestFirst(owed, items)) {
    const share = shareOf(part, items)
    const { item } = share
    const [resource, measurements] = [senders.of(item), measure(share)]
    if (!budget.admit(resource, measurements)) {
      deferred.push(part)
      continue
    }
    const place = `${Math.floor(item.at / SLOT_MS)} ${senderNames.of(resource)}`
    let draft = open.get(place)
    if (!draft || draft.points.size + measurements.length > REQUEST_POINTS) {
      draft = { resource, firstAt: item.at, points: new Map(), parts: [] }
      open.set(place, draft)
      drafts.push(draft)
    }
    draft.firstAt = Math.min(draft.firstAt, item.at)
    draft.parts.push(part)
    for (const measurement of measurements) {
      const series = seriesOf(measurement, allSeries)
      const point = draft.points.get(series)
      if (point) point.value += measurement.value
      else draft.points.set(series, measurement)
    }
  }
  const taken = new Set(batching.taken)
  const batches = drafts.map(({ resource, firstAt, points, parts }) => {
    return {
      time: stampFrom(firstAt, taken),
      resource,
      measurements: [...points.values()],
      naming: senders.naming,
      parts,
    }
  })
  return { batches: batches.sort((a, b) => b.time - a.time), deferred }
}
