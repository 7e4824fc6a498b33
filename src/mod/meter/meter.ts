import type { ModelUsage, TurnStepInput } from 'claude-code'
import type { Prefix } from '../../core/cache/rebuild.ts'
import type { Entry } from '../../core/entry.ts'
import { MAIN, promptTokens, tokensOf, UNKNOWN } from '../../core/request.ts'
import type { Prices } from '../../core/settings/prices.ts'
import { startsSubagent } from '../../core/tool-call.ts'
import { Cashier } from './cashier.ts'
import { type Account, Ledger } from './ledger.ts'
import { Loops, type Resumed } from './loops.ts'
import { type MeterHost, type Reading, takeReading } from './reading.ts'
import { outcomeOf, Step, type StepEnd } from './step.ts'

export type Compaction = { agentId: string; at: number }

/**
 * Turns the host's events into entries. No method waits: each takes its reading at once, and the
 * bookkeeping follows in the order of the events.
 */
export class Meter {
  /** Only a subscription's responses carry usage windows. */
  hasPlanLimits = false
  private readonly loops = new Loops()
  private ledger = new Ledger(undefined)
  private cashier: Cashier | undefined
  /** Steps whose cost may be in the ledger before their end has been booked. */
  private readonly open = new Set<Step>()
  private readonly compactions = new Set<Compaction>()
  /** Until a subagent has run, the host's list of them is not worth a call. */
  private hasAgents = false
  private queue: Promise<unknown>

  constructor(
    private readonly host: MeterHost,
    prices: Promise<Prices>,
    private readonly emit: (entry: Entry) => void,
    private readonly fault: (error: unknown) => void,
  ) {
    this.queue = prices.then((known) => (this.cashier = new Cashier(known)))
    this.loaded(false)
  }

  /** Resolves once every event so far has been booked. */
  booked(): Promise<unknown> {
    return this.queue
  }

  get mainPrefix(): Prefix | undefined {
    return this.loops.prefixOf(MAIN)
  }

  typeOf(agentId: string): string {
    return agentId === MAIN ? MAIN : (this.ledger.agent(agentId)?.type ?? UNKNOWN)
  }

  /** The conversation was swapped. Except in a rewind, the ledger was swapped with it. */
  loaded(isRewind: boolean): void {
    this.book((reading) => {
      if (isRewind) return reading && this.loops.load(reading.usage, this.host.now(), true)
      this.ledger = new Ledger(reading)
      if (!reading) return
      this.hasAgents ||= reading.agents.length > 0
      this.loops.load(reading.usage, this.host.now(), false)
    }, isRewind)
  }

  resumed(resumed: Resumed): void {
    this.queue = this.queue.then(() => this.loops.noteResume(resumed))
  }

  /** Books whatever the ledger has gained outside steps. */
  checkpoint(): void {
    this.book(() => {})
  }

  beginStep(input: Pick<TurnStepInput, 'agentId' | 'turnId'>): Step {
    const step = new Step(input, this.host.now())
    if (step.agentId !== MAIN) this.hasAgents = true
    this.book((reading) => {
      const account = this.ledger.accountOf(step.agentId)
      if (reading?.isLate) step.isCrowded = true
      else this.sweep(account)
      account.isInherited = false
      for (const other of this.openIn(account)) other.isCrowded = step.isCrowded = true
      this.open.add(step)
    })
    return step
  }

  endStep(step: Step, end: StepEnd): void {
    const now = this.host.now()
    this.book((reading) => {
      this.open.delete(step)
      if (end.sent) this.bookStep(step, end, end.sent.model, reading, now)
    })
  }

  beginCompaction(agentId = MAIN): Compaction {
    const work = { agentId, at: this.host.now() }
    this.book(() => {
      this.sweep(this.ledger.accountOf(agentId))
      this.compactions.add(work)
    })
    return work
  }

  /** `isInstalled` is false when it was vetoed, failed, or only prepared for later. */
  endCompaction(work: Compaction, usage: ModelUsage | undefined, isInstalled: boolean): void {
    this.book(() => {
      this.compactions.delete(work)
      if (isInstalled) this.loops.compacted(work.agentId)
      const account = this.ledger.accountOf(work.agentId)
      if (usage) account.source = 'compaction'
      // A subagent's account has the compaction's tokens with their model, and its sweep books them.
      if (!usage || account !== this.ledger.main || !this.cashier) return
      const base = { at: work.at, agentId: work.agentId, agentType: this.typeOf(work.agentId), serverTools: [] }
      const usd = this.openIn(account).length === 0 ? account.take() : 0
      this.emit({
        ...this.cashier.unattributed({ ...base, source: 'compaction' }, usd, tokensOf(usage)),
        outcome: 'ok',
      })
    })
  }

  private openIn(account: Account): Step[] {
    return [...this.open].filter((step) => this.ledger.accountOf(step.agentId) === account)
  }

  /** Reads the host now, and runs `update` on that reading once all earlier ones are done. */
  private book(update: (reading: Reading | undefined) => void, isSameLedger = true): void {
    const taken = takeReading(this.host, this.hasAgents || !isSameLedger).catch((error) => void this.fault(error))
    this.queue = Promise.all([taken, this.queue])
      .then(([reading]) => {
        const accounts = reading && isSameLedger ? this.ledger.follow(reading) : []
        this.hasPlanLimits ||= reading?.usage.rateLimits.some(({ kind }) => kind !== 'spend_limit') === true
        update(reading)
        if (!reading?.isLate) for (const account of accounts) this.sweep(account)
      })
      .catch(this.fault)
  }

  private sweep(account: Account): void {
    const isCompacting = [...this.compactions].some((work) => this.ledger.accountOf(work.agentId) === account)
    if (isCompacting || this.openIn(account).length > 0) return
    for (const entry of this.cashier?.sweep(account, this.host.now()) ?? []) this.emit(entry)
  }

  private bookStep(step: Step, end: StepEnd, asked: string, reading: Reading | undefined, endedAt: number): void {
    const cashier = this.cashier as Cashier
    const account = this.ledger.accountOf(step.agentId)
    const request = step.request(end, this.typeOf(step.agentId), cashier.prices.book)
    const answered = end.result?.usage?.model ?? asked
    if (account !== this.ledger.main) account.countTokens(answered, request.tokens, -1)
    const hasAdvisor = request.serverTools.includes('advisor')
    if (hasAdvisor) account.source = 'advisor'
    if (account.id !== step.agentId) step.isCrowded ||= this.openIn(account).length > 0
    const isAlone = !step.isCrowded && !hasAdvisor && reading?.isLate === false && !hasOtherTokens(account)
    const { rebuildCost, ...charge } = cashier.chargeStep(
      account,
      request,
      { asked, answered },
      isAlone,
      outcomeOf(end) === 'ok',
    )

    const agent = this.ledger.agent(step.agentId)
    const lineage = {
      forkOf: agent?.type === 'fork' ? (agent.parentId ?? MAIN) : undefined,
      spawns: end.result?.toolUses.some((use) => startsSubagent(use.name)) ?? false,
    }
    // A request that got no usage has neither read the cache nor lost it.
    const cache = promptTokens(request.tokens) > 0 ? this.loops.step(request, reading?.usage, lineage) : undefined
    const rebuild = cache?.rebuild && { ...cache.rebuild, costUsd: rebuildCost(cache.rebuild.tokens) }
    this.emit({ ...request, ...step.details(end, endedAt), ...charge, rebuild, prefix: cache?.prefix })
  }
}

function hasOtherTokens(account: Account): boolean {
  return [...account.tokens.values()].some((tokens) => promptTokens(tokens) > 0)
}
