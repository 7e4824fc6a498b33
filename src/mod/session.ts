import type { AgentSpawnInput, TurnStepInput } from 'claude-code'
import { messageOf } from '../core/format/text.ts'
import type { Options } from '../core/settings/options.ts'
import { priceBookOf } from '../core/settings/prices.ts'
import { type Route, routesOf } from '../core/settings/routes.ts'
import type { ToolCall } from '../core/tool-call.ts'
import { within } from '../export/ports.ts'
import type { StatusRow } from '../export/status.ts'
import type { Decision } from './budget/budgets.ts'
import { Guard, type GuardState } from './budget/guard.ts'
import { Exporting, type ExportState } from './exporting.ts'
import type { Host } from './host.ts'
import { Journal, type Unwritten } from './journal.ts'
import type { ApiEvent } from './meter/api-event.ts'
import type { Entry } from './meter/entry.ts'
import { Meter, type MeterState, type Observation } from './meter/meter.ts'
import { ToolMeter } from './meter/tool-meter.ts'
import { ReloadHandoff } from './reload-handoff.ts'
import { SessionNotes } from './session-notes.ts'
import { configFolderOf } from './setup/config-folder.ts'
import { environmentOf, isWithheldBy } from './setup/environment.ts'
import { RepositoryVariables } from './setup/repository-variables.ts'

export type Listener = { entry?(entry: Entry): void; toolCall?(call: ToolCall): void }

type Kept = ExportState & { meter: MeterState; journal: Unwritten[]; foreign: string[]; guard: GuardState }
type News = Observation | { kind: 'tool'; call: ToolCall } | ({ kind: 'decision' } & Decision)

/** Left of a hook's budget for the hooks beneath it and for getting out. */
const BUDGET_MARGIN_MS = 250
/** Securing takes about a millisecond. */
const SECURE_WAIT_MS = 2000

const WITHHELD =
  'Claude Code withholds its record of each request from this mod. Dollars are exact, but tokens are missing for ' +
  'compactions, side queries and requests that were cut short. An admin can list turnmeter in prependPlugins.'

/** One loaded copy of the mod: the meter, and whoever wants its entries. */
export class Session {
  readonly meter: Meter
  readonly tools: ToolMeter
  readonly exporting: Exporting
  readonly journal: Journal
  readonly guard: Guard
  readonly foreign: RepositoryVariables
  readonly listeners: Listener[] = []
  private readonly notes: SessionNotes
  private readonly handoff: ReloadHandoff<Kept, News>
  private readonly problems: string[] = []
  private readonly routes: Promise<Map<string, Route>>

  constructor(
    readonly host: Host,
    readonly options: Options,
  ) {
    this.handoff = new ReloadHandoff<Kept, News>(host.unspooled, {
      snapshot: () => ({
        ...this.exporting.state,
        meter: this.meter.state,
        journal: this.journal.unwritten,
        foreign: [...this.foreign.seen],
        guard: this.guard.state,
      }),
      inherit: ({ meter, journal, guard, foreign = [], ...exported }, isFromFirstRelease) => {
        if (guard) this.guard.inherit(guard)
        for (const name of foreign) this.foreign.seen.add(name)
        this.journal.inherit(journal)
        this.exporting.inherit(exported, isFromFirstRelease)
        if (meter) this.meter.inherit(meter)
      },
      absorb: (news) => this.absorb(news),
    })
    const configFolder = configFolderOf(host)
    this.guard = new Guard(host, options, {
      configFolder,
      complain: this.complain,
      recorded: () => this.takeLateNews().then(() => this.meter.recorded()),
      decided: (decision) => {
        this.handoff.observed({ kind: 'decision', ...decision })
        this.absorb({ kind: 'decision', ...decision })
        return this.secure(SECURE_WAIT_MS)
      },
      fault: this.fault,
    })
    this.journal = new Journal(host, options.history !== false, configFolder, () => this.handoff.keep(), this.fault)
    this.foreign = new RepositoryVariables(host, () => void this.handoff.keep().catch(this.fault))
    const takenOver = this.handoff.isSuccessor.catch(this.fault)
    const policy = host.settings('policy').catch(this.fault)
    const environment = environmentOf(
      host,
      Promise.all([this.foreign.names(), takenOver]).then(() => [...this.foreign.seen]),
    )
    const book = policy.then((managed) => priceBookOf(options, managed?.modelPricing, this.complain))
    this.routes = book.then((known) => routesOf(options.routes, known, this.complain))
    this.exporting = new Exporting(host, options, {
      environment,
      foreign: this.foreign,
      takenOver,
      keep: () => this.handoff.keep(),
      tookLane: (step) => this.notes.tookLane(step),
      complain: this.complain,
      fault: this.fault,
    })
    this.notes = new SessionNotes(host, this.exporting.starting, configFolder, this.fault)
    const setup = Promise.all([book, policy, environment.catch(this.fault), takenOver])
    this.meter = new Meter(
      host,
      setup.then(([book, managed, where]) => {
        this.exporting.book = book
        return { book, vertex: where?.vertex, isWithheld: isWithheldBy(managed) }
      }),
      {
        entry: (entry) => this.tell((listener) => listener.entry?.(entry)),
        resumed: (session) => this.exporting.resumed(session),
        observed: (observation) => this.handoff.observed(observation),
        fault: this.fault,
      },
    )
    this.tools = new ToolMeter((call, agentId) => {
      this.meter.toolCalled(agentId, call)
      this.handoff.observed({ kind: 'tool', call })
      this.absorb({ kind: 'tool', call })
    })
    this.listeners.push(this.exporting, this.journal, this.guard, this.notes)
    this.loaded(false)
  }

  /** Says once what is wrong with a setting, and keeps it for the status. */
  readonly complain = (problem: string): void => {
    this.problems.push(problem)
    this.host.say(problem)
  }

  /** A fault of ours goes to the debug log, and never into the turn. */
  readonly fault = (error: unknown): undefined => {
    // Work in the background ends so at a hot reload. The next copy takes it up, and this one can no longer log.
    if (/environment (is|was) unloaded/.test(messageOf(error))) return undefined
    this.host.debug(`fault: ${(error as Error | undefined)?.stack ?? messageOf(error)}`)
    return undefined
  }

  /** Runs `work` so that nothing it throws reaches Claude Code. */
  safely<T>(work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      return this.fault(error)
    }
  }

  /** Waits for `work`, but by the wall clock no longer than `remainingMs` of a hook's budget allows. */
  wait<T>(remainingMs: number, work: Promise<T>): Promise<T | undefined> {
    return within(this.host, remainingMs - BUDGET_MARGIN_MS, work).catch(this.fault)
  }

  /** Waits for `first`, and until a hot reload can lose nothing. A replaced copy is unloaded as its last hook returns. */
  secure(remainingMs: number, first?: Promise<unknown>): Promise<unknown> {
    return this.wait(Math.min(remainingMs, SECURE_WAIT_MS), Promise.all([first, this.handoff.keep()]))
  }

  /** The conversation has started or was swapped. From here on, the ledger's growth is ours to count, even over a reload. */
  loaded(isRewind: boolean): void {
    this.meter.loaded(isRewind)
    this.notes.loaded()
    this.meter
      .recorded()
      .then(() => this.handoff.keep())
      .catch(this.fault)
  }

  /** An event is secured with its step's end, or by itself if no step of this copy is waiting to end. */
  async heard(event: ApiEvent): Promise<void> {
    void this.meter.observe(event)
    if (!this.meter.hasOpenStepFor(event)) await this.secure(SECURE_WAIT_MS)
  }

  spawning(spawn: AgentSpawnInput): void {
    this.tools.spawned(spawn.tool_use_id, this.meter.agents.spawning(spawn))
    if (spawn.resume) this.meter.agentResumed(spawn.resume.agentId)
  }

  /** The step as the `routes` option wants it. */
  async route(step: TurnStepInput, agentId: string): Promise<TurnStepInput> {
    const { agents } = this.meter
    if (agents.spawnedAs(agentId) === undefined) agents.listed(await this.host.agents())
    return { ...step, ...(await this.routes).get(agents.spawnedAs(agentId)?.toLowerCase() ?? '') }
  }

  /** Records what is still open at the end of a turn, with whatever a replaced copy has passed on. */
  async checkpoint(): Promise<void> {
    await this.takeLateNews()
    this.meter.checkpoint()
    await this.meter.recorded()
  }

  /** What a headless run has to wait for, should the turn that is `recorded` be its last. */
  beforeExit(recorded: Promise<void>): Promise<void> | undefined {
    const isDelivering = this.exporting.isWantedAfterTurn
    if (this.host.isInteractive || !(isDelivering || this.guard.stop)) return undefined
    // The local files are written while the collector answers, which leaves the session's end nothing to do.
    const settle = (): Promise<unknown> =>
      Promise.all([this.exporting.afterTurn(), this.wait(SECURE_WAIT_MS, this.save())])
    return recorded.then(() => isDelivering && settle()).then(() => this.guard.afterTurn())
  }

  /** Records the last of the ledger, which is about to be swapped or lost, and delivers if the process is ending. */
  async end(remainingMs: number, isExit: boolean): Promise<void> {
    const deadline = this.host.now() + remainingMs - BUDGET_MARGIN_MS
    if (isExit) this.meter.interruptAll()
    const ending = this.checkpoint().then(() =>
      Promise.all([this.save(), ...(isExit ? [this.exporting.finish(deadline), this.notes.close()] : [])]),
    )
    await this.wait(remainingMs, ending)
  }

  /** What a headless run says on standard error as it ends. */
  async lastWords(waitMs: number): Promise<string> {
    const undelivered = await this.wait(waitMs, this.exporting.lastWords())
    return [...this.guard.lastWords(), ...(undelivered ? [undelivered] : [])].join(' ')
  }

  async status(): Promise<StatusRow[]> {
    const [exported, budgets] = await Promise.all([
      this.exporting.status(),
      this.guard.budgets.status(),
      this.meter.recorded(),
    ])
    const problems = this.problems.map((problem): StatusRow => ['Setting', problem])
    return [
      ...budgets,
      ...exported,
      this.journal.status(),
      ...(this.meter.hasEvents === false ? [['Counting', WITHHELD] as const] : []),
      ...problems,
    ]
  }

  private save(): Promise<unknown> {
    return Promise.all([this.journal.flush(), this.guard.flush(), this.exporting.save().catch(this.fault)])
  }

  /** Takes in what a replaced copy has observed since the reload. */
  private async takeLateNews(): Promise<void> {
    if (await this.handoff.isSuccessor.catch(() => false)) await this.handoff.keep().catch(this.fault)
  }

  private absorb(news: News): void {
    if (news.kind === 'tool') this.tell((listener) => listener.toolCall?.(news.call))
    else if (news.kind !== 'decision') void this.meter.take(news)
    else {
      this.guard.budgets.state.isStopped = news.decision === 'stopped'
      this.exporting.budgetReached(news)
    }
  }

  private tell(news: (listener: Listener) => void): void {
    for (const listener of this.listeners) this.safely(() => news(listener))
  }
}
