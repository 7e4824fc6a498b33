import { type Clock, within } from '../ports.ts'
import { type Identity, type Installation, LANES } from './installation.ts'

/** A lane comes round again after `LANES` claims, so a long session must not keep its own. */
const LANE_LIFE_MS = 60_000
/** Only a clock that was set back puts the last stamp this far ahead. */
const MAX_LEAD_SECONDS = 30
const CLAIM_WAIT_MS = 700

type Claim = Identity & { lane: number; at: number; lastSecond: number }

export type Stamp = Identity & { time: number }

/**
 * Gives each batch a millisecond that no other batch of its instance has: `second * 1000 + lane`.
 * The store then keeps every batch, and a batch that is sent twice only once.
 */
export class TimestampAllocator {
  /** The installation's, once its files have been read. */
  identity: Identity | undefined
  private claim: Claim | undefined
  private claiming: Promise<Claim> | undefined
  private ownClaim: Claim | undefined

  /** Without an installation, as in CI, the session is an instance of its own. */
  constructor(
    private readonly clock: Clock,
    private readonly installation: Installation | undefined,
    private readonly onDiskFault: (error: unknown) => void,
  ) {
    this.claiming = this.take()
  }

  /** How long after `now` a batch can be stamped without running ahead of the clock. */
  waitMs(now: number): number {
    return this.claim ? (this.claim.lastSecond + 1) * 1000 - now : 0
  }

  /** `now` is on the collector's clock. */
  async next(now: number): Promise<Stamp> {
    const claim = await this.current(now)
    claim.lastSecond = Math.max(claim.lastSecond + 1, Math.floor(now / 1000))
    return {
      instance: claim.instance,
      user: claim.user,
      isNew: claim.isNew,
      time: claim.lastSecond * 1000 + claim.lane,
    }
  }

  async current(now: number): Promise<Claim> {
    const second = Math.floor(now / 1000)
    if (!this.claim || !this.isGood(this.claim, second)) {
      this.claiming ??= this.take()
      let claim = await within(this.clock, CLAIM_WAIT_MS, this.claiming)
      // The claim made at start-up has gone stale if the session sat idle.
      if (claim && !this.isGood(claim, second)) claim = await within(this.clock, CLAIM_WAIT_MS, this.take())
      this.claim = claim ?? this.own()
      this.claiming = undefined
    }
    return this.claim
  }

  private isGood(claim: Claim, second: number): boolean {
    return Math.abs(this.clock.now() - claim.at) < LANE_LIFE_MS && claim.lastSecond < second + MAX_LEAD_SECONDS
  }

  private async take(): Promise<Claim> {
    if (!this.installation) return this.own()
    try {
      const identified = (async () => (this.identity ??= await this.installation?.identity()))()
      const [identity, lane] = await Promise.all([identified, this.installation.nextLane()])
      return { ...(identity as Identity), lane, at: this.clock.now(), lastSecond: 0 }
    } catch (error) {
      this.onDiskFault(error)
      return this.own()
    }
  }

  /** An instance that nobody shares needs no counter. It costs new series, but no data. */
  private own(): Claim {
    this.ownClaim = {
      instance: this.ownClaim?.instance ?? crypto.randomUUID().replaceAll('-', ''),
      user: this.identity?.user ?? 'unknown',
      isNew: this.identity?.isNew ?? false,
      lane: ((this.ownClaim?.lane ?? -1) + 1) % LANES,
      at: this.clock.now(),
      lastSecond: 0,
    }
    return this.ownClaim
  }
}
