// A reading is what one response said of one of a plan's windows. It covers the whole account, on every machine.

import type { PlanUse } from '../billing.ts'
import { DAY_MS, HOUR_MS, MINUTE_MS, WEEK_MS } from '../time.ts'

/** `percent` has at most one decimal, and often none. It passes 100 only on a gateway's spend limit. */
export type Level = { kind: string; percent: number; resetsAt?: number | undefined }

/** It was taken at some moment of the request that brought it: between `sentAt` and `at`. */
export type PlanReading = Level & { sentAt: number; at: number }

/** The pace is that of the last `recentMs`, once the readings in it span `leastMs`. */
type Kind = { label: string; lengthMs?: number; recentMs: number; leastMs: number }

/** People sleep, so a long window's pace is taken over whole days. */
const LONG = { recentMs: WEEK_MS, leastMs: DAY_MS }

export const KINDS: ReadonlyMap<string, Kind> = new Map([
  ['five_hour', { label: '5h', lengthMs: 5 * HOUR_MS, recentMs: 30 * MINUTE_MS, leastMs: 5 * MINUTE_MS }],
  ['seven_day', { label: '7d', lengthMs: WEEK_MS, ...LONG }],
  ['spend_limit', { label: 'spend', ...LONG }],
])

export function kindOf(name: string): Kind {
  return KINDS.get(name) ?? { label: name, ...LONG }
}

/** As Claude Code gives them. */
export type RateLimits = ReadonlyArray<{ kind: string; percentUsed: number; resetsAt?: string }>

/** Claude Code keeps the last response's figures, so a window that has reset since then is left out. */
export function levelsOf(limits: RateLimits, now: number): Level[] {
  return limits
    .map(({ kind, percentUsed, resetsAt = '' }) => ({
      kind,
      percent: percentUsed,
      resetsAt: Date.parse(resetsAt) || undefined,
    }))
    .filter((level) => level.percent >= 0 && isOpen(level, now))
}

export function isOpen({ resetsAt = Infinity }: Pick<Level, 'resetsAt'>, now: number): boolean {
  return now < resetsAt
}

/**
 * A gateway's spend limit counts all that goes through it, and a plan only what it includes. `plan` is not known for what
 * only a transcript has, such as the advisor's request.
 */
export function countsAgainst(
  kind: string,
  { plan, isFast }: { plan?: PlanUse | undefined; isFast: boolean },
): boolean {
  return kind === 'spend_limit' || (plan ? plan === 'included' : !isFast)
}

/** Responses can differ a little on when one window resets. */
const SAME_RESET_MS = 5 * MINUTE_MS

export function isSameWindow(a: Omit<Level, 'percent'>, b: Omit<Level, 'percent'>): boolean {
  return a.kind === b.kind && Math.abs((a.resetsAt ?? 0) - (b.resetsAt ?? 0)) <= SAME_RESET_MS
}
