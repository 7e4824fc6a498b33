import type { TurnStepInput } from 'claude-code'
import { BUDGETS } from '../../core/settings/budget-options.ts'
import type { Complain, Options } from '../../core/settings/options.ts'
import { amountIn } from '../../core/tokens.ts'
import type { Host } from '../host.ts'
import type { Entry } from '../meter/entry.ts'
import { type Asker, type BudgetPorts, Budgets, type BudgetsState, limitsIn } from './budgets.ts'
import { DearTurn } from './dear-turn.ts'
import { failRun } from './fail-run.ts'
import { SPEND_FOLDER, Spending, type SpendingState } from './spending.ts'
import { tidy } from './tidy.ts'
import type { ByAgent } from './words.ts'

export type GuardState = { spending: SpendingState; budgets: BudgetsState; turn: ByAgent }

type Ports = Pick<BudgetPorts, 'recorded' | 'decided' | 'fault'> & {
  configFolder(): Promise<string>
  complain: Complain
}

/** Well after the start, and later than most one-shot runs last. */
const TIDY_AFTER_MS = 5000

/** All that stands between a session and a runaway: the machine's spend, the budgets, and the notice of a dear turn. */
export class Guard {
  readonly budgets: Budgets
  /** Why the main conversation's latest turn was stopped, if it was. */
  stop: { text: string } | undefined
  private readonly spending: Spending
  private readonly turn: DearTurn
  private readonly keepsSpend: boolean
  private readonly notices: string[] = []

  constructor(
    private readonly host: Host,
    options: Options,
    private readonly ports: Ports,
  ) {
    for (const name of Object.values(BUDGETS).filter((option) => Number(options[option]) < 0)) {
      ports.complain(`The ${name} option is below zero, so there is no such budget. Give dollars, or 0 for none.`)
    }
    const limits = limitsIn(options)
    const wanted = { hasBudget: limits.length > 0, bySession: limits[0]?.[0] === 'session' }
    this.keepsSpend = wanted.hasBudget || options.history !== false
    this.spending = new Spending(host, ports.configFolder, wanted, ports.fault)
    this.budgets = new Budgets(host, options, { ...ports, spending: this.spending, notify: this.notify })
    this.turn = new DearTurn(amountIn(options.turnNotice), this.notify)
    if (!this.keepsSpend) return
    host.after(
      TIDY_AFTER_MS,
      () =>
        void ports
          .configFolder()
          .then((config) => tidy(host, `${config}/${SPEND_FOLDER}`))
          .catch(ports.fault),
    )
  }

  get state(): GuardState {
    return { spending: this.spending.state, budgets: this.budgets.state, turn: this.turn.byAgent }
  }

  inherit({ spending, budgets, turn }: GuardState): void {
    this.spending.inherit(spending)
    this.budgets.state = budgets
    this.turn.byAgent = turn
  }

  entry(entry: Entry): void {
    if (this.keepsSpend) this.spending.entry(entry)
    this.budgets.entry(entry)
    this.turn.entry(entry)
  }

  /** Why the step may not be sent, if so. `asker` is absent where no budget is set. */
  refusal({ agentId, index }: TurnStepInput, asker: Asker | undefined): Promise<string | undefined> | undefined {
    if (agentId === undefined && index === 0) this.ports.recorded().then(() => this.turn.begin(), this.ports.fault)
    return (
      asker &&
      this.budgets.refusal(asker).then((text) => {
        if (agentId === undefined) this.stop = text === undefined ? undefined : { text }
        return text
      }, this.ports.fault)
    )
  }

  flush(): Promise<unknown> {
    return this.spending.flush()
  }

  /** For standard error, since a headless run shows no line of a mod's. */
  lastWords(): string[] {
    return [...this.notices, ...(this.stop ? [this.stop.text] : [])]
  }

  /** What a headless run waits for after a turn. */
  afterTurn(): Promise<void> {
    const { stop } = this
    return failRun(this.host, () => stop !== undefined && this.stop === stop)
  }

  private readonly notify = (text: string): void => {
    this.host.say(text)
    if (this.host.isInteractive) this.host.notify(text).catch(this.ports.fault)
    else if (this.notices.length < 10) this.notices.push(text)
  }
}
