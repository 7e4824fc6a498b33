import type { Measurement } from '../../core/catalogue.ts'
import type { Clock } from '../ports.ts'
import { type Batch, batchName } from '../spool/spool.ts'
import { encode, type Sealed } from './encoder.ts'

/** What has not reached the spool yet. The host keeps it through a hot reload, which ends our timers unannounced. */
export type Unspooled = { open: Measurement[]; sealed: Sealed[] }

/** Long enough for a request and the end of its turn to share a batch. */
const GATHER_MS = 400
/** Stamps may run this far ahead, so that a headless run can end at once. */
const HURRY_MS = 3000
/** Keeps a batch under the 1 MB that proxies commonly allow. */
const MAX_MEASUREMENTS = 1500

export type OutboxPorts = {
  /** Fixes a batch's time and sender. */
  stamp(): Promise<Omit<Sealed, 'measurements'>>
  /** How long until a stamp would be no later than the clock. */
  stampWaitMs(): number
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
  private keeping: Promise<boolean> = Promise.resolve(true)
  /** What a newer copy would have taken over. */
  private readonly kept = new WeakSet<Measurement>()
  private sealing: Promise<void> = Promise.resolve()
  private readonly underWay = new Set<Promise<unknown>>()

  constructor(
    private readonly clock: Clock,
    private readonly ports: OutboxPorts,
    private readonly state: Unspooled,
  ) {
    // A batch sealed before a reload keeps its stamp, so it counts once even if it had been sent.
    for (const sealed of state.sealed) this.write(sealed)
    for (const measurement of state.open) this.kept.add(measurement)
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

  add(measurements: Measurement[]): void {
    this.state.open.push(...measurements)
    this.keeping = this.keep()
    if (this.isEmpty) return
    const waitMs = Math.max(GATHER_MS, Math.min(1000, this.ports.stampWaitMs()))
    this.timer ??= this.clock.after(waitMs, () => void this.flush())
  }

  /** Resolves once a hot reload can no longer lose what has been added. A copy that has been replaced must write it now. */
  async secure(): Promise<void> {
    if (!(await this.keeping)) await this.flush()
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

  private async seal(): Promise<void> {
    if (this.isEmpty) return
    do {
      const sealed = { ...(await this.ports.stamp()), measurements: this.state.open.splice(0, MAX_MEASUREMENTS) }
      this.state.sealed.push(sealed)
      if (!(await this.keep())) sealed.measurements = sealed.measurements.filter((one) => this.isOursAlone(one))
      if (sealed.measurements.length > 0) this.write(sealed)
    } while (this.state.open.length >= MAX_MEASUREMENTS)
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
    const isReplaced = (await this.ports.keep(snapshot).catch(this.ports.fault)) === false
    if (!isReplaced) for (const measurement of snapshot.open) this.kept.add(measurement)
    return !isReplaced
  }

  /** The newer copy has what was kept, and follows the ledger for all dollars and all spend outside steps. */
  private isOursAlone(measurement: Measurement): boolean {
    const { metric, attributes } = measurement
    return (
      !this.kept.has(measurement) && metric !== 'cost' && (!('source' in attributes) || attributes.source === 'step')
    )
  }
}
