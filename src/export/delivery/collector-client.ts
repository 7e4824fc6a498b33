import { plural } from '../../core/format/numbers.ts'
import { type Destination, shownUrl } from '../../core/settings/destination.ts'
import { HOUR_MS } from '../limits.ts'
import type { Clock, Post } from '../ports.ts'
import { type Health, isRecent } from '../spool/health.ts'
import type { Batch } from '../spool/spool.ts'
import { exportTo, type Outcome, type Problem } from './transport.ts'

const FIRST_BACKOFF_MS = 1000
const MAX_BACKOFF_MS = 60_000
/** A `Date` header has whole seconds and arrives late, so smaller differences are noise. */
const SKEW_TOLERANCE_MS = 60_000
/** Prometheus takes points up to ten minutes ahead, so a clock checked this lately cannot have passed that unseen. */
const SKEW_LIFE_MS = 5 * 60_000
const SAVE_EVERY_MS = 60_000

export function clockGap(skewMs: number): string {
  const minutes = plural(Math.round(Math.abs(skewMs) / 60_000), 'minute')
  return `${minutes} ${skewMs > 0 ? 'behind' : 'ahead of'} the collector's`
}

/** Thrown to end a round of delivery: nothing more can be sent for now. */
export class Unavailable extends Error {}

/** The conversation with one collector: whether it is up, when to try again, and what its clock says. */
export class CollectorClient {
  /** Whether waiting can cure the last failure. */
  isTransient = false
  /** Whether a request is waiting for its reply. */
  isAwaiting = false
  /** Resolves once `health` is on the disk. */
  saved: Promise<void> = Promise.resolve()
  private unsaved = 0
  private failures = 0
  private backoffUntil = 0
  private savedAt: number | undefined

  constructor(
    private readonly post: Post,
    private readonly clock: Clock,
    private readonly destination: Destination,
    readonly health: Health,
    private readonly write: () => Promise<void>,
  ) {
    health.url = shownUrl(destination.url)
    this.savedAt = health.lastSuccessAt
  }

  get isDown(): boolean {
    return this.health.failingSince !== undefined
  }

  get isSaving(): boolean {
    return this.unsaved > 0
  }

  get isClockKnown(): boolean {
    return isRecent(this.health.skewAt, SKEW_LIFE_MS, this.clock.now())
  }

  /** The time on the collector's clock, as far as it is known. */
  now(): number {
    return this.clock.now() + (this.health.skewMs ?? 0)
  }

  /** How long until the next attempt is due. */
  waitMs(): number {
    const now = this.clock.now()
    const asked = (this.health.retryAt ?? 0) - now
    return Math.max(0, Math.min(this.backoffUntil - now, MAX_BACKOFF_MS), asked > HOUR_MS ? 0 : asked)
  }

  /** The store refuses points from the future after the collector has said yes, so no data goes before this. */
  async checkClock(): Promise<void> {
    if (!this.isDown && this.isClockKnown) return
    const outcome = await this.exchange([])
    // Some receivers refuse an empty request, and their refusal is dated too.
    if (outcome.kind === 'accepted') this.succeed()
    else if (outcome.kind !== 'refused') throw this.unavailable(outcome)
  }

  /** Calls `done` for each run of batches that needs no further sending, with how many of them were lost. */
  async send(batches: Batch[], done: (batches: Batch[], lost: number) => Promise<void>): Promise<void> {
    const outcome = await this.exchange(batches)
    if (outcome.kind === 'accepted') {
      this.succeed()
      return done(batches, outcome.rejectedPoints > 0 ? 1 : 0)
    }
    // A wrong address can answer 400 as well. Data is at fault only where something else is taken.
    if (outcome.kind !== 'refused' || (await this.exchange([])).kind !== 'accepted') throw this.unavailable(outcome)
    if (batches.length === 1) {
      this.note({ lastProblem: { ...outcome.problem, at: this.clock.now() } })
      return done(batches, 1)
    }
    const half = Math.ceil(batches.length / 2)
    await this.send(batches.slice(0, half), done)
    await this.send(batches.slice(half), done)
  }

  fail(problem: Problem): void {
    const at = this.clock.now()
    this.note({ failingSince: this.health.failingSince ?? at, lastProblem: { ...problem, at } })
  }

  /** Changes `health`, for other sessions too. */
  note(news: Health): void {
    Object.assign(this.health, news)
    // A write that has not begun yet will carry this as well.
    if (this.unsaved > 1) return
    this.unsaved++
    this.saved = this.saved.then(this.write).finally(() => this.unsaved--)
  }

  private async exchange(batches: Batch[]): Promise<Outcome> {
    const entries = batches.map((batch) => batch.json)
    this.isAwaiting = true
    const outcome = await exportTo(this.post, this.destination, entries, this.clock.now())
    this.isAwaiting = false
    const now = this.clock.now()
    if (outcome.date !== undefined) {
      const skew = outcome.date + 500 - now
      const known = this.health.skewMs ?? 0
      if (Math.abs(skew - known) > SKEW_TOLERANCE_MS) {
        this.health.skewMs = Math.abs(skew) > SKEW_TOLERANCE_MS ? skew : 0
        this.savedAt = undefined
      }
    }
    if (outcome.kind === 'accepted') this.health.skewAt = now
    return outcome
  }

  private succeed(): void {
    const now = this.clock.now()
    const isNews = this.isDown || !isRecent(this.savedAt, SAVE_EVERY_MS, now)
    Object.assign(this.health, { lastSuccessAt: now, failingSince: undefined, retryAt: undefined })
    this.failures = 0
    this.backoffUntil = 0
    if (!isNews) return
    this.savedAt = now
    this.note({})
  }

  private unavailable(outcome: Exclude<Outcome, { kind: 'accepted' }>): Unavailable {
    const now = this.clock.now()
    const ceiling = Math.min(FIRST_BACKOFF_MS * 2 ** this.failures++, MAX_BACKOFF_MS)
    this.backoffUntil = now + ceiling * (0.5 + Math.random() / 2)
    this.isTransient = outcome.kind === 'retryable'
    const asked = outcome.kind === 'retryable' ? outcome.retryAfterMs : undefined
    this.health.retryAt = asked === undefined ? undefined : now + Math.min(asked, HOUR_MS)
    this.fail(outcome.problem)
    return new Unavailable()
  }
}
