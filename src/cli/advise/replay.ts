// The period's requests, loop by loop, ready to be replayed under any policy.
import { TTL_MS } from '../../core/cache/rebuild.ts'
import { MAIN } from '../../core/request.ts'
import { promptTokens } from '../../core/tokens.ts'
import { type LoopPolicy, LoopReplay } from '../../core/what-if/loop-replay.ts'
import { type CompactionSizes, noPast, summaryOf, USUAL_SIZES } from '../../core/what-if/past.ts'
import { loopPolicyOf, type Policy } from '../../core/what-if/policy.ts'
import { AutoMap } from '../auto-map.ts'
import { heapBytes, needHeap } from '../heap.ts'
import type { Place } from '../history/records/records.ts'
import type { Priced } from '../history/sums.ts'
import { eachPriced, type Query, sumsOf } from '../report/query.ts'
import type { Cost } from './change.ts'
import { isInScope, type Scope } from './scope.ts'

/** Where an added compaction has its sizes from: its conversation's latest real one, the person's medians, or a guess. */
export const SIZINGS = ['conversation', 'medians', 'guess'] as const

/** `added` counts the compactions that there would have been, and `spared` the real ones that there would not. */
export type Compactions = { added: Record<(typeof SIZINGS)[number], number>; spared: number }

type Outcome = Compactions & { usd: number }

const outcomeFrom = (usd: number): Outcome => ({ usd, added: { conversation: 0, medians: 0, guess: 0 }, spared: 0 })

function median(values: number[]): number | undefined {
  return values.sort((a, b) => a - b)[values.length >> 1]
}

function isMostlyHeadless(loop: readonly Priced[]): boolean {
  return loop.reduce((lead, { source, isHeadless }) => lead + (source !== 'step' ? 0 : isHeadless ? 1 : -1), 0) > 0
}

/** About what `advise` holds in memory for each request, and for each loop. */
const BYTES = { request: 780, loop: 6000 }

function allOf(query: Query): Priced[] {
  const all: Priced[] = []
  const loops = new Set<Place>()
  const most = heapBytes() / BYTES.request
  let count = 0
  eachPriced(query, (request) => {
    loops.add(request.loop)
    if (++count <= most) all.push(request)
  })
  needHeap(count * BYTES.request + loops.size * BYTES.loop, count, 'requests', 'give a shorter period')
  return all
}

export class Replay {
  /** Those inside the period, oldest first. */
  readonly requests: Priced[]
  readonly usd: number
  readonly ownCompactions: number
  /** Older transcripts show a compaction, but not how long its summary was. */
  readonly knowsSummaries: boolean
  private readonly medians: CompactionSizes
  /** Whole from their start, since a request's cost depends on those before it. */
  readonly loops: Priced[][]
  /** A session can be resumed the other way, and then counts as what most of its requests were. */
  private readonly headless: ReadonlySet<Priced[]>
  /** What each loop's policy has added to its cost. Many policies mean the same for most loops. */
  private readonly known = new AutoMap((_: Priced[]) => new Map<string, Outcome>())

  constructor(private readonly query: Query) {
    const { filter } = query
    const sessions = Number.isFinite(filter.since) ? new Set(sumsOf(query).map(({ loop }) => loop.session)) : undefined
    const all = allOf({ ...query, filter: { ...filter, since: -Infinity, sessions } })
    const loops = new AutoMap((_: string) => new AutoMap<string, Priced[]>(() => []))
    for (const request of all.sort((a, b) => a.at - b.at))
      loops.of(request.loop.session).of(request.loop.agentId).push(request)
    this.loops = [...loops.values()].flatMap((byAgent) => [...byAgent.values()])
    this.headless = new Set(this.loops.filter(isMostlyHeadless))
    this.requests = all.filter(({ at }) => at >= filter.since)
    this.usd = this.requests.reduce((sum, { usd = 0 }) => sum + usd, 0)

    const carried = this.loops.flatMap((loop) => {
      const first = loop.find(({ source }) => source === 'step')
      const after = loop.filter((request) => request.compaction && request !== first && request.loop.agentId === MAIN)
      return after.map(({ tokens }) => Math.max(0, promptTokens(tokens) - promptTokens((first as Priced).tokens)))
    })
    const summaries = all.flatMap((request) => summaryOf(request) ?? [])
    this.medians = {
      summary: median(summaries) ?? USUAL_SIZES.summary,
      carried: median(carried) ?? USUAL_SIZES.carried,
    }
    this.ownCompactions = carried.length
    this.knowsSummaries = summaries.length > 0
  }

  /** The period's whole cost under a policy. */
  costUnder(policy: Policy): Cost {
    const { usd } = this.replayed(policy, false)
    const isEstimate = policy.autoCompactWindow ?? policy.routes
    return { usd, mostUsd: isEstimate ? Math.max(usd, this.replayed(policy, true).usd) : undefined }
  }

  compactionsUnder(policy: Policy): Compactions {
    return this.replayed(policy, false)
  }

  private replayed(policy: Policy, isDearEnd: boolean): Outcome {
    const outcome = outcomeFrom(this.usd)
    for (const loop of this.loops) {
      const own = loopPolicyOf(policy, (loop[0] as Priced).loop, this.headless.has(loop))
      if (!own) continue
      const [known, key] = [this.known.of(loop), `${own.lifetime} ${own.window} ${own.modelId} ${isDearEnd}`]
      const change = known.get(key) ?? this.changeIn(loop, { ...own, isDearEnd })
      known.set(key, change)
      outcome.usd += change.usd
      outcome.spared += change.spared
      for (const sizing of SIZINGS) outcome.added[sizing] += change.added[sizing]
    }
    return outcome
  }

  private changeIn(loop: readonly Priced[], policy: LoopPolicy): Outcome {
    // The mod knows no other conversation's compactions, and what it exports must add up to the same.
    const isJournaled = loop[0]?.isJournaled
    const firstSizes = isJournaled ? USUAL_SIZES : this.medians
    const firstSizing = isJournaled || this.ownCompactions === 0 ? 'guess' : 'medians'
    const past = noPast(firstSizes)
    const [replay, change] = [new LoopReplay(policy, this.query.book, past), outcomeFrom(0)]
    for (const request of loop) {
      const before = replay.compactions
      const usd = replay.take(request)
      if (request.at < this.query.filter.since) continue
      change.usd += usd - (request.usd ?? 0)
      if (replay.compactions > before) change.added[past.sizes === firstSizes ? firstSizing : 'conversation']++
      if (replay.compactions < before) change.spared++
    }
    return change
  }

  /** How many requests came between five minutes and an hour after the one before. */
  pauses(scope: Scope): number {
    let count = 0
    for (const loop of this.loops) {
      if (!isInScope(scope, { loop: (loop[0] as Priced).loop, isHeadless: this.headless.has(loop) })) continue
      let before = Number.NaN
      for (const { source, sentAt, at } of loop) {
        if (source !== 'step') continue
        if (at >= this.query.filter.since && sentAt - before > TTL_MS['5m'] && sentAt - before <= TTL_MS['1h']) count++
        before = sentAt
      }
    }
    return count
  }
}
