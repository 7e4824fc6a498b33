import { plural } from '../core/format/numbers.ts'
import { messageOf } from '../core/format/text.ts'
import { PriceBook } from '../core/price/price-book.ts'
import { type Destination, destinationOf } from '../core/settings/destination.ts'
import { type Complain, cleanText, type Options } from '../core/settings/options.ts'
import type { ToolCall } from '../core/tool-call.ts'
import { Measurer } from '../export/batch/measurements.ts'
import type { Billed } from '../export/batch/outbox.ts'
import { Exporter, type Kept } from '../export/exporter.ts'
import { exportStatus, type StatusRow } from '../export/status.ts'
import type { Host } from './host.ts'
import type { Entry } from './meter/entry.ts'
import { dataFolderOf } from './setup/data-folder.ts'
import { type Environment, machineOf } from './setup/environment.ts'
import { guardedPost } from './setup/repository-variables.ts'
import { describeSender } from './setup/resource.ts'

/** What has not reached the spool: the exporter's own part, and what was measured before it had started. */
export type ExportState = { kept: Kept | undefined; early: Billed[] }

export type ExportingPorts = {
  environment: Promise<Environment>
  /** Resolves after `inherit`. */
  takenOver: Promise<unknown>
  /** Saves `state` for the next copy of the mod. Answers false once that copy has taken over. */
  keep(): Promise<boolean>
  complain: Complain
  fault(error: unknown): undefined
}

const NO_DESTINATION = 'none, so nothing leaves this machine. To export, set endpoint in /config.'

/** A session's export: it starts the exporter, and feeds it. Measurements are made at once, so that no reload falls between. */
export class Exporting {
  readonly state: ExportState = { kept: undefined, early: [] }
  /** It is set before the first entry comes. */
  book = new PriceBook()
  private readonly measurer: Measurer
  private readonly noticed = new Set<string>()
  private readonly starting: Promise<Exporter | undefined>
  private exporter: Exporter | undefined
  private isOff = false

  constructor(
    private readonly host: Host,
    private readonly options: Options,
    private readonly ports: ExportingPorts,
  ) {
    this.measurer = new Measurer({ agentIds: options.agentIds !== false, maskNames: options.maskNames === true })
    const variables = cleanText(options.endpoint) ? Promise.resolve({}) : host.otelVariables()
    const destination = variables.then((found) => destinationOf(options, found, ports.complain))
    this.starting = destination
      .then((found) => found && this.start(found))
      .catch((error) => {
        ports.complain(
          `Export could not start (${messageOf(error)}). Check Claude Code's version and its config folder.`,
        )
        return undefined
      })
      .then((exporter) => {
        this.exporter = exporter
        this.isOff = !exporter
        const early = this.state.early.splice(0)
        exporter?.record(early)
        return exporter
      })
  }

  inherit({ kept, early = [] }: Partial<ExportState>): void {
    this.state.kept = kept
    if (!this.isOff) this.state.early.unshift(...early)
  }

  entry(entry: Entry): void {
    if (this.isOff) return
    this.record(this.measurer.ofRequest(entry, this.book).map((measurement) => ({ ...measurement, plan: entry.plan })))
  }

  toolCall(call: ToolCall): void {
    if (!this.isOff) this.record(this.measurer.ofToolCall(call))
  }

  /** What a headless run waits for before it exits. */
  async afterTurn(): Promise<void> {
    await (await this.starting)?.exit.afterTurn()
  }

  async finish(deadline: number): Promise<void> {
    await (await this.starting)?.exit.finish(deadline - this.host.now() - 10)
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
    else if (this.state.early.push(...measurements) > 0) this.ports.keep().catch(this.ports.fault)
  }

  private notify(topic: string, text: string): boolean {
    if (this.noticed.has(topic)) return false
    this.noticed.add(topic)
    // A headless run's output belongs to the program that reads it.
    if (this.host.isInteractive) this.host.say(text)
    else this.host.debug(text)
    return this.host.isInteractive
  }

  private async start(destination: Destination): Promise<Exporter> {
    const { host, ports } = this
    const environment = await ports.environment
    const [resource, disk, machine] = await Promise.all([
      describeSender(host, this.options, environment, destination.resource),
      dataFolderOf(host),
      environment.isCi ? undefined : machineOf(host, environment.variables),
      ports.takenOver,
    ])
    return Exporter.start({
      ...disk,
      post: guardedPost(host),
      clock: host,
      destination,
      machine,
      resource,
      kept: this.state.kept,
      keep: (kept) => {
        this.state.kept = kept
        return ports.keep()
      },
      notify: (topic, text) => this.notify(topic, text),
      fault: ports.fault,
    })
  }
}
