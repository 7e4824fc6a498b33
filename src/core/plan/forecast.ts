import { HOUR_MS } from '../time.ts'
import { isOpen, kindOf, type Level } from './reading.ts'
import { lastStep, type PlanWindow } from './window.ts'

/** `fullAt` is absent if the pace is not known, if the reset comes first, or if the window is full already. */
export type Outlook = Level & { percentPerHour: number | undefined; fullAt: number | undefined }

/** A window that fills later than this does not stop today's work. */
const SOON_MS = 5 * HOUR_MS

/**
 * Points an hour, up to `now`, so that it falls while nothing is used. 40% twenty minutes ago and 50% now is 30 an hour.
 * Until the readings span long enough, the average since the window opened stands in.
 */
function paceOf(window: PlanWindow, now: number): number | undefined {
  const { recentMs, leastMs } = kindOf(window.kind)
  const opening = window.opensAt === undefined ? [] : [{ at: window.opensAt, percent: 0 }]
  const [first, second] = [...opening, ...window.steps].filter(({ at }) => at >= now - recentMs)
  const base = first && now - first.at >= leastMs ? first : opening[0]
  if (!second || !base) return undefined
  return ((lastStep(window).percent - base.percent) * HOUR_MS) / Math.max(leastMs, now - base.at)
}

export function outlookOf(window: PlanWindow, now: number): Outlook {
  const { kind, resetsAt } = window
  const { percent } = lastStep(window)
  const percentPerHour = isOpen(window, now) ? paceOf(window, now) : undefined
  const fullAt = percentPerHour && percent < 100 ? now + ((100 - percent) / percentPerHour) * HOUR_MS : Infinity
  return { kind, percent, resetsAt, percentPerHour, fullAt: isOpen(window, fullAt) ? fullAt : undefined }
}

/**
 * The one that is in the person's way. Of full windows, it is the last to reset, since work waits for that. Otherwise it
 * is the first to fill within a few hours, and failing that the fullest.
 */
export function tightest(outlooks: readonly Outlook[], now: number): Outlook | undefined {
  const blockedUntil = ({ percent, resetsAt = 1 }: Outlook): number => (percent >= 100 ? resetsAt : 0)
  const fillsIn = ({ fullAt = Infinity }: Outlook): number => Math.min(fullAt - now, SOON_MS)
  return outlooks.toSorted(
    (a, b) => blockedUntil(b) - blockedUntil(a) || fillsIn(a) - fillsIn(b) || b.percent - a.percent,
  )[0]
}
