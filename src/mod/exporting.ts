import { plural } from '../core/format/numbers.ts'
import { messageOf } from '../core/format/text.ts'
import { PriceBook } from '../core/price/price-book.ts'
import { type Destination, destinationOf } from '../core/settings/destination.ts'
import { type Complain, cleanText, type Options } from '../core/settings/options.ts'
import { meantChoices, writtenOptions } from '../core/settings/settings-file.ts'
import type { ToolCall } from '../core/tool-call.ts'
import type { LaneStep } from '../export/batch/installation.ts'
import { Measurer } from '../export/batch/measurements.ts'
import type { Billed } from '../export/batch/outbox.ts'
import { Exporter, type Kept } from '../export/exporter.ts'
import type { Environment } from '../export/setup/environment.ts'
import { withHelperHeaders } from '../export/setup/headers-helper.ts'
import { describeSender } from '../export/setup/resource.ts'
import { exportStatus, type StatusRow } from '../export/status.ts'
import type { Decision } from './budget/budgets.ts'
import type { Host } from './host.ts'
import type { Entry } from './meter/entry.ts'
import { dataFolderOf } from './setup/data-folder.ts'
import { machineOf } from './setup/machine.ts'
import { ownSettings } from './setup/own-settings.ts'
import { guardedPost, type RepositoryVariables } from './setup/repository-variables.ts'
import { type SavedLoops, WhatIfs } from './what-ifs.ts'

/** What has not reached the spool: the exporter's own part, and what was measured before it had started. */
export type ExportState = { kept: Kept | undefined; early: Billed[]; whatIfs: SavedLoops }

export type ExportingPorts = {
  environment: Promise<Environment>
  foreign: RepositoryVariables
  /** Resolves after `inherit`. */
  takenOver: Promise<unknown>
  /** Saves `state` for the next copy of the mod. Answers false once that copy has taken over. */
  keep(): Promise<boolean>
  tookLane(step: LaneStep): void
  complain: Complain
  fault(error: unknown): undefined
}

const NO_DESTINATION = 'none, so nothing leaves this machine. To export, set endpoint in /config.'

/** A session's export: it starts the exporter, and feeds it. Measurements are made at once, so that no reload falls between. */
export class Exporting {
  private readonly unspooled: Omit<ExportState, 'whatIfs'> = { kept: undefined, early: [] }
  private readonly whatIfs: WhatIfs
  /** It is set before the first entry comes. */
  book = new PriceBook()
  private readonly measurer: Measurer
  private readonly noticed = new Set<string>()
  readonly starting: Promise<Exporter | undefined>
  private exporter: Exporter | undefined
  private isOff = false
  /** When this copy replaced release 0.1.0's, which still sends all but the dollars of the steps that it had begun. */
  private upgradedAt = 0
  private complaint: string | undefined

  constructor(
    private readonly host: Host,
    private readonly options: Options,
    private readonly ports: ExportingPorts,
  ) {
    this.measurer = new Measurer(options)
    this.whatIfs = new WhatIfs(host)
    this.starting = this.destination()
      .then((found) => found && this.start(found))
      .catch((error) => {
        this.complain(
          `Export could not start (${messageOf(error)}). Check Claude Code's version and its config folder.`,
        )
        return undefined
      })
      .then((exporter) => {
        this.exporter = exporter
        this.isOff = !exporter
        const early = this.unspooled.early.splice(0)
        exporter?.record(early)
        return exporter
      })
  }

  get state(): ExportState {
    return { ...this.unspooled, whatIfs: this.whatIfs.state }
  }

  inherit({ kept, early = [], whatIfs }: Partial<ExportState>, isFromFirstRelease: boolean): void {
    if (isFromFirstRelease) this.upgradedAt = this.host.now()
    if (whatIfs) this.whatIfs.inherit(whatIfs)
    this.unspooled.kept = kept
    if (!this.isOff) this.unspooled.early.unshift(...early)
  }

  entry(entry: Entry): void {
    if (this.isOff) return
    const isShared = entry.sentAt < this.upgradedAt && entry.source === 'step' && entry.turnId === undefined
    const measurements = [
      ...this.measurer
        .ofRequest(entry, this.book)
        .filter(({ metric }) => !isShared || metric === 'cost' || metric === 'sessionCost'),
      ...this.measurer.ofWhatIf(entry, this.whatIfs.of(entry, this.book)),
      ...this.measurer.ofLimits(entry.limits ?? []),
    ]
    this.record(measurements.map((measurement) => ({ ...measurement, plan: entry.plan })))
  }

  toolCall(call: ToolCall): void {
    if (!this.isOff) this.record(this.measurer.ofToolCall(call))
  }

  budgetReached({ budget, decision }: Decision): void {
    if (!this.isOff) this.record([{ metric: 'budgetReached', value: 1, attributes: { budget, decision } }])
  }

  /** A conversation that had begun before is about to go on. */
  async resumed(session: string): Promise<void> {
    if (!this.isOff) await this.whatIfs.resume(session)
  }

  /** For a conversation that may be about to end, and be resumed later. */
  async save(): Promise<void> {
    if (await this.starting) await this.whatIfs.save()
  }

  get isWantedAfterTurn(): boolean {
    return !this.isOff && (this.exporter?.exit.isWantedAfterTurn ?? true)
  }

  /** What a headless run waits for before it exits. */
  async afterTurn(): Promise<void> {
    await (await this.starting)?.exit.afterTurn()
  }

  async finish(deadline: number): Promise<void> {
    await (await this.starting)?.exit.finish(deadline - this.host.now() - 10)
  }

  /** What a run that may be its machine's last has to say in its log, if its usage has not arrived. */
  async lastWords(): Promise<string | undefined> {
    const exporter = await this.starting
    if (exporter) return exporter.lastWords
    return this.complaint && (await this.ports.environment).isCi ? this.complaint : undefined
  }

  async status(): Promise<StatusRow[]> {
    const exporter = await this.starting
    return exporter ? exportStatus(exporter) : [['Destination', NO_DESTINATION]]
  }

  async adopt(): Promise<string> {
    const moved = await (await this.starting)?.adopt()
    return moved === undefined ? 'There is no destination to send to.' : `Adopted ${plural(moved, 'batch', 'batches')}.`
  }

  private record(measurements: Billed[]): void {
    if (this.exporter) this.exporter.record(measurements)
    else if (this.unspooled.early.push(...measurements) > 0) this.ports.keep().catch(this.ports.fault)
  }

  private notify(topic: string, text: string): boolean {
    if (this.noticed.has(topic)) return false
    this.noticed.add(topic)
    // A headless run's output belongs to the program that reads it.
    if (this.host.isInteractive) this.host.say(text)
    else this.host.debug(text)
    return this.host.isInteractive
  }

  private readonly complain: Complain = (problem) => {
    this.complaint ??= problem
    this.ports.complain(problem)
  }

  private async destination(): Promise<Destination | undefined> {
    if (cleanText(this.options.endpoint)) return destinationOf(this.options, {}, this.complain)
    const [all, { isCi, foreign }] = await Promise.all([this.host.otelVariables(), this.ports.environment])
    // A job's owner has chosen to export. A repository that turns OpenTelemetry off means its own programs'.
    const ignored = isCi ? foreign.filter((name) => /^OTEL_(SDK_DISABLED|METRICS_EXPORTER)$/.test(name)) : []
    const variables = Object.fromEntries(Object.entries(all).filter(([name]) => !ignored.includes(name)))
    return destinationOf(this.options, variables, this.complain)
  }

  private async start(destination: Destination): Promise<Exporter> {
    const { host, ports } = this
    const [environment, settings] = await Promise.all([ports.environment, ownSettings(host)])
    const { isCi, variables } = environment
    const options = { ...this.options, ...meantChoices(writtenOptions(settings), ports.complain) }
    const folder = dataFolderOf(host)
    const [resource, disk, machine] = await Promise.all([
      describeSender(host, options, environment, destination.resource),
      folder,
      isCi
        ? undefined
        : machineOf(
            host,
            variables,
            folder.then(({ dataFolder }) => dataFolder),
          ),
      ports.takenOver,
    ])
    // The helper's token is for the collector that the standard variables name.
    const helping = cleanText(options.endpoint) ? [] : settings
    return Exporter.start({
      ...disk,
      post: withHelperHeaders(guardedPost(host, ports.foreign), host, helping, variables.COMPUTERNAME !== undefined),
      isInteractive: host.isInteractive,
      clock: host,
      destination,
      machine,
      resource,
      kept: this.unspooled.kept,
      keep: (kept) => {
        this.unspooled.kept = kept
        return ports.keep()
      },
      tookLane: ports.tookLane,
      notify: (topic, text) => this.notify(topic, text),
      fault: ports.fault,
    })
  }
}
