// The period's requests, loop by loop, ready to be replayed under any policy.
import { TTL_MS } from '../../core/cache/rebuild.ts'
import { MAIN } from '../../core/request.ts'
import { promptTokens } from '../../core/tokens.ts'
import { type LoopPolicy, LoopReplay } from '../../core/what-if/loop-replay.ts'
import { type CompactionSizes, noPast, summaryOf, USUAL_SIZES } from '../../core/what-if/past.ts'
import { loopPolicyOf, type Policy } from '../../core/what-if/policy.ts'
import { AutoMap } from '../auto-map.ts'
import type { Priced } from '../history/sums.ts'
import { eachPriced, type Query, sumsOf } from '../report/query.ts'
import type { Cost } from './change.ts'
import { isInScope, type Scope } from './scope.ts'

/** `compactions` is how many more there would have been. */
type Outcome = { usd: number; compactions: number }

function median(values: number[]): number | undefined {
  return values.sort((a, b) => a - b)[values.length >> 1]
}

function isMostlyHeadless(loop: readonly Priced[]): boolean {
  return loop.reduce((lead, { source, isHeadless }) => lead + (source !== 'step' ? 0 : isHeadless ? 1 : -1), 0) > 0
}

export class Replay {
  /** Those inside the period, oldest first. */
  readonly requests: Priced[]
  readonly usd: number
  readonly sizes: CompactionSizes
  readonly ownCompactions: number
  /** Whole from their start, since a request's cost depends on those before it. */
  private readonly loops: Priced[][]
  /** A session can be resumed the other way, and then counts as what most of its requests were. */
  private readonly headless: ReadonlySet<Priced[]>
  /** What each loop's policy has added to its cost. Many policies mean the same for most loops. */
  private readonly known = new AutoMap((_: Priced[]) => new Map<string, Outcome>())

  constructor(private readonly query: Query) {
    const { filter } = query
    const sessions = Number.isFinite(filter.since) ? new Set(sumsOf(query).map(({ loop }) => loop.session)) : undefined
    const all: Priced[] = []
    eachPriced({ ...query, filter: { ...filter, since: -Infinity, sessions } }, (request) => all.push(request))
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
    this.sizes = { summary: median(summaries) ?? USUAL_SIZES.summary, carried: median(carried) ?? USUAL_SIZES.carried }
    this.ownCompactions = carried.length
  }

  /** The period's whole cost under a policy. */
  costUnder(policy: Policy): Cost & Outcome {
    const outcome = this.replayed(policy, false)
    if (!policy.autoCompactWindow && !policy.routes) return { ...outcome, mostUsd: undefined }
    return { ...outcome, mostUsd: Math.max(outcome.usd, this.replayed(policy, true).usd) }
  }

  private replayed(policy: Policy, isDearEnd: boolean): Outcome {
    const outcome = { usd: this.usd, compactions: 0 }
    for (const loop of this.loops) {
      const own = loopPolicyOf(policy, (loop[0] as Priced).loop, this.headless.has(loop))
      if (!own) continue
      const [known, key] = [this.known.of(loop), `${own.lifetime} ${own.window} ${own.modelId} ${isDearEnd}`]
      const added = known.get(key) ?? this.addedTo(loop, { ...own, isDearEnd })
      known.set(key, added)
      outcome.usd += added.usd
      outcome.compactions += added.compactions
    }
    return outcome
  }

  private addedTo(loop: readonly Priced[], policy: LoopPolicy): Outcome {
    // The mod knows no other conversation's compactions, and what it exports must add up to the same.
    const past = noPast(loop[0]?.isJournaled ? USUAL_SIZES : this.sizes)
    const replay = new LoopReplay(policy, this.query.book, past)
    const added = { usd: 0, compactions: 0 }
    for (const request of loop) {
      const before = replay.compactions
      const usd = replay.take(request)
      if (request.at < this.query.filter.since) continue
      added.usd += usd - (request.usd ?? 0)
      added.compactions += replay.compactions - before
    }
    return added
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
