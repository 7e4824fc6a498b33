import type { Outbox } from '../batch/outbox.ts'
import { type Clock, sleep, within } from '../ports.ts'
import { isRecent } from '../spool/health.ts'
import type { CollectorClient } from './collector-client.ts'
import { NO_ANSWER } from './reply.ts'
import type { Sender } from './sender.ts'

/** How long an exit waits for the collector. A run that may be its machine's last has nobody to leave data to. */
export const EXIT_WAIT_MS = { usual: 5000, longest: 20_000, down: 50 }
/** The least time that a collector gets for one reply, before an exit takes it to have hung. */
const LEAST_REPLY_WAIT_MS = 800
/** A collector that is down gets a wait again this often, in case it is back but slow. */
const SECOND_CHANCE_MS = 30 * 60_000
/** The same, after a wait too short to tell a slow collector from one that hangs. */
const FIRST_CHANCE_MS = 60_000
/** Kept back from a wait, to write down that the collector is not worth the next one. */
const NOTE_MS = 200

/** Decides how long the end of a session waits for delivery. */
export class Exit {
  private hasGivenUp = false
  private hasWaited = false
  private due: Promise<void> | undefined

  constructor(
    private readonly clock: Clock,
    private readonly outbox: Outbox,
    private readonly sender: Sender,
    private readonly client: CollectorClient,
    private readonly mayBeLast: () => boolean,
  ) {}

  /**
   * Any turn of a headless run may be its last, and its end allows little time. That is enough for a quick collector on
   * a machine in use, so there only the first turn, which is most runs' only one, delivers at once.
   */
  get isWantedAfterTurn(): boolean {
    return !this.hasWaited || this.mayBeLast() || this.client.isDown || this.replyWaitMs() > LEAST_REPLY_WAIT_MS
  }

  /** Turns that come faster than batches can share one wait. */
  afterTurn(): Promise<void> {
    this.hasWaited = true
    const finish = (): Promise<void> => this.finish(EXIT_WAIT_MS.longest)
    const earlyMs = this.outbox.hurryWaitMs()
    if (earlyMs === 0) return finish()
    this.due ??= sleep(this.clock, earlyMs).then(() => {
      this.due = undefined
      return finish()
    })
    return this.due
  }

  /** Gets everything to the disk, and to the collector if that is worth the wait, in no more than `limitMs`. */
  async finish(limitMs: number): Promise<void> {
    const { clock, client } = this
    const { lastSuccessAt, gaveUpAt, mayBeSlow } = client.health
    const begunAt = clock.now()
    const wasDown = client.isDown && isRecent(gaveUpAt, mayBeSlow ? FIRST_CHANCE_MS : SECOND_CHANCE_MS, begunAt)
    const sealMs = Math.min(limitMs, EXIT_WAIT_MS.usual)
    if (!this.outbox.isEmpty || this.outbox.isSealing) await within(clock, sealMs, this.outbox.flush())
    const isIdle = !this.sender.isBusy && this.sender.held.size === 0 && !this.outbox.isSealing
    if (isIdle && !client.isDown && !client.isSaving) return

    const replyWaitMs = this.replyWaitMs()
    const waitMs = Math.min(limitMs, Math.max(EXIT_WAIT_MS.usual, replyWaitMs + NOTE_MS))
    const left = (): number => begunAt + waitMs - clock.now()
    const delivered = this.deliver(begunAt + waitMs, this.mayBeLast() && !wasDown)
    if (wasDown && !this.hasGivenUp) await within(clock, Math.min(EXIT_WAIT_MS.down, left()), delivered)
    if (!wasDown || !client.isDown) {
      const isDone = await this.whileAnswering(delivered, begunAt + waitMs - NOTE_MS, replyWaitMs)
      const silentMs = clock.now() - (client.awaitingSince ?? Infinity)
      const isUnanswered = !isDone && silentMs >= (client.health.lastSuccessAt === lastSuccessAt ? 0 : replyWaitMs)
      if (isUnanswered) client.fail(NO_ANSWER)
      if (client.isDown) {
        const mayBeSlow = isUnanswered && Math.min(waitMs, replyWaitMs) < client.timeoutMs
        client.note({ gaveUpAt: clock.now(), mayBeSlow })
      }
    }
    this.hasGivenUp = client.isDown
    if (client.isSaving) await within(clock, left(), client.saved)
  }

  /** How long one reply is waited for. A collector that is known to be slow, or may be, gets the time that it needs. */
  private replyWaitMs(): number {
    const { isDown, health, timeoutMs } = this.client
    if (this.mayBeLast()) return EXIT_WAIT_MS.longest
    if (isDown && health.mayBeSlow) return timeoutMs + NOTE_MS
    if (health.replyMs === undefined) return EXIT_WAIT_MS.usual - NOTE_MS
    return Math.max(LEAST_REPLY_WAIT_MS, 2 * health.replyMs + NOTE_MS)
  }

  /** Answers whether `work` ended before the deadline, and before any request had gone `replyWaitMs` with no reply. */
  private async whileAnswering(work: Promise<true>, deadline: number, replyWaitMs: number): Promise<boolean> {
    const { clock, client } = this
    for (;;) {
      const leftMs = Math.min(deadline, (client.awaitingSince ?? clock.now()) + replyWaitMs) - clock.now()
      if (await within(clock, leftMs, work)) return true
      if (leftMs <= 0) return false
    }
  }

  private async deliver(deadline: number, isRetried: boolean): Promise<true> {
    const { clock, client } = this
    // Delivery can end with a report of itself, which is one more batch.
    for (await this.sender.deliver(); this.outbox.isSealing; await this.sender.deliver()) await this.outbox.written()
    while (isRetried && client.isDown && client.isTransient && clock.now() + client.waitMs() < deadline) {
      await sleep(clock, client.waitMs() + 2)
      await this.sender.deliver()
    }
    return true
  }
}
