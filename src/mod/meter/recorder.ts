import { planUseOf } from '../../core/billing.ts'
import { Sampler } from '../../core/plan/sampler.ts'
import { claudeModel } from '../../core/price/model-name.ts'
import { DUST_USD, type PriceBook } from '../../core/price/price-book.ts'
import { isRegional } from '../../core/price/surcharges.ts'
import { emptyRequest, type Loop, MAIN, type Request, type Source, UNKNOWN } from '../../core/request.ts'
import type { Variables } from '../../core/settings/options.ts'
import { noTokens, tokenCount, tokensBeyond } from '../../core/tokens.ts'
import type { Timings } from '../../export/batch/measurements.ts'
import { RecentMap } from '../recent-map.ts'
import type { Agents } from './agents.ts'
import type { ApiEvent } from './api-event.ts'
import type { CacheWatcher } from './cache-watcher.ts'
import type { Entry } from './entry.ts'
import { HostPrices } from './host-prices.ts'
import type { Ledger } from './ledger.ts'
import type { Reading } from './reading.ts'
import type { Step } from './step.ts'

export type PriceSetup = { book: PriceBook; vertex: Variables | undefined }

type Extras = Timings & { step?: Step | undefined; isMiss?: boolean }

/** Makes the records: one for each event, one for a step that has none, and one for a remainder of the ledger. */
export class Recorder {
  session = UNKNOWN
  private usage: Reading['usage'] | undefined
  private readonly hostPrices: HostPrices
  /** An event has only the model that answered. For a side query, the steps show which name that is asked by. */
  private readonly askedFor = new RecentMap<string, string>(100)
  private readonly sampler = new Sampler()
  private lastMainStep: Request | undefined

  constructor(
    private readonly prices: PriceSetup,
    private readonly parts: { ledger: Ledger; agents: Agents; cache: CacheWatcher },
    private readonly emit: (entry: Entry) => void,
  ) {
    this.hostPrices = new HostPrices(prices.book)
  }

  follow(reading: Reading, isNewSession = false): void {
    this.usage = reading.usage
    this.parts.agents.listed(reading.agents)
    this.parts.ledger.follow(reading, isNewSession)
  }

  loopOf(agentId: string): Loop {
    return { session: this.session, agentId, agentType: this.parts.agents.typeOf(agentId) }
  }

  /** `isLast` is for the response that the step ended with, which is the one that ran its server tools. */
  event(event: ApiEvent, step?: Step, isLast = false): void {
    const last = isLast ? step : undefined
    const request = this.withHostPrice(this.requestOf(event, step, last), event)
    const hiddenUsd = event.usd - (request.hostUsd ?? 0)
    const sweptUsd = this.parts.ledger.takeFromSwept(event.usd, event)
    const isTimed = request.source === 'step'
    this.record(sweptUsd > 0 ? { ...request, hostUsd: event.usd - sweptUsd } : request, {
      step,
      isMiss: event.isMiss,
      // A request that failed or was cut short says nothing of how fast the model is.
      durationMs: isTimed && request.outcome === 'ok' ? event.durationMs : undefined,
      firstChunkMs: isTimed ? event.firstChunkMs : undefined,
      serverToolMs: last?.serverToolMs,
    })
    if (sweptUsd > 0 || hiddenUsd <= DUST_USD) return
    const rest = { ...this.remainderAfter(request), hostUsd: hiddenUsd }
    // Only a subagent's part of the ledger has the model and the tokens, and they count only if their price fits.
    const candidates = this.parts.ledger.missingTokens(request.loop.agentId).map((used) => ({ ...rest, ...used }))
    this.record(candidates.map((used) => this.hostPrices.explain(used, hiddenUsd)).find(Boolean) ?? rest)
  }

  /** For a step with no event. Its dollars come out of the ledger, so that they can never add up to more. */
  step(step: Step): Request {
    const shown = this.shownBy(step)
    const available = this.parts.ledger.remainderOf(step.agentId)
    const request = available === undefined ? shown : this.paidFrom(available, shown, step)
    const isTimed = step.outcome !== 'error' && step.tokens !== undefined
    this.record(request, {
      step,
      durationMs: isTimed && step.outcome === 'ok' ? step.endedAt - step.at : undefined,
      firstChunkMs: isTimed ? (step.firstChunkAt ?? step.endedAt) - step.at : undefined,
      serverToolMs: step.serverToolMs,
    })
    return request
  }

  /** For an event that came after its step had been recorded without it: whatever it has beyond that record. */
  correction(event: ApiEvent, recorded: Request): void {
    const tokens = tokensBeyond(event.tokens, recorded.tokens)
    const more = Math.max(0, event.usd - (recorded.hostUsd ?? 0))
    const hostUsd = more - this.parts.ledger.takeFromSwept(more, event)
    if (tokenCount(tokens) === 0 && hostUsd <= DUST_USD) return
    const rest = { id: event.id, modelId: event.modelId, outcome: undefined, serverTools: [], tokens, hostUsd }
    this.record({ ...recorded, ...rest })
  }

  /** Records `usd` that no request explains. With `hasTokens`, a subagent's goes to the models that it has used. */
  remainder(agentId: string, usd: number, at: number, { hasTokens = false, after = this.lastMainStep } = {}): void {
    const base = { ...this.remainderAfter(after), loop: this.loopOf(agentId), sentAt: at, at }
    const missing = hasTokens ? this.parts.ledger.missingTokens(agentId) : []
    let left = usd
    for (const used of missing) {
      const request = this.hostPrices.estimate({ ...base, ...used })
      const hostUsd = missing.length === 1 ? left : Math.min(left, request.hostUsd ?? left)
      const isHostGuess = this.parts.ledger.hasUnknownPrice && !this.hostPrices.knows(used.modelId)
      this.record({ ...request, hostUsd, isHostGuess })
      left -= hostUsd
    }
    if (left > DUST_USD) this.record({ ...base, hostUsd: left })
    this.parts.ledger.swept(left)
  }

  private requestOf(event: ApiEvent, step: Step | undefined, last: Step | undefined): Request {
    return {
      ...emptyRequest(this.loopOf(step?.agentId ?? event.agentId ?? MAIN), event.sentAt + event.durationMs),
      sentAt: event.sentAt,
      id: event.id,
      modelId: last?.modelId ?? event.modelId,
      askedModelId: step?.askedModelId ?? this.askedFor.get(event.modelId),
      source: event.source,
      outcome: event.outcome === 'ok' && last?.outcome === 'refused' ? 'refused' : event.outcome,
      tokens: event.tokens,
      effort: event.effort,
      isFast: event.isFast,
      serverTools: last?.serverTools ?? [],
    }
  }

  private shownBy(step: Step): Request {
    return {
      ...emptyRequest(this.loopOf(step.agentId), step.endedAt),
      sentAt: step.at,
      // Where nothing answered, the model that was asked is the one that failed.
      modelId: step.modelId ?? step.askedModelId ?? UNKNOWN,
      askedModelId: step.askedModelId,
      source: 'step',
      outcome: step.outcome,
      tokens: step.tokens ?? noTokens(),
      effort: step.effort,
      serverTools: step.serverTools,
    }
  }

  private isGuessed(request: Request): boolean {
    const asked = request.askedModelId
    return this.parts.ledger.hasUnknownPrice && (asked === undefined || !this.hostPrices.knows(asked))
  }

  /** An event's dollars can hold passes whose tokens it lacks: the advisor's, or those of a model that declined. */
  private withHostPrice(request: Request, { usd, isFast, isSearch }: ApiEvent): Request {
    const explained = this.hostPrices.explain(request, usd, isSearch || request.serverTools.includes('web_search'))
    if (explained) return explained
    const isHostGuess = this.isGuessed(request)
    const own = this.hostPrices.estimate(request)
    const isFallback = claudeModel(request.askedModelId ?? request.modelId) !== claudeModel(request.modelId)
    const hasHiddenPass = !isHostGuess && (isFallback || request.serverTools.includes('advisor'))
    const hostUsd = hasHiddenPass ? Math.min(usd, own.hostUsd ?? usd) : usd
    return { ...own, isFast: isFast || (hasHiddenPass && own.isFast), hostUsd, isHostGuess }
  }

  private paidFrom(available: number, request: Request, step: Step): Request {
    // A request that got no response was not charged.
    if (step.firstChunkAt === undefined && !step.tokens) return { ...request, hostUsd: 0 }
    const explained = this.hostPrices.explain(request, available, request.serverTools.includes('web_search'))
    if (explained) return explained
    const isHostGuess = this.isGuessed(request)
    const own = this.hostPrices.estimate(request)
    if (step.isWhole && !isHostGuess && own.hostUsd !== undefined) {
      return { ...own, hostUsd: Math.min(own.hostUsd, Math.max(0, this.parts.ledger.remainderUsd ?? 0)) }
    }
    // Only Claude Code knows its price for this model, or how much a response that was cut short had written.
    this.parts.ledger.swept(Math.max(0, available - (own.hostUsd ?? 0)))
    return { ...own, hostUsd: available, isHostGuess }
  }

  /** A remainder is taken to have been billed in the same way as the request before it. */
  private remainderAfter(request: Request | undefined): Request {
    const source: Source = request?.serverTools.includes('advisor') ? 'advisor' : 'other'
    const { loop = this.loopOf(MAIN), at = 0, isRegional = false, isFast = false } = request ?? {}
    return { ...emptyRequest(loop, at), source, isRegional, isFast }
  }

  private record(request: Request, { step, isMiss, ...timings }: Extras = {}): void {
    const { ledger, agents, cache } = this.parts
    const { loop, modelId, askedModelId } = request
    ledger.explain(request)
    if (modelId !== UNKNOWN) {
      // Claude Code's side queries go to the same kind of endpoint as the main conversation.
      const isLikeMain = askedModelId === undefined && !this.prices.vertex && this.lastMainStep?.isRegional === true
      request.isRegional = isLikeMain || isRegional(request, this.prices.vertex)
    }
    if (askedModelId !== undefined && agents.isScriptedModel(askedModelId)) request.askedModelId = undefined
    else if (step && askedModelId !== undefined) this.askedFor.set(modelId, askedModelId)
    if (step && loop.agentId === MAIN) this.lastMainStep = { ...request, serverTools: [] }

    const facts = { step, usage: this.usage, isMiss, forkOf: agents.forkOf(loop.agentId) }
    const { prefix, rebuild, compaction } = request.outcome ? cache.follow(request, facts) : {}
    const rateLimits = this.usage?.rateLimits ?? []
    const [plan, limits] = [planUseOf(rateLimits, request.isFast), this.sampler.take(rateLimits, request)]
    this.emit(
      this.prices.book.price({
        ...request,
        ...timings,
        compaction,
        rebuild,
        prefix,
        plan,
        limits,
        turnId: step?.turnId,
      }),
    )
  }
}
