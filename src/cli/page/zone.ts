// The command's time zone as data, since the viewer's may be another, and a browser may not know the zone's name.
import { parseDay, startOfDay } from '../report/calendar.ts'

/** From each time on, the clocks are this far ahead of UTC. Oldest first. */
export type Offsets = Array<{ from: number; aheadMs: number }>

const aheadAt = (at: number): number => Math.round(new Date(at).getTimezoneOffset() * -60_000)

/** The first millisecond that has the offset of `last`. */
function changeBetween(first: number, last: number): number {
  if (last - first <= 1) return last
  const middle = Math.floor((first + last) / 2)
  return aheadAt(middle) === aheadAt(last) ? changeBetween(first, middle) : changeBetween(middle, last)
}

/** The process's own offsets, right for any time in these days. */
export function offsetsOn(days: Iterable<string>): Offsets {
  const offsets: Offsets = []
  for (const first of [...days].flatMap((day) => parseDay(day) ?? []).sort((a, b) => a - b)) {
    const last = startOfDay(first, 1) - 1
    if (offsets.at(-1)?.aheadMs !== aheadAt(first)) offsets.push({ from: first, aheadMs: aheadAt(first) })
    if (aheadAt(last) !== aheadAt(first)) offsets.push({ from: changeBetween(first, last), aheadMs: aheadAt(last) })
  }
  return offsets
}

/** As `YYYY-MM-DD HH:MM`. */
export function minuteIn(offsets: Offsets, at: number): string {
  const { aheadMs = 0 } = offsets.findLast(({ from }) => from <= at) ?? offsets[0] ?? {}
  return new Date(at + aheadMs).toISOString().slice(0, -':00.000Z'.length).replace('T', ' ')
}
