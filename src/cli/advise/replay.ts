// The period's requests, loop by loop, ready to be replayed under any policy.
import { TTL_MS } from '../../core/cache/rebuild.ts'
import { MAIN } from '../../core/request.ts'
import { promptTokens } from '../../core/tokens.ts'
import { LoopReplay } from '../../core/what-if/loop-replay.ts'
import { type CompactionSizes, noPast, summaryOf, USUAL_SIZES } from '../../core/what-if/past.ts'
import { loopPolicyOf, type Policy } from '../../core/what-if/policy.ts'
import { AutoMap } from '../auto-map.ts'
import type { Priced } from '../history/sums.ts'
import { eachPriced, type Query, sumsOf } from '../report/query.ts'
import type { Cost } from './change.ts'

/** `compactions` is how many more there would have been. */
type Outcome = { usd: number; compactions: number }

function median(values: number[]): number | undefined {
  return values.sort((a, b) => a - b)[values.length >> 1]
}

export class Replay {
  /** Those inside the period, oldest first. */
  readonly requests: Priced[]
  readonly usd: number
  readonly sizes: CompactionSizes
  readonly ownCompactions: number
  /** Whole from their start, since a request's cost depends on those before it. */
  private readonly loops: Priced[][]

  constructor(private readonly query: Query) {
    const { filter } = query
    const sessions = Number.isFinite(filter.since) ? new Set(sumsOf(query).map(({ loop }) => loop.session)) : undefined
    const all: Priced[] = []
    eachPriced({ ...query, filter: { ...filter, since: -Infinity, sessions } }, (request) => all.push(request))
    const loops = new AutoMap((_: string) => new AutoMap<string, Priced[]>(() => []))
    for (const request of all.sort((a, b) => a.at - b.at))
      loops.of(request.loop.session).of(request.loop.agentId).push(request)
    this.loops = [...loops.values()].flatMap((byAgent) => [...byAgent.values()])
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
      const own = loopPolicyOf(policy, (loop[0] as Priced).loop)
      if (!own) continue
      // The mod knows no other conversation's compactions, and what it exports must add up to the same.
      const past = noPast(loop[0]?.isJournaled ? USUAL_SIZES : this.sizes)
      const replay = new LoopReplay({ ...own, isDearEnd }, this.query.book, past)
      for (const request of loop) {
        const before = replay.compactions
        const usd = replay.take(request)
        if (request.at < this.query.filter.since) continue
        outcome.usd += usd - (request.usd ?? 0)
        outcome.compactions += replay.compactions - before
      }
    }
    return outcome
  }

  /** The main conversations' or the subagents' requests that came between five minutes and an hour after the one before. */
  pauses(isMain: boolean): number {
    const loops = this.loops.filter(([first]) => (first?.loop.agentId === MAIN) === isMain)
    return loops.reduce((count, loop) => {
      const steps = loop.filter(({ source }) => source === 'step')
      const gaps = steps.map(({ sentAt, at }, index) =>
        at < this.query.filter.since ? 0 : sentAt - (steps[index - 1]?.sentAt ?? sentAt),
      )
      return count + gaps.filter((gap) => gap > TTL_MS['5m'] && gap <= TTL_MS['1h']).length
    }, 0)
  }
}
