import { dollars } from '../../core/format/numbers.ts'
import { DUST_USD } from '../../core/price/price-book.ts'
import { BUDGETS, type BudgetName } from '../../core/settings/budget-options.ts'
import type { Options } from '../../core/settings/options.ts'
import { amountIn } from '../../core/tokens.ts'
import { within } from '../../export/ports.ts'
import type { StatusRow } from '../../export/status.ts'
import type { Host } from '../host.ts'
import type { Entry } from '../meter/entry.ts'
import { dayOf, monthOf, type Spending } from './spending.ts'
import { type ByAgent, noticeText, type Position, reachedText, spendersText, standingText, stopText } from './words.ts'

const NOTICE_SHARE = 0.8
/** What going on adds, as a share of the budget. */
const STEP_SHARE = 0.25
/** The meter waits up to a second for a request's event, and a slow disk must not hold a request for longer. */
const CHECK_WAIT_MS = 2500
const STOP = 'Stop'
const AMOUNT =
  /^(?:go on (?:by|for) )?\+?\$?\s*(\d{1,3}(?:,\d{3})+(?:\.\d\d?)?|\d+(?:[.,]\d\d?)?)\s*(?:\$|usd|dollars?)?$/i

/** What a hook lends for asking. Claude Code gives a hook ten seconds, but does not count those inside its own calls. */
export type Asker = {
  /** Rejects if the person dismisses it, or there is nobody to ask. */
  ask(question: string, choices: string[]): Promise<string>
  /** Waits for `work` without spending the hook's time. */
  hold<T>(work: Promise<T>): Promise<T>
}

/** This process's spend by agent type in each budget's period, whether the person has said stop, and the last session seen. */
export type BudgetsState = {
  byAgent: Partial<Record<BudgetName, [period: string, ByAgent]>>
  isStopped: boolean
  session?: string
}

export type Decision = { budget: BudgetName; decision: 'stopped' | 'continued' }

export type BudgetPorts = {
  spending: Spending
  /** Resolves once every request so far has become an entry. */
  recorded(): Promise<unknown>
  /** Sets `isStopped`, also in the next copy of the mod if a reload came while the question was open. */
  decided(decision: Decision): Promise<unknown>
  notify(text: string): void
  fault(error: unknown): undefined
}

export function limitsIn(options: Options): Array<[BudgetName, number]> {
  const all = Object.entries(BUDGETS).map(([budget, option]): [BudgetName, number] => [
    budget as BudgetName,
    amountIn(options[option]),
  ])
  return all.filter(([, limit]) => limit > 0)
}

/** 0 for stop, and undefined for an answer that is neither that nor an amount. */
export function amountMeant(answer: string): number | undefined {
  if (/^(stop|no?|)$/i.test(answer.trim())) return 0
  const typed = AMOUNT.exec(answer.trim())?.[1]
  return typed === undefined ? undefined : Number(typed.replace(/,(?=\d{3})/g, '').replace(',', '.'))
}

/** Decides before each request whether it may go, and asks the person once for all the loops that wait. */
export class Budgets {
  state: BudgetsState = { byAgent: {}, isStopped: false }
  private readonly limits: Array<[BudgetName, number]>
  private readonly mayGoOn: boolean
  private session = ''
  private asking: Promise<void> | undefined

  constructor(
    private readonly host: Host,
    options: Options,
    private readonly ports: BudgetPorts,
  ) {
    this.limits = limitsIn(options)
    this.mayGoOn = options.allowOverBudget !== false
  }

  entry({ at, loop, usd, hostUsd }: Entry): void {
    for (const [budget] of this.limits) {
      const byAgent = this.byAgent(budget, at, loop.session)
      byAgent[loop.agentType] = (byAgent[loop.agentType] ?? 0) + (usd ?? hostUsd ?? 0)
    }
  }

  /** The person has sent a prompt, so they are there to be asked again. */
  prompted(): void {
    this.state.isStopped = false
  }

  /** Undefined if the request may go, and else why not. */
  async refusal(asker: Asker): Promise<string | undefined> {
    for (;;) {
      const over = (await this.check()).find(({ spent, ceiling }) => spent >= ceiling - DUST_USD)
      if (!over) {
        this.state.isStopped = false
        return undefined
      }
      if (this.state.isStopped) return stopText(over, this.spenders(over), this.mayGoOn && this.host.isInteractive)
      this.asking ??= this.decide(over, asker).finally(() => (this.asking = undefined))
      await asker.hold(this.asking)
    }
  }

  /** Reads where the budgets stand, and gives any notice that is due. With a disk that fails, what is known here counts. */
  async check(maxAgeMs?: number): Promise<Position[]> {
    if (this.limits.length === 0) return []
    await within(this.host, CHECK_WAIT_MS, this.read(maxAgeMs)).catch(this.ports.fault)
    const positions = this.limits.map(([budget, limit]): Position => {
      const { spent, account } = this.ports.spending.standing(budget, this.session)
      return { budget, limit, spent, ceiling: limit + (this.mayGoOn ? account.get(`raised_${budget}`) : 0) }
    })
    for (const position of positions) this.noticeIfDue(position).catch(this.ports.fault)
    return positions
  }

  async status(): Promise<StatusRow[]> {
    return (await this.check()).map((position) => ['Budget', standingText(position)])
  }

  private async read(maxAgeMs: number | undefined): Promise<void> {
    const { spending, recorded } = this.ports
    ;[this.session] = await Promise.all([this.host.sessionId(), recorded()])
    await Promise.all(this.limits.map(([budget]) => spending.read(budget, this.session, maxAgeMs)))
    if (this.limits[0]?.[0] !== 'session' || this.state.session === this.session) return
    // A session that is resumed or forked may have spent without a budget, which only Claude Code's own total shows.
    this.state.session = this.session
    const { account } = spending.standing('session', this.session)
    if (account.spenders.some(([key]) => key !== spending.key)) return
    const earlier = ((await this.host.usage()).cost?.usd ?? 0) - account.spent
    if (earlier > DUST_USD) await account.put('spent_earlier', earlier)
  }

  private async noticeIfDue(position: Position): Promise<void> {
    const { budget, limit, spent, ceiling } = position
    if (spent < limit * NOTICE_SHARE - DUST_USD || spent >= limit - DUST_USD || ceiling > limit) return
    const { account } = this.ports.spending.standing(budget, this.session)
    // A headless run must not use up the notice that a person would have seen. Another amount gets one of its own.
    const name = `noticed-${limit}${this.host.isInteractive ? '' : '-headless'}`
    const text = noticeText(position, this.spenders(position))
    if (await account.claim(name)) this.ports.notify(text)
  }

  private async decide(over: Position, { ask }: Asker): Promise<void> {
    const { budget, limit } = over
    const step = Math.max(0.01, Math.round(limit * STEP_SHARE * 100) / 100)
    const goOn = `Go on by ${dollars(step)}`
    const question = `turnmeter: ${reachedText(over, this.spenders(over))} Stop, or go on? You can also type an amount.`
    let amount: number | undefined
    for (const hint of this.mayGoOn ? ['', 'That is no amount, such as 20 or $7.50. '] : []) {
      amount ??= amountMeant(await ask(hint + question, [STOP, goOn]).catch(() => STOP))
    }
    amount ??= 0
    await this.ports.decided({ budget, decision: amount > 0 ? 'continued' : 'stopped' })
    // Requests that were under way have ended since, and the amount comes on top of those.
    const now = amount > 0 ? (await this.check(0)).find((position) => position.budget === budget) : undefined
    if (!now || now.spent < now.ceiling - DUST_USD) return
    const { account } = this.ports.spending.standing(budget, this.session)
    await within(this.host, CHECK_WAIT_MS, account.put(`raised_${budget}`, now.spent + amount - limit)).catch(
      this.ports.fault,
    )
  }

  private byAgent(budget: BudgetName, at: number, session: string): ByAgent {
    const period = { session, daily: dayOf(at), monthly: monthOf(at) }[budget]
    if (this.state.byAgent[budget]?.[0] !== period) this.state.byAgent[budget] = [period, {}]
    return this.state.byAgent[budget][1]
  }

  private spenders(position: Position): string {
    const { spending } = this.ports
    const byAgent = this.byAgent(position.budget, this.host.now(), this.session)
    const own = Object.values(byAgent).reduce((sum, usd) => sum + usd, 0)
    const others = spending.standing(position.budget, this.session).parts.flatMap(({ spenders }) => spenders)
    return spendersText(position, own, byAgent, others.filter(([key]) => key !== spending.key).length)
  }
}
