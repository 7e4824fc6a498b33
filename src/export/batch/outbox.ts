import type { PlanUse } from '../../core/billing.ts'
import type { Measurement } from '../../core/catalogue.ts'
import type { Clock } from '../ports.ts'
import { type Batch, batchName } from '../spool/spool.ts'
import { encode, type Sealed } from './encoder.ts'

/** A request's measurements say how it stood with a plan, since that decides the `billing` of their batch. */
export type Billed = Measurement & { plan?: PlanUse }

/** What has not reached the spool yet. Claude Code keeps it through a hot reload, which ends our timers unannounced. */
export type Unspooled = { open: Billed[]; sealed: Sealed[] }

/** Long enough for a request and the end of its turn to share a batch. */
const GATHER_MS = 400
/** Stamps may run this far ahead, so that a headless run can end at once. */
const HURRY_MS = 3000
/** Keeps a batch under the 1 MB that proxies commonly allow. */
const MAX_MEASUREMENTS = 1500

export type OutboxPorts = {
  /** Fixes a batch's time and sender. */
  stamp(plan: PlanUse | undefined): Promise<Omit<Sealed, 'measurements'>>
  /** How long until a stamp would be no later than the clock. */
  stampWaitMs(): number
  /** Answers false once a newer copy of the mod has taken over. */
  keep(unspooled: Unspooled): Promise<boolean>
  spool(batch: Batch): Promise<void>
  fault(error: unknown): void
}

export async function toBatch(sealed: Sealed): Promise<Batch> {
  const name = batchName(sealed.time, sealed.resource['service.instance.id'] ?? '')
  return { name, time: sealed.time, json: await encode(sealed) }
}

/** Gathers measurements into about one batch a second. */
export class Outbox {
  private timer: { cancel(): void } | undefined
  private sealing: Promise<void> = Promise.resolve()
  private readonly underWay = new Set<Promise<unknown>>()

  constructor(
    private readonly clock: Clock,
    private readonly ports: OutboxPorts,
    private readonly state: Unspooled,
  ) {
    // A batch sealed before a reload keeps its stamp, so it counts once even if it had been sent.
    for (const sealed of state.sealed) this.write(sealed)
    if (state.open.length > 0) this.add([])
  }

  get isEmpty(): boolean {
    return this.state.open.length === 0
  }

  get isSealing(): boolean {
    return this.underWay.size > 0
  }

  /** How long until `flush` would keep its stamp near enough to the clock. */
  hurryWaitMs(): number {
    return Math.max(0, Math.min(this.ports.stampWaitMs() - HURRY_MS, 1000))
  }

  add(measurements: Billed[]): void {
    this.state.open.push(...measurements)
    void this.keep()
    if (this.isEmpty) return
    const waitMs = Math.max(GATHER_MS, Math.min(1000, this.ports.stampWaitMs()))
    this.timer ??= this.clock.after(waitMs, () => void this.flush())
  }

  /** Resolves once everything added so far has been offered to the disk. */
  async flush(): Promise<void> {
    this.timer?.cancel()
    this.timer = undefined
    this.sealing = this.sealing.then(() => this.seal()).catch(this.ports.fault)
    this.track(this.sealing)
    await this.written()
  }

  /** Resolves once the batches under way have been offered to the disk. */
  async written(): Promise<void> {
    while (this.isSealing) await Promise.all(this.underWay)
  }

  private track(work: Promise<void>): void {
    const tracked: Promise<unknown> = work.then(() => this.underWay.delete(tracked))
    this.underWay.add(tracked)
  }

  /** Seals what is open now. A batch has one `billing`, so requests that were billed in another way make another. */
  private async seal(): Promise<void> {
    const due = new Set(this.state.open)
    while (this.state.open.some((measurement) => due.has(measurement))) {
      const plan = this.state.open.find((measurement) => measurement.plan)?.plan
      const stamp = await this.ports.stamp(plan)
      const fitting = this.state.open.filter((measurement) => (measurement.plan ?? plan) === plan)
      const taken = new Set(fitting.slice(0, MAX_MEASUREMENTS))
      this.state.open = this.state.open.filter((measurement) => !taken.has(measurement))
      const sealed = { ...stamp, measurements: [...taken] }
      this.state.sealed.push(sealed)
      // Once a newer copy has taken over, these measurements are its to send.
      if (await this.keep()) this.write(sealed)
    }
    if (!this.isEmpty) this.add([])
  }

  private write(sealed: Sealed): void {
    const writing = toBatch(sealed)
      .then(this.ports.spool)
      .catch(this.ports.fault)
      .then(() => {
        this.state.sealed = this.state.sealed.filter((other) => other !== sealed)
        void this.keep()
      })
    this.track(writing)
  }

  private async keep(): Promise<boolean> {
    const snapshot = { open: [...this.state.open], sealed: [...this.state.sealed] }
    return (await this.ports.keep(snapshot).catch(this.ports.fault)) !== false
  }
}
