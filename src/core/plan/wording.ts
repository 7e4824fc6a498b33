// A plan's figures as the band, the pane and the command all write them.

import { duration } from '../format/numbers.ts'
import { printable } from '../format/text.ts'
import { HOUR_MS, MINUTE_MS } from '../time.ts'
import type { Outlook } from './forecast.ts'
import { kindOf } from './reading.ts'

export function windowLabel(kind: string): string {
  return printable(kindOf(kind).label)
}

/** "25m", "3h 20m" or "2d 4h". Seconds would claim more than is known. */
export function roughly(ms: number): string {
  const rounded = Math.max(1, Math.round(ms / MINUTE_MS)) * MINUTE_MS
  return rounded < HOUR_MS ? `${rounded / MINUTE_MS}m` : duration(rounded)
}

/** Points of a window that were worked out, and not read. */
export function estimated(points: number | undefined): string {
  if (points === undefined || points < 1e-6) return '-'
  return points < 0.05 ? '<0.1%' : `~${points.toFixed(1)}%`
}

/** "92%, full in ~25m, resets in 1h 12m". */
export function outlookText({ percent, fullAt, resetsAt }: Outlook, now: number): string {
  const parts = [fullAt && `full in ~${roughly(fullAt - now)}`, resetsAt && `resets in ${roughly(resetsAt - now)}`]
  return [`${percent}%`, ...parts.filter(Boolean)].join(', ')
}
