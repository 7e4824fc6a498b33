// A plan's windows as the history has them, and which requests were made in each.

import { isOpen, KINDS, kindOf } from '../../core/plan/reading.ts'
import { addReading, type PlanWindow } from '../../core/plan/window.ts'
import { DAY_MS, WEEK_MS } from '../../core/time.ts'
import { AutoMap } from '../auto-map.ts'
import type { Filter } from '../history/filter.ts'
import type { History } from '../history/history.ts'
import type { Priced } from '../history/sums.ts'

/** A gateway's spend limit does not say how long it is. */
const LONGEST_MS = 31 * DAY_MS

type Sighting = { from: number; window: PlanWindow }

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

export function startOf({ opensAt, steps }: PlanWindow): number {
  return Math.min(opensAt ?? Infinity, steps[0].sentAt)
}

export function endOf({ resetsAt, readAt }: PlanWindow): number {
  return resetsAt ?? readAt + WEEK_MS
}

export class PastWindows {
  /** Those that touch the period, shortest kind first and then oldest first. */
  readonly windows: PlanWindow[]
  /** By session and kind, each window that the session went on to read. */
  private readonly sightings = new AutoMap((_: string) => new AutoMap<string, Sighting[]>(() => []))

  constructor(history: History, { since, until }: Filter) {
    const around = (ms: number) => history.readings({ since: since - ms, until: until + ms })
    const near = around(WEEK_MS + DAY_MS)
    const readings = near.every(({ kind }) => kindOf(kind).lengthMs) ? near : around(LONGEST_MS)
    readings.sort(
      (a, b) => a.at - b.at || a.percent - b.percent || a.sentAt - b.sentAt || compareText(a.session, b.session),
    )
    const byKind = new AutoMap<string, PlanWindow[]>(() => [])
    for (const reading of readings) {
      const window = addReading(byKind.of(reading.kind), reading)
      const seen = this.sightings.of(reading.session).of(reading.kind)
      if (seen.at(-1)?.window !== window) seen.push({ from: reading.sentAt, window })
    }
    const kinds = new Set([...KINDS.keys(), ...[...byKind.keys()].sort()])
    this.windows = [...kinds]
      .flatMap((kind) => byKind.of(kind))
      .filter((window) => startOf(window) < until && endOf(window) > since)
  }

  /** Of each kind, the one that its session had last read. That keeps apart two accounts on one machine. */
  windowsOf({ loop, sentAt, at }: Priced): PlanWindow[] {
    const found: PlanWindow[] = []
    for (const seen of this.sightings.get(loop.session)?.values() ?? []) {
      const window = seen.findLast(({ from }) => from <= at)?.window
      if (window && isOpen(window, sentAt)) found.push(window)
    }
    return found
  }
}
