// From a period to the steps that the store is asked about.
import { DAY_MS } from '../../core/time.ts'
import { selector, series } from '../../stack/promql.ts'
import { VERSION_REQUESTS } from '../../stack/store.ts'
import { startOfDay } from '../report/calendar.ts'
import type { Steps, Store } from './store/store.ts'

/** From `since` up to but not including `until`. Both are finite. */
export type Period = { since: number; until: number }

/** The collector takes points from a clock that is up to 9 minutes fast. */
const AHEAD_MS = 600_000
/** One query covers no more, so that a year takes no more of the store's memory than a month does. */
const MOST_DAYS = 31
/** A longer period is first narrowed to where the store has data. */
const LONG_MS = 100 * DAY_MS
/** How far back `all` reaches: ten years. */
const SEARCH = { ms: 30 * DAY_MS, count: 122 }

const endOfData = (): number => startOfDay(Date.now() + AHEAD_MS, 1)

/** Each step is one day in the process's time zone, or the part of it that is in the period. */
export function dailySteps({ since, until }: Period): Steps[] {
  const runs: Steps[] = []
  for (let at = since; at < until; ) {
    const [run, ms] = [runs.at(-1), Math.min(startOfDay(at, 1), until) - at]
    // A query's steps are all of one length, so a day of 23 or 25 hours gets a query of its own.
    if (run?.ms === ms && run.count < MOST_DAYS) run.count++
    else runs.push({ since: at, ms, count: 1 })
    at += ms
  }
  return runs
}

/** For when only the sum is wanted. */
export function wholeSteps({ since, until }: Period, isOnePiece = false): Steps[] {
  if (isOnePiece && since < until) return [{ since, ms: until - since, count: 1 }]
  const pieces: Steps[] = []
  for (let at = since; at < until; at = startOfDay(at, MOST_DAYS))
    pieces.push({ since: at, ms: Math.min(startOfDay(at, MOST_DAYS), until) - at, count: 1 })
  return pieces
}

/** A time before the store's first data in `period`, by up to a month. Undefined if it has none. */
export async function beforeFirstData(
  store: Store,
  period = { since: -Infinity, until: endOfData() },
): Promise<number | undefined> {
  const { ms } = SEARCH
  const count = Math.min(SEARCH.count, Math.ceil((period.until - period.since) / ms))
  const since = period.until - count * ms
  // A request that failed has no cost, and a remainder has no request.
  const query = (window: string): string =>
    [series('cost'), selector(VERSION_REQUESTS)].map((name) => `count(count_over_time(${name}${window}))`).join(' or ')
  const step = (await store.ask(query, { since, ms, count }))[0]?.values[0]?.[0]
  return step === undefined ? undefined : since + step * ms
}

/** Closes a period's open ends, so that it holds the same data. */
export async function periodIn(store: Store, window: { since: number; until: number }): Promise<Period> {
  const until = Math.min(window.until, endOfData())
  if (until - window.since <= LONG_MS) return { since: Math.min(window.since, until), until }
  const before = await beforeFirstData(store, { since: window.since, until })
  return { since: before === undefined ? until : Math.max(window.since, startOfDay(before)), until }
}
