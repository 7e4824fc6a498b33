import type { Measurement } from '../../core/catalogue.ts'
import { isRecent } from '../spool/health.ts'

export type DropReason = 'expired' | 'spool_full' | 'corrupt' | 'rejected' | 'disk'

/** A collector that refuses all data refuses the count of that too, which must not become a loop. */
const REJECTED_QUIET_MS = 10 * 60_000

/** Counts lost batches, and holds a count back while reporting it would only lose another. */
export class Drops {
  readonly total = new Map<DropReason, number>()
  private readonly unreported = new Map<DropReason, number>()
  private rejectedAt: number | undefined

  count(reason: DropReason, batches: number): void {
    for (const counts of [this.total, this.unreported]) counts.set(reason, (counts.get(reason) ?? 0) + batches)
  }

  /** With the disk failing and the collector down, a report would push a real batch out of memory. */
  takeDue(now: number, isCollectorDown: boolean): Measurement[] {
    const due = [...this.unreported].filter(([reason]) =>
      reason === 'rejected'
        ? !isRecent(this.rejectedAt, REJECTED_QUIET_MS, now)
        : reason !== 'disk' || !isCollectorDown,
    )
    return due.map(([reason, value]) => {
      this.unreported.delete(reason)
      if (reason === 'rejected') this.rejectedAt = now
      return { metric: 'dropped', value, attributes: { reason } }
    })
  }
}
