import { type Outlook, outlookOf } from '../../../core/plan/forecast.ts'
import type { Charge } from '../../../core/plan/rate.ts'
import { countsAgainst, isOpen, levelsOf, type RateLimits } from '../../../core/plan/reading.ts'
import { splitWindow } from '../../../core/plan/split.ts'
import { addReading, findWindow, lastStep, type PlanWindow } from '../../../core/plan/window.ts'
import type { Entry } from '../../meter/entry.ts'

/** A window as this process has read it, with its own requests. It is plain data, so that it can outlive a hot reload. */
export type OwnWindow = PlanWindow & { charges?: Array<Charge & { session: string }> }

export function followPlan(windows: OwnWindow[], entry: Entry): void {
  const { at, sentAt, loop, limits = [] } = entry
  for (const level of limits) addReading(windows, { ...level, sentAt, at })
  windows.splice(0, Infinity, ...windows.filter((window) => isOpen(window, at)))
  // After a change of account, the windows of both are open.
  const latest = new Map(windows.toSorted((a, b) => a.readAt - b.readAt).map((window) => [window.kind, window]))
  for (const window of latest.values()) {
    if (!countsAgainst(window.kind, entry)) continue
    window.charges ??= []
    const [last, step] = [window.charges.at(-1), lastStep(window)]
    const usd = entry.usd ?? entry.hostUsd ?? 0
    // The requests between two rises are kept as one, so that a long session stays small.
    if (last?.session === loop.session && last.at > step.at) Object.assign(last, { at, usd: last.usd + usd })
    else window.charges.push({ at: Math.max(at, last?.at ?? 0), usd, session: loop.session })
  }
}

/** The windows that Claude Code reports. It can be ahead of the records, as while a response streams. */
export function reportedWindows(windows: readonly OwnWindow[], limits: RateLimits, now: number): OwnWindow[] {
  return levelsOf(limits, now).map((level) => {
    const reading = { ...level, sentAt: now, at: now }
    const known = findWindow(windows, reading)
    if (known && lastStep(known).percent >= level.percent) return known
    return addReading(known ? [{ ...known, steps: [...known.steps] }] : [], reading)
  })
}

/** `own` is the points of the window that the session is taken to have used. */
export type OwnOutlook = Outlook & { own: number }

export function ownOutlook(window: OwnWindow, session: string, now: number): OwnOutlook {
  const { charges = [] } = window
  const shares = splitWindow(window, charges).shares.filter((_, index) => charges[index]?.session === session)
  return { ...outlookOf(window, now), own: shares.reduce((sum, share) => sum + share, 0) }
}
