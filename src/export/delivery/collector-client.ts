import { plural } from '../../core/format/numbers.ts'
import { type Destination, shownUrl } from '../../core/settings/destination.ts'
import { HOUR_MS } from '../../core/time.ts'
import type { Clock, Post } from '../ports.ts'
import { type Health, isRecent } from '../spool/health.ts'
import type { Failure, Outcome, Problem } from './reply.ts'
import { exportTo } from './transport.ts'

const FIRST_BACKOFF_MS = 1000
const MAX_BACKOFF_MS = 60_000
/** A `Date` header has whole seconds and arrives late, so smaller differences are noise. */
const SKEW_TOLERANCE_MS = 60_000
/** Prometheus takes points up to ten minutes ahead, so a clock checked this lately cannot have passed that unseen. */
const SKEW_LIFE_MS = 5 * 60_000
const SAVE_EVERY_MS = 60_000
const GZIP_REST_MS = 24 * HOUR_MS

/** The file through which sessions share their `Health`. */
export type HealthFile = { read(): Promise<Health | undefined>; write(): Promise<void> }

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
  /** Resolves once `health` is on the disk. */
  saved: Promise<void> = Promise.resolve()
  /** Since when a reply has been due, and none has come. */
  awaitingSince: number | undefined
  private awaited = 0
  private probe: Promise<Outcome> | undefined
  private readAt: number
  private unsaved = 0
  private failures = 0
  private backoffUntil = 0
  private savedAt: number | undefined

  constructor(
    private readonly post: Post,
    private readonly clock: Clock,
    private readonly destination: Destination,
    readonly health: Health,
    private readonly file: HealthFile,
  ) {
    health.url = shownUrl(destination.url)
    this.savedAt = health.lastSuccessAt
    this.readAt = clock.now()
  }

  get isDown(): boolean {
    return this.health.failingSince !== undefined
  }

  get timeoutMs(): number {
    return this.destination.timeoutMs
  }

  get usesGzip(): boolean {
    return this.destination.gzip && !isRecent(this.health.gzipRefusedAt, GZIP_REST_MS, this.clock.now())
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

  /** Takes up a `Retry-After` that another session has been told. */
  async hearOthers(): Promise<void> {
    if (isRecent(this.readAt, FIRST_BACKOFF_MS, this.clock.now())) return
    this.readAt = this.clock.now()
    const { retryAt = 0, failingSince, lastProblem } = (await this.file.read()) ?? {}
    if (retryAt > Math.max(this.clock.now(), this.health.retryAt ?? 0)) {
      Object.assign(this.health, { retryAt, failingSince, lastProblem })
    }
  }

  /**
   * Asks with an empty export whether the collector is there and what its clock says, unless that is known.
   * The answer is not waited for past `sooner`: a slow collector must not cost a short run two replies.
   */
  async check(sooner?: Promise<undefined>): Promise<void> {
    if (!this.isDown && this.isClockKnown) return
    this.probe ??= this.exchange([]).finally(() => {
      this.probe = undefined
    })
    const outcome = await Promise.race([this.probe, sooner ?? this.probe])
    // Some receivers refuse an empty request.
    if (outcome && outcome.kind !== 'refused') this.settle(outcome)
  }

  /** One request. Its outcome changes what is known of the clock, and nothing else until it is settled. */
  async exchange(entries: string[], gzip = this.usesGzip): Promise<Outcome> {
    const sentAt = this.clock.now()
    this.awaited++
    this.awaitingSince ??= sentAt
    const outcome = await exportTo(this.post, { ...this.destination, gzip }, entries, sentAt)
    this.awaitingSince = --this.awaited > 0 ? this.clock.now() : undefined
    if (outcome.kind === 'accepted') this.learnFrom(sentAt, outcome.date)
    return outcome
  }

  /** Takes an outcome as the collector's state, and throws `Unavailable` if it is a failure. */
  settle(outcome: Outcome): void {
    if (outcome.kind !== 'accepted') throw this.unavailable(outcome)
    this.succeed()
  }

  stopGzip(): void {
    this.note({ gzipRefusedAt: this.clock.now() })
  }

  noteProblem(problem: Problem): void {
    this.note({ lastProblem: { ...problem, at: this.clock.now() } })
  }

  fail(problem: Problem): void {
    this.health.failingSince ??= this.clock.now()
    this.noteProblem(problem)
  }

  /** Changes `health`, for other sessions too. */
  note(news: Health): void {
    Object.assign(this.health, news)
    // A write that has not begun yet will carry this as well.
    if (this.unsaved > 1) return
    this.unsaved++
    this.saved = this.saved.then(this.file.write).finally(() => this.unsaved--)
  }

  private learnFrom(sentAt: number, date: number | undefined): void {
    const { health } = this
    const now = this.clock.now()
    const skew = date === undefined ? (health.skewMs ?? 0) : date + 500 - now
    if (Math.abs(skew - (health.skewMs ?? 0)) > SKEW_TOLERANCE_MS) {
      health.skewMs = Math.abs(skew) > SKEW_TOLERANCE_MS ? skew : 0
      this.savedAt = undefined
    }
    if (now - sentAt > (health.replyMs ?? 0) + 1000) this.savedAt = undefined
    Object.assign(health, { skewAt: now, replyMs: now - sentAt })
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

  private unavailable(outcome: Failure): Unavailable {
    const now = this.clock.now()
    const ceiling = Math.min(FIRST_BACKOFF_MS * 2 ** this.failures++, MAX_BACKOFF_MS)
    this.backoffUntil = now + ceiling * (0.5 + Math.random() / 2)
    this.isTransient = outcome.kind !== 'misconfigured'
    const asked = outcome.kind === 'retryable' ? outcome.retryAfterMs : undefined
    if (asked !== undefined) this.health.retryAt = now + Math.min(asked, HOUR_MS)
    this.fail(outcome.problem)
    return new Unavailable()
  }
}
