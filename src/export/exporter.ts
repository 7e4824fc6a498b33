import { duration, plural } from '../format/numbers.ts'
import { messageOf } from '../format/text.ts'
import type { Destination } from '../settings/destination.ts'
import { moveAll, otherSpools, spoolFor } from './backlog.ts'
import type { Measurement } from './catalogue.ts'
import { type DropReason, Drops } from './drops.ts'
import { type Health, isRecent, readHealth, writeHealth } from './health.ts'
import { type Identity, Installation, type Machine } from './installation.ts'
import { HOUR_MS } from './limits.ts'
import { Link } from './link.ts'
import { Outbox, toBatch, type Unspooled } from './outbox.ts'
import { type Clock, type Post, sleep, type VersionedFiles, within } from './ports.ts'
import { Sender } from './sender.ts'
import { Spool } from './spool.ts'
import { Stamper } from './stamper.ts'
import { clockGap } from './status.ts'

/** How long an exit waits for a collector that is not known to be down. CI has no later session to leave data to. */
export const EXIT_WAIT_MS = { usual: 5000, ci: 20_000, down: 50 }
/** A collector that is down gets a full wait again this often, in case it is back but slow. */
const SECOND_CHANCE_MS = 30 * 60_000
const NOTICE_AFTER_MS = 5 * 60_000
/** How long a batch's stamp waits for word on the collector's clock, or for the disk's hints. */
const STARTUP_WAIT_MS = 500
/** Stamps may run this far ahead so that a headless run can end at once. */
const HURRY_MS = 3000

export type Kept = Unspooled & { spoolFolder: string }

export type ExporterSetup = {
  files: VersionedFiles
  post: Post
  clock: Clock
  dataFolder: string
  destination: Destination
  /** Absent in CI, where every run is an instance of its own. */
  machine: Machine | undefined
  /** The resource, less the instance id. It is given the installation's anonymous user. */
  resource(anonymousUser: string): Promise<Record<string, string>>
  kept: Kept | undefined
  /** Answers false once a newer copy of the mod has taken over. */
  keep(kept: Kept): Promise<boolean>
  /** Tells the user, once per `topic`. Answers whether anyone was there to see it. */
  notify(topic: string, text: string): boolean
  fault(error: unknown): void
}

/** The way from a measurement to the collector: outbox, spool, sender. */
export class Exporter {
  readonly drops = new Drops()
  diskFault: string | undefined
  readonly link: Link
  readonly sender: Sender
  private readonly stamper: Stamper
  private readonly outbox: Outbox
  private saving: Promise<void> = Promise.resolve()
  private hasGivenUp = false

  static async start(setup: ExporterSetup): Promise<Exporter> {
    const spool = await spoolFor(setup.files, setup.dataFolder, setup.destination)
    const health = await within(setup.clock, STARTUP_WAIT_MS, readHealth(setup.files, spool.folder))
    return new Exporter(setup, spool, health ?? {})
  }

  private constructor(
    readonly setup: ExporterSetup,
    readonly spool: Spool,
    health: Health,
  ) {
    const { files, clock, dataFolder, machine, kept } = setup
    const diskFault = (error: unknown): void => this.onDiskFault(error)
    this.link = new Link(setup.post, clock, setup.destination, health, () => {
      this.saving = this.saving.then(() => writeHealth(files, spool.folder, health)).catch(diskFault)
    })
    this.stamper = new Stamper(clock, machine && new Installation(files, clock, dataFolder, machine), diskFault)
    this.sender = new Sender(files, clock, dataFolder, spool, this.link, {
      diskFault,
      dropped: (reason, batches) => this.onDropped(reason, batches),
      backlog: (batches, ageMs) => this.onBacklog(batches, ageMs),
      idle: () => {
        this.reportDrops()
        this.notice()
      },
    })
    void this.sender.deliver()
    const isOwn = kept?.spoolFolder === spool.folder
    this.outbox = new Outbox(
      clock,
      {
        stamp: () => this.stamp(),
        stampWaitMs: () => this.stamper.waitMs(this.link.now()),
        keep: (unspooled) => setup.keep({ ...unspooled, spoolFolder: spool.folder }),
        spool: (batch) => this.sender.accept(batch),
        fault: setup.fault,
      },
      { open: isOwn ? [...kept.open] : [], sealed: isOwn ? [...kept.sealed] : [] },
    )
    if (kept && !isOwn) this.spoolElsewhere(kept).catch(diskFault)
  }

  record(measurements: Measurement[]): void {
    if (measurements.length > 0) this.outbox.add(measurements)
  }

  /** Before a headless run may end: gets everything to the disk, and to the collector if that is worth the wait. */
  async settle(): Promise<void> {
    // Only a run of very many turns a second has to wait for the clock.
    const earlyMs = this.stamper.waitMs(this.link.now()) - HURRY_MS
    if (earlyMs > 0) await sleep(this.setup.clock, Math.min(earlyMs, 1000))
    await this.finish(this.setup.machine ? EXIT_WAIT_MS.usual : EXIT_WAIT_MS.ci)
  }

  /** The same, in no more than `limitMs`. */
  async finish(limitMs: number): Promise<void> {
    const { clock } = this.setup
    const { health } = this.link
    const deadline = clock.now() + limitMs
    const left = (): number => deadline - clock.now()
    const wasDown = this.link.isDown && isRecent(health.gaveUpAt, SECOND_CHANCE_MS, clock.now())
    await within(clock, left(), this.outbox.flush())
    const delivered = this.deliverAll(deadline, wasDown)
    if (wasDown && !this.hasGivenUp) await within(clock, Math.min(EXIT_WAIT_MS.down, left()), delivered)
    if (!wasDown || !this.link.isDown) {
      const before = health.lastSuccessAt
      // What is left of the time goes to writing down that the collector is not worth waiting for.
      const isDone = await within(clock, left() - Math.min(200, limitMs / 5), delivered)
      if (!isDone && health.lastSuccessAt === before && this.link.isAwaiting) {
        this.link.fail({ error: 'the collector did not answer in time', fix: 'The next session sends what is left.' })
      }
      if (this.link.isDown) {
        health.gaveUpAt = clock.now()
        this.link.save()
      }
    }
    this.hasGivenUp = this.link.isDown
    await within(clock, left(), this.saving)
  }

  /** Sends what was recorded for other destinations to this one. Only the user can know that this is right. */
  async adopt(): Promise<number> {
    let moved = 0
    for (const { spool } of await otherSpools(this.setup.files, this.setup.dataFolder, this.spool)) {
      moved += await moveAll(spool, this.spool)
    }
    void this.sender.deliver(true)
    return moved
  }

  async resource(identity?: Identity): Promise<Record<string, string>> {
    const { instance, user } = identity ?? (await this.stamper.current(this.link.now()))
    return { ...(await this.setup.resource(user)), 'service.instance.id': instance }
  }

  private async deliverAll(deadline: number, wasDown: boolean): Promise<true> {
    const { clock, machine } = this.setup
    for (;;) {
      await this.sender.deliver()
      if (!this.outbox.isEmpty) await this.outbox.flush()
      else if (!this.link.isDown && this.sender.isBusy) continue
      else if (machine || wasDown || !this.link.isDown || !this.link.isTransient) return true
      else if (clock.now() + this.link.waitMs() < deadline) await sleep(clock, this.link.waitMs() + 2)
      else return true
      if (clock.now() > deadline) return true
    }
  }

  private async stamp(): Promise<{ time: number; resource: Record<string, string> }> {
    const { isClockKnown, isDown } = this.link
    if (!isClockKnown && !isDown) await within(this.setup.clock, STARTUP_WAIT_MS, this.sender.deliver())
    const { time, ...identity } = await this.stamper.next(this.link.now())
    return { time, resource: await this.resource(identity) }
  }

  /** The destination changed in a reload. What was measured before it still belongs to the old one. */
  private async spoolElsewhere({ open, sealed, spoolFolder }: Kept): Promise<void> {
    const rest = open.length > 0 ? [{ ...(await this.stamp()), measurements: open }] : []
    for (const batch of [...sealed, ...rest]) await new Spool(this.setup.files, spoolFolder).put(await toBatch(batch))
    this.outbox.add([])
  }

  private onDropped(reason: DropReason, batches: number): void {
    this.drops.count(reason, batches)
    if (!this.sender.isBusy) this.reportDrops()
    this.setup.notify(
      'dropped',
      `${plural(batches, 'batch', 'batches')} of metrics lost (${reason}). See /turnmeter status.`,
    )
  }

  private reportDrops(): void {
    this.record(this.drops.takeDue(this.setup.clock.now(), this.link.isDown))
  }

  private onBacklog(batches: number, ageMs: number): void {
    this.record([
      { metric: 'backlog', value: batches, attributes: {} },
      { metric: 'backlogAge', value: Math.round(ageMs / 1000), attributes: {} },
    ])
    // A gauge keeps only its last reading in a batch.
    if (batches > 0) void this.outbox.flush()
  }

  private onDiskFault(error: unknown): void {
    const message = messageOf(error)
    this.diskFault = /\bE[A-Z]{2,}\b/.exec(message)?.[0] ?? message.replace(/^.*: /s, '')
    this.setup.notify('disk', `Its data folder is failing (${this.diskFault}). See /turnmeter status.`)
  }

  private notice(): void {
    const { health } = this.link
    const now = this.setup.clock.now()
    if (health.skewMs) {
      this.setup.notify('clock', `This machine's clock is ${clockGap(health.skewMs)}. Exported times are corrected.`)
    }
    const failingMs = now - (health.failingSince ?? now)
    if (failingMs < NOTICE_AFTER_MS || isRecent(health.noticedAt, Math.min(failingMs, 24 * HOUR_MS), now)) return
    const { error, fix } = health.lastProblem ?? {}
    if (this.setup.notify('failing', `Nothing has been delivered for ${duration(failingMs)}: ${error}. ${fix}`)) {
      health.noticedAt = now
      this.link.save()
    }
  }
}
