// Puts readings together into windows, each of which only rises.
import { MINUTE_MS } from '../time.ts'
import { isSameWindow, kindOf, type PlanReading } from './reading.ts'

/** A reading that was higher than any before it. */
export type Step = Pick<PlanReading, 'percent' | 'sentAt' | 'at'> & { isAfterIdle: boolean }

/** One window up to its reset. It is plain data, so that the mod can keep it over a hot reload. */
export type PlanWindow = {
  kind: string
  /** When it stood at 0%, where that is known. */
  opensAt: number | undefined
  resetsAt: number | undefined
  /** The time of its latest reading. */
  readAt: number
  steps: [Step, ...Step[]]
}

/** How long a request's use may take to show in the readings. */
export const LATE_MS = MINUTE_MS
/** With no reading for this long, the machine was idle. */
const IDLE_MS = 5 * MINUTE_MS

export function lastStep({ steps }: PlanWindow): Step {
  return steps.at(-1) as Step
}

export function findWindow(windows: readonly PlanWindow[], reading: PlanReading): PlanWindow | undefined {
  return windows.findLast((window) => isSameWindow(window, reading))
}

/** Adds a reading, in the order of `at`, and answers its window. */
export function addReading(windows: PlanWindow[], reading: PlanReading): PlanWindow {
  const { kind, resetsAt, percent, sentAt, at } = reading
  const known = findWindow(windows, reading)
  if (known) {
    const peak = lastStep(known)
    // A lower reading is usually an old one that a slow response brought. One that was asked for well after the peak
    // is a real fall, as when the plan is upgraded or its limits are reset early, and starts a window of its own.
    if (percent >= peak.percent - 1 || sentAt <= peak.at + LATE_MS) {
      const isAfterIdle = sentAt - known.readAt > IDLE_MS
      if (percent > peak.percent) known.steps.push({ percent, sentAt, at, isAfterIdle })
      known.readAt = Math.max(known.readAt, at)
      return known
    }
    known.resetsAt = sentAt
  }
  const { lengthMs } = kindOf(kind)
  const opensAt = !known && resetsAt && lengthMs ? resetsAt - lengthMs : undefined
  const steps: PlanWindow['steps'] = [{ percent, sentAt, at, isAfterIdle: false }]
  const window = { kind, opensAt, resetsAt, readAt: at, steps }
  windows.push(window)
  return window
}
