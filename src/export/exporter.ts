import type { PlanUse } from '../core/billing.ts'
import { type Measurement, UNATTENDED } from '../core/catalogue.ts'
import { duration, plural } from '../core/format/numbers.ts'
import { messageOf } from '../core/format/text.ts'
import type { Destination } from '../core/settings/destination.ts'
import { HOUR_MS } from '../core/time.ts'
import { type Identity, Installation, type LaneStep, type Machine } from './batch/installation.ts'
import { type Billed, Outbox, toBatch, type Unspooled } from './batch/outbox.ts'
import { TimestampAllocator } from './batch/timestamp-allocator.ts'
import { CollectorClient, clockGap } from './delivery/collector-client.ts'
import { type DropReason, Drops } from './delivery/drops.ts'
import { Exit } from './delivery/exit.ts'
import { NO_ANSWER } from './delivery/reply.ts'
import { Sender } from './delivery/sender.ts'
import { digest } from './digest.ts'
import { type Clock, type Post, type VersionedFiles, within } from './ports.ts'
import { moveAll, otherSpools, spoolFor } from './spool/backlog.ts'
import { type Health, isRecent, readHealth, writeHealth } from './spool/health.ts'
import { Spool, spoolsFolder } from './spool/spool.ts'

const NOTICE_AFTER_MS = 5 * 60_000
/** How long a batch's stamp waits for word on the collector's clock, or for the disk's hints. */
const STARTUP_WAIT_MS = 500

/** Only the last part of `spoolFolder` counts, since a slow data folder goes by another name until it is there. */
export type Kept = Unspooled & { spoolFolder: string }

export type ExporterSetup = {
  files: VersionedFiles
  post: Post
  clock: Clock
  dataFolder: string
  destination: Destination
  /** Absent in CI, where every run is an instance of its own. */
  machine: Machine | undefined
  isInteractive: boolean
  /** The resource, less the instance id. It is given the installation's anonymous user. */
  resource(anonymousUser: string, plan: PlanUse): Record<string, string>
  /** What the copy of the mod before a hot reload had not spooled. */
  kept: Kept | undefined
  /** Answers false once a newer copy of the mod has taken over. */
  keep(kept: Kept): Promise<boolean>
  tookLane?(step: LaneStep): void
  /** Tells the user, once per `topic`. Answers whether anyone was there to see it. */
  notify(topic: string, text: string): boolean
  fault(error: unknown): void
}

/** The way from a measurement to the collector: outbox, spool, sender. */
export class Exporter {
  readonly drops = new Drops()
  diskFault: string | undefined
  readonly client: CollectorClient
  readonly sender: Sender
  readonly exit: Exit
  private readonly timestamps: TimestampAllocator
  readonly outbox: Outbox
  /** Of the latest batch with a request in it. */
  private plan: PlanUse = 'none'
  private readonly earlierInstance: string | undefined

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
    this.client = new CollectorClient(setup.post, clock, setup.destination, health, {
      read: () => within(clock, STARTUP_WAIT_MS, readHealth(files, spool.folder)),
      write: () => writeHealth(files, spool.folder, health).catch(diskFault),
    })
    this.earlierInstance = health.instance
    this.timestamps = new TimestampAllocator(
      clock,
      machine && new Installation(files, clock, dataFolder, machine, setup.tookLane),
      diskFault,
    )
    this.sender = new Sender(files, clock, dataFolder, spool, this.client, {
      diskFault,
      fault: setup.fault,
      dropped: (reason, batches) => this.onDropped(reason, batches),
      backlog: (batches, ageMs) => this.onBacklog(batches, ageMs),
      idle: () => {
        this.reportDrops()
        this.notice()
      },
      isSpoolLasting: () => !this.mayBeThrownAway,
    })
    void this.sender.deliver()
    const isOwn = kept !== undefined && this.folderOf(kept) === spool.folder
    this.outbox = new Outbox(
      clock,
      {
        stamp: (plan) => this.stamp(plan),
        stampWaitMs: () => this.timestamps.waitMs(this.client.now()),
        keep: (unspooled) => setup.keep({ ...unspooled, spoolFolder: spool.folder }),
        spool: (batch) => this.sender.accept(batch),
        fault: setup.fault,
      },
      { open: isOwn ? [...kept.open] : [], sealed: isOwn ? [...kept.sealed] : [] },
    )
    this.exit = new Exit(clock, this.outbox, this.sender, this.client, () => this.mayBeLast)
    if (kept && !isOwn) this.spoolElsewhere(kept).catch(diskFault)
  }

  /** Whether the disk may end with this session: in CI, in a new home or in a new copy of one. */
  private get mayBeThrownAway(): boolean {
    const { identity } = this.timestamps
    const isCopy = identity !== undefined && (this.earlierInstance ?? identity.instance) !== identity.instance
    return !this.setup.machine || identity?.isNew === true || isCopy
  }

  /** Whether this is a headless run that no later session may follow. */
  get mayBeLast(): boolean {
    return !this.setup.isInteractive && this.mayBeThrownAway
  }

  /** For the log of such a run: why what it measured has not all arrived. */
  get lastWords(): string | undefined {
    const { client, outbox, sender } = this
    // After a signal, data can still be on its way, and the session's end delivers it.
    const isLeft = client.isDown ? !outbox.isEmpty || !sender.isDelivered : !sender.isBusy && !sender.isDelivered
    if (!this.mayBeLast || (!isLeft && this.drops.total.size === 0)) return undefined
    const { error, fix } = this.client.health.lastProblem ?? NO_ANSWER
    const later = this.client.isTransient ? 'Only a later session with this home folder can send it.' : fix
    return `This run's usage was not delivered: ${error}. ${later}`
  }

  record(measurements: Billed[]): void {
    if (measurements.length > 0) this.outbox.add(measurements)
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
    const { instance, user, isNew } = identity ?? (await this.timestamps.current(this.client.now()))
    const resource = this.setup.resource(isNew && !this.setup.isInteractive ? UNATTENDED : user, this.plan)
    // With one id under two names, a query could put the name to the anonymous use.
    return { ...resource, 'service.instance.id': await digest(32, instance, resource.user) }
  }

  private async stamp(plan: PlanUse | undefined): Promise<{ time: number; resource: Record<string, string> }> {
    const { isClockKnown, isDown } = this.client
    if (!isClockKnown && !isDown) await within(this.setup.clock, STARTUP_WAIT_MS, this.sender.deliver())
    const { time, ...identity } = await this.timestamps.next(this.client.now())
    this.plan = plan ?? this.plan
    const instance = this.timestamps.identity?.instance
    if (instance && instance !== this.client.health.instance) {
      // A note replaces the shared file, which may hold another session's `Retry-After` by now.
      await this.client.hearOthers()
      this.client.note({ instance })
    }
    return { time, resource: await this.resource(identity) }
  }

  private folderOf({ spoolFolder }: Kept): string {
    return `${spoolsFolder(this.setup.dataFolder)}/${spoolFolder.split('/').at(-1)}`
  }

  /** The destination changed in a reload. What was measured before it still belongs to the old one. */
  private async spoolElsewhere(kept: Kept): Promise<void> {
    const { open, sealed } = kept
    const spool = new Spool(this.setup.files, this.folderOf(kept))
    const rest = []
    for (const plan of new Set(open.map((measurement) => measurement.plan))) {
      rest.push({ ...(await this.stamp(plan)), measurements: open.filter((measurement) => measurement.plan === plan) })
    }
    for (const batch of [...sealed, ...rest]) await spool.put(await toBatch(batch))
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
    this.report(this.drops.takeDue(this.setup.clock.now(), this.client.isDown))
  }

  /** News of delivery itself goes at once: an exit may be waiting, and a gauge keeps one reading a batch. */
  private report(measurements: Measurement[]): void {
    if (measurements.length === 0) return
    this.outbox.add(measurements)
    void this.outbox.flush().then(() => this.sender.deliver())
  }

  private onBacklog(batches: number, ageMs: number): void {
    this.report([
      { metric: 'backlog', value: batches, attributes: {} },
      { metric: 'backlogAge', value: Math.round(ageMs / 1000), attributes: {} },
    ])
  }

  private onDiskFault(error: unknown): void {
    const message = messageOf(error)
    this.diskFault = /\bE[A-Z]{2,}\b/.exec(message)?.[0] ?? message.replace(/^.*: /s, '')
    this.setup.notify('disk', `Its data folder is failing (${this.diskFault}). See /turnmeter status.`)
  }

  private notice(): void {
    const { health } = this.client
    const now = this.setup.clock.now()
    if (health.skewMs) {
      this.setup.notify('clock', `This machine's clock is ${clockGap(health.skewMs)}. Exported times are corrected.`)
    }
    const failingMs = now - (health.failingSince ?? now)
    if (failingMs < NOTICE_AFTER_MS || isRecent(health.noticedAt, Math.min(failingMs, 24 * HOUR_MS), now)) return
    const { error, fix } = health.lastProblem ?? {}
    if (this.setup.notify('failing', `Nothing has been delivered for ${duration(failingMs)}: ${error}. ${fix}`)) {
      this.client.note({ noticedAt: now })
    }
  }
}
