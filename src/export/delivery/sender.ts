import { HOUR_MS } from '../../core/time.ts'
import { MAX_HELD_BATCHES, REQUEST_BYTES } from '../limits.ts'
import { type Clock, type Files, within } from '../ports.ts'
import { dropOldest, isMistypingOf, MAX_AGE_MS, moveAll, otherSpools, trimToSize } from '../spool/backlog.ts'
import { isRecent } from '../spool/health.ts'
import { HeldBatches } from '../spool/held-batches.ts'
import type { Batch, Spool, Spooled } from '../spool/spool.ts'
import { type CollectorClient, Unavailable } from './collector-client.ts'
import { deliverBatches, type Fate } from './deliver-batches.ts'
import type { DropReason } from './drops.ts'

/** Later than this on the collector's clock, a batch waits for its time. */
const FUTURE_MS = 3 * 60_000
/** A torn file this young may still be being written. */
const WRITING_MS = 60_000
/** A disk that takes longer has stalled, and delivery goes on from memory. */
const DISK_WAIT_MS = 2000
/** Fewer seconds than this is another session's batch on its way, not a backlog. */
const BACKLOG_AGE_MS = 60_000

/** Batches wait on disk to share a post, in which each takes a sixth of the bytes. Spend still shows within a minute. */
const POST_EVERY_MS = 40_000
/** With a disk that is slower than this, a batch that another session has delivered may be sent again. */
const GLANCE_MS = 100

/** How often a round also looks for what others have left. */
const SCAN_EVERY_MS = 60_000

export type SenderEvents = {
  dropped(reason: DropReason, batches: number): void
  backlog(batches: number, ageMs: number): void
  diskFault(error: unknown): void
  fault(error: unknown): void
  /** A round has ended, for better or worse. */
  idle(): void
  /** Whether a later session would find this one's spool, so that batches may wait there. */
  isSpoolLasting(): boolean
}

/** Delivers this session's batches and then whatever others left, one request at a time. */
export class Sender {
  readonly held: HeldBatches
  /** Delivered, but the disk would not let go of the file. */
  private readonly stuck = new Set<string>()
  /** The names of this session's batches that it has not seen arrive. */
  private readonly owed = new Set<string>()
  private round: Promise<void> | undefined
  private retry: { cancel(): void } | undefined
  private nextPost: { cancel(): void } | undefined
  private postedAt: number | undefined
  /** Young batches that are not this session's are another's to send, unless that one may have failed or died. */
  private takesYoung = true
  private scannedAt: number | undefined
  private trimBegunAt: number | undefined
  private hasLookedAround = false
  private onBatch: (() => void) | undefined

  constructor(
    private readonly files: Files,
    private readonly clock: Clock,
    private readonly dataFolder: string,
    private readonly spool: Spool,
    private readonly client: CollectorClient,
    private readonly events: SenderEvents,
  ) {
    this.held = new HeldBatches(spool, events.diskFault, () => events.dropped('disk', 1))
  }

  get isBusy(): boolean {
    return this.round !== undefined
  }

  get isDelivered(): boolean {
    return this.owed.size === 0
  }

  /** Resolves once the disk has taken the batch, or refused it. */
  async accept(batch: Batch): Promise<void> {
    if (this.owed.size < MAX_HELD_BATCHES) this.owed.add(batch.name)
    const written = this.held.add(batch)
    this.onBatch?.()
    const waitMs = this.mayWaitMs()
    if (waitMs > 0) this.nextPost ??= this.clock.after(waitMs, () => void this.deliver())
    else void this.deliver()
    const isWritten = await this.onDisk(written)
    if (this.client.isDown) this.letGo()
    else if (!isWritten && waitMs > 0) void this.deliver()
  }

  /** Resolves when there is nothing more to send, or no sense in trying yet. */
  deliver(isRescan = false): Promise<void> {
    if (isRescan) this.rescan()
    this.round ??= this.run()
      .catch(this.events.fault)
      .then((isClear) => {
        this.round = undefined
        this.events.idle()
        // A batch can arrive between the round's last look and here.
        return isClear && this.held.size > 0 ? this.deliver() : undefined
      })
    return this.round
  }

  private mayWaitMs(): number {
    const now = this.clock.now()
    const mayWait = !this.client.isDown && isRecent(this.postedAt, POST_EVERY_MS, now) && this.events.isSpoolLasting()
    return mayWait ? (this.postedAt as number) + POST_EVERY_MS - now : 0
  }

  private async run(): Promise<boolean> {
    this.retry?.cancel()
    try {
      if (this.nextPost) await this.endWait()
      await this.client.hearOthers()
      if (this.client.waitMs() > 0) throw new Unavailable()
      if (this.held.size === 0) await this.client.check(this.nextBatch())
      if (!isRecent(this.scannedAt, SCAN_EVERY_MS, this.clock.now())) this.scannedAt = undefined
      do {
        await this.sendHeld()
        if (this.scannedAt === undefined) await this.drain().catch((error) => this.unlessUnavailable(error))
      } while (this.held.size > 0 || this.scannedAt === undefined)
      return true
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error
      this.letGo()
      this.retry = this.clock.after(this.client.waitMs() + 1, () => void this.deliver())
      void this.trim().catch(this.events.diskFault)
      return false
    }
  }

  /** A session that started meanwhile has sent what it found in the spool. */
  private async endWait(): Promise<void> {
    this.nextPost?.cancel()
    this.nextPost = undefined
    const gone = await within(this.clock, GLANCE_MS, this.held.gone()).catch(() => undefined)
    for (const batch of gone ?? []) {
      this.owed.delete(batch.name)
      void this.held.release(batch)
    }
  }

  private nextBatch(): Promise<undefined> {
    return new Promise((resolve) => {
      this.onBatch = () => resolve(undefined)
    })
  }

  /** A spool that cannot be read must not stop this session's own batches. */
  private unlessUnavailable(error: unknown): void {
    if (error instanceof Unavailable) throw error
    this.events.diskFault(error)
  }

  private rescan(): void {
    this.scannedAt = undefined
    this.takesYoung = true
  }

  private letGo(): void {
    this.rescan()
    void this.held.leaveToSpool()
  }

  private async sendHeld(): Promise<void> {
    while (this.held.size > 0) {
      const group = firstRequest(this.held.batches, ({ json }) => json.length)
      const untimely = group.filter(({ time }) => !this.isDue(time))
      for (const batch of untimely) this.held.leave(batch)
      if (untimely.length > 0) continue
      this.postedAt = this.clock.now()
      await this.send(group)
    }
  }

  private send(batches: Batch[]): Promise<void> {
    return deliverBatches(this.client, batches, (sent, fate) => this.finish(sent, fate))
  }

  private isDue(time: number): boolean {
    const age = this.client.now() - time
    return age > -FUTURE_MS && age < MAX_AGE_MS
  }

  private async finish(batches: Batch[], fate: Fate): Promise<void> {
    // The reply can show that this machine's clock is wrong. A store refuses such points after the collector said yes.
    if (!batches.every(({ time }) => this.isDue(time))) return
    if (fate === 'kept') return void batches.map((batch) => this.held.leave(batch))
    if (fate === 'rejected') this.events.dropped('rejected', 1)
    const removals = batches.map(async (batch) => {
      this.owed.delete(batch.name)
      if (!(await this.held.release(batch))) return false
      return this.spool.remove(batch).catch((error) => {
        if (this.stuck.size < MAX_HELD_BATCHES) this.stuck.add(batch.name)
        this.events.diskFault(error)
      })
    })
    await this.onDisk(Promise.all(removals), DISK_WAIT_MS + 50 * batches.length)
  }

  private async onDisk<T>(work: Promise<T>, limitMs = DISK_WAIT_MS): Promise<T | undefined> {
    const result = await within(this.clock, limitMs, work)
    if (result === undefined) this.events.diskFault(new Error('the disk is not answering'))
    return result
  }

  private async drain(): Promise<void> {
    this.scannedAt = this.clock.now()
    await this.client.check()
    if (!this.hasLookedAround && this.client.isClockKnown) await this.onDisk(this.lookAround())
    const waiting: Spooled[] = []
    const youngFrom = this.takesYoung ? Infinity : this.client.now() - BACKLOG_AGE_MS
    this.takesYoung = false
    const isLeft = ({ name, time }: Spooled): boolean =>
      time < youngFrom && !this.held.has(name) && !this.stuck.has(name)
    const hours = this.spool.hours(this.client.now())
    for (let hour = await this.onDisk(hours.next()); hour && !hour.done; hour = await this.onDisk(hours.next())) {
      waiting.push(...hour.value.filter(isLeft))
    }
    const ageMs = this.client.now() - (waiting[0]?.time ?? Infinity)
    // One batch may be the last such report, left by a short run, and reporting it would never end.
    const isBacklog = ageMs > BACKLOG_AGE_MS && waiting.length > 1
    if (isBacklog) this.events.backlog(waiting.length, ageMs)
    while (waiting.length > 0) {
      const group = waiting.splice(0, firstRequest(waiting, ({ size }) => size).length)
      const loading = Promise.all(group.map((spooled) => this.load(spooled).catch(this.events.diskFault)))
      const batches = ((await this.onDisk(loading, DISK_WAIT_MS + 50 * group.length)) ?? []).filter((batch) => !!batch)
      if (batches.length > 0) await this.send(batches)
      // What this session does meanwhile must not wait behind days of backlog.
      await this.sendHeld()
    }
    if (isBacklog) this.events.backlog(0, 0)
  }

  private async load(spooled: Spooled): Promise<Batch | undefined> {
    const drop = async (reason: DropReason): Promise<undefined> => {
      if (await this.spool.remove(spooled)) this.events.dropped(reason, 1)
    }
    if (this.client.isClockKnown && Math.abs(this.client.now() - spooled.time) >= MAX_AGE_MS) return drop('expired')
    if (!this.isDue(spooled.time)) return undefined
    const batch = await this.spool.read(spooled)
    if (batch === 'torn' && !isRecent(spooled.mtimeMs - 1000, WRITING_MS, this.clock.now())) return drop('corrupt')
    return typeof batch === 'string' ? undefined : batch
  }

  /** Ages are judged only here and in `load`, after a collector has confirmed the time. */
  private async lookAround(): Promise<true> {
    this.hasLookedAround = true
    const now = this.client.now()
    for (const { spool, health } of await otherSpools(this.files, this.dataFolder, this.spool)) {
      if (isMistypingOf(this.client.health.url as string, health)) await moveAll(spool, this.spool)
      const expired = await dropOldest(spool, now, ({ time }) => now - time >= MAX_AGE_MS)
      if (expired > 0) this.events.dropped('expired', expired)
    }
    return true
  }

  private async trim(): Promise<void> {
    if ([this.client.health.trimmedAt, this.trimBegunAt].some((at) => isRecent(at, HOUR_MS, this.clock.now()))) return
    this.trimBegunAt = this.clock.now()
    const dropped = await trimToSize(this.spool, this.client.now())
    if (dropped > 0) this.events.dropped('spool_full', dropped)
    // Told to other sessions only now, since a short run can end before it is done.
    this.client.note({ trimmedAt: this.clock.now() })
  }
}

/** As many of the first items as fill one request, and always one. */
function firstRequest<T>(items: T[], bytesOf: (item: T) => number): T[] {
  let bytes = 0
  const over = items.findIndex((item) => {
    bytes += bytesOf(item)
    return bytes > REQUEST_BYTES
  })
  return items.slice(0, over < 0 ? undefined : Math.max(1, over))
}
