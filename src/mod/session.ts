import type { TurnStepInput } from 'claude-code'
import type { Measurement } from '../core/catalogue.ts'
import type { Entry, ToolEntry } from '../core/entry.ts'
import { plural } from '../core/format/numbers.ts'
import { messageOf } from '../core/format/text.ts'
import { destinationOf } from '../core/settings/destination.ts'
import { cleanText, type Options } from '../core/settings/options.ts'
import { type Prices, pricesOf } from '../core/settings/prices.ts'
import { type Route, routesOf } from '../core/settings/routes.ts'
import { Measurer } from '../export/batch/measurements.ts'
import { Exporter } from '../export/exporter.ts'
import { within } from '../export/ports.ts'
import { exportStatus, type StatusRow } from '../export/status.ts'
import type { Host } from './host.ts'
import { Meter } from './meter/meter.ts'
import { ToolMeter } from './meter/tool-meter.ts'
import { ReloadHandoff } from './reload-handoff.ts'
import { dataFolderOf } from './setup/data-folder.ts'
import { environmentOf, machineOf } from './setup/environment.ts'
import { guardedPost } from './setup/repository-variables.ts'
import { describeSender } from './setup/resource.ts'

export type Listener = { entry?(entry: Entry): void; toolCall?(call: ToolEntry): void }

/** Left of a hook's budget for the hooks beneath it and for getting out. */
const BUDGET_MARGIN_MS = 250

/** One loaded copy of the mod: the meter, and whoever wants its entries. */
export class Session {
  readonly meter: Meter
  readonly tools = new ToolMeter((call) => this.tell((listener) => listener.toolCall?.(call)))
  readonly prices: Promise<Prices>
  readonly listeners: Listener[] = []
  private readonly problems: string[] = []
  private readonly noticed = new Set<string>()
  private readonly routes: Promise<Map<string, Route>>
  private readonly exporter: Promise<Exporter | undefined>
  private started: Exporter | undefined

  constructor(
    readonly host: Host,
    readonly options: Options,
  ) {
    this.prices = host
      .settings('policy')
      .catch(this.fault)
      .then((managed) => pricesOf(options, managed?.modelPricing, this.complain))
    this.routes = this.prices.then(({ book }) => routesOf(options.routes, book, this.complain))
    this.meter = new Meter(host, this.prices, (entry) => this.tell((listener) => listener.entry?.(entry)), this.fault)
    const starting = this.startExporter().then((exporter) => (this.started = exporter))
    this.exporter = starting.catch((error) => {
      this.complain(`Export could not start (${messageOf(error)}). Check Claude Code's version and its config folder.`)
      return undefined
    })
    const measurer = new Measurer({ agentIds: options.agentIds !== false, maskNames: options.maskNames === true })
    const record = (measure: () => Measurement[]): void => {
      this.exporter.then((exporter) => exporter?.record(measure())).catch(this.fault)
    }
    this.listeners.push({
      entry: (entry) => record(() => measurer.ofEntry(entry)),
      toolCall: (call) => record(() => measurer.ofToolCall(call)),
    })
  }

  /** Says once what is wrong with a setting, and keeps it for the status. */
  readonly complain = (problem: string): void => {
    this.problems.push(problem)
    this.host.say(problem)
  }

  /** A fault of ours goes to the debug log, and never into the turn. */
  readonly fault = (error: unknown): undefined => {
    this.host.debug(`fault: ${(error as Error | undefined)?.stack ?? messageOf(error)}`)
    return undefined
  }

  /** Runs `work` so that nothing it throws reaches the host. */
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

  /** The step as the `routes` option wants it. A subagent's type is known once the step's beginning is booked. */
  async route(step: TurnStepInput, agentId: string): Promise<TurnStepInput> {
    const [routes] = await Promise.all([this.routes, this.meter.booked()])
    return { ...step, ...routes.get(this.meter.typeOf(agentId).toLowerCase()) }
  }

  /** Resolves once the steps so far are booked, and safe from a hot reload. It does not wait for export to start. */
  async secure(): Promise<void> {
    await this.meter.booked()
    if (this.started) await (await this.exporter)?.outbox.secure()
  }

  /** What a headless run waits for before it exits. */
  async settle(): Promise<void> {
    await this.meter.booked()
    await (await this.exporter)?.exit.afterTurn()
  }

  /** Books the last of the ledger, which is about to be swapped or lost, and delivers if the process is ending. */
  async end(remainingMs: number, isExit: boolean): Promise<void> {
    const deadline = this.host.now() + remainingMs - BUDGET_MARGIN_MS
    this.meter.checkpoint()
    const ending = this.meter.booked().then(async () => {
      if (isExit) await (await this.exporter)?.exit.finish(deadline - this.host.now() - 10)
    })
    await this.wait(remainingMs, ending)
  }

  async status(): Promise<StatusRow[]> {
    const exporter = await this.exporter
    const none: StatusRow = ['Destination', 'none, so nothing leaves this machine. To export, set endpoint in /config.']
    const problems = this.problems.map((problem): StatusRow => ['Setting', problem])
    return [...(exporter ? await exportStatus(exporter) : [none]), ...problems]
  }

  async adopt(): Promise<string> {
    const moved = await (await this.exporter)?.adopt()
    return moved === undefined ? 'There is no destination to send to.' : `Adopted ${plural(moved, 'batch', 'batches')}.`
  }

  private tell(news: (listener: Listener) => void): void {
    for (const listener of this.listeners) this.safely(() => news(listener))
  }

  private notify(topic: string, text: string): boolean {
    if (this.noticed.has(topic)) return false
    this.noticed.add(topic)
    // A headless run's output belongs to the program that reads it.
    if (this.host.isInteractive) this.host.say(text)
    else this.host.debug(text)
    return this.host.isInteractive
  }

  private async startExporter(): Promise<Exporter | undefined> {
    const { host, options } = this
    const destination = destinationOf(
      options,
      cleanText(options.endpoint) ? {} : await host.otelVariables(),
      this.complain,
    )
    if (!destination) return undefined
    const handoff = new ReloadHandoff(host.unspooled)
    const environment = await environmentOf(host)
    const [resource, disk, machine, predecessor] = await Promise.all([
      describeSender(host, options, environment, destination.resource, () => this.meter.hasPlanLimits),
      dataFolderOf(host),
      environment.isCi ? undefined : machineOf(host, environment.variables),
      handoff.inherited.catch(this.fault),
    ])
    return Exporter.start({
      ...disk,
      post: guardedPost(host),
      clock: host,
      destination,
      machine,
      resource,
      predecessor,
      keep: (unspooled) => handoff.keep(unspooled),
      notify: (topic, text) => this.notify(topic, text),
      fault: this.fault,
    })
  }
}
