import { duration } from '../../../core/format/numbers.ts'
import type { Entry } from '../../meter/entry.ts'
import { block, dim, type Row, type Span } from '../rows.ts'

type Slot = { requests: number; rebuilds: number }

/** Requests in equal slots of time from the first one. The slots widen as the session grows. */
export type Timeline = { start: number; slotMs: number; slots: Slot[] }

export const MAX_SLOTS = 48
const HEIGHT = 3

export function emptyTimeline(): Timeline {
  return { start: 0, slotMs: 1000, slots: [] }
}

export function plot(timeline: Timeline, { at, rebuild }: Entry): void {
  if (timeline.slots.length === 0) timeline.start = at
  // A request is booked when it ends, so it may have begun before the first.
  const elapsed = Math.max(0, at - timeline.start)
  while (elapsed >= timeline.slotMs * MAX_SLOTS) {
    const narrow = timeline.slots
    timeline.slots = []
    timeline.slotMs *= 2
    for (const [index, slot] of narrow.entries()) add(timeline.slots, index >> 1, slot)
  }
  add(timeline.slots, Math.floor(elapsed / timeline.slotMs), { requests: 1, rebuilds: rebuild ? 1 : 0 })
}

function add(slots: Slot[], index: number, more: Slot): void {
  while (slots.length <= index) slots.push({ requests: 0, rebuilds: 0 })
  const slot = slots[index] as Slot
  slot.requests += more.requests
  slot.rebuilds += more.rebuilds
}

export function clockTime(at: number): string {
  return new Date(at).toTimeString().slice(0, 8)
}

export function timelineRows({ start, slotMs, slots }: Timeline, columns: number): Row[] {
  const peak = Math.max(...slots.map((slot) => slot.requests))
  const cells = Math.max(1, Math.min(2, Math.floor(columns / slots.length)))
  const bars = Array.from({ length: HEIGHT }, (_, row) => ({
    spans: slots.map(({ requests, rebuilds }): Span => {
      const eighths = ((requests / peak) * HEIGHT - (HEIGHT - 1 - row)) * 8
      return [block(eighths).repeat(cells), rebuilds ? 'warning' : 'suggestion']
    }),
  }))
  const axis = slots.map(({ rebuilds }): Span => (rebuilds ? ['▲'.repeat(cells), 'warning'] : dim('─'.repeat(cells))))
  const scale = `from ${clockTime(start)}, ${duration(slotMs)} a bar, tallest ${peak}, ▲ rebuild`
  return [...bars, { spans: axis }, { spans: [dim(scale)] }]
}
