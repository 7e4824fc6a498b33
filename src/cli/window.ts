import { HOUR_MS } from '../core/time.ts'
import { misuse } from './errors.ts'
import { dayOf, minuteOf, parseDay, startOfDay, startOfMonth, startOfWeek } from './report/calendar.ts'

export type WindowOptions = { since?: string; until?: string }
/** From `since` up to but not including `until`, in epoch milliseconds. */
export type Window = { since: number; until: number; label: string }

const LENGTH = /^([1-9]\d{0,3}) ?(?:(h)(?:ours?)?|(d)(?:ays?)?|w(?:eeks?)?)$/
const TIME =
  /^(\S+?)[t ]+([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)? ?(z|utc|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?$/

/** From here on, every local time in the process is in this zone. */
export function useTimezone(name: string): void {
  let zone = ''
  try {
    zone = new Intl.DateTimeFormat('en', { timeZone: name.trim() }).resolvedOptions().timeZone
  } catch {}
  // Newer Nodes take an offset in Intl, but not in TZ.
  if (!/^[A-Z]/.test(zone)) throw misuse(`"${name}" is not a time zone. Name one such as Europe/Paris or UTC.`)
  process.env.TZ = zone
}

const wordOf = (text: string): string => text.trim().toLowerCase()

/** A period that runs up to now, or up to `until` where that is finite. */
function runningPeriod(word: string, until: number): Window | undefined {
  const now = Date.now()
  const [end, last] = Number.isFinite(until) ? [until, until - 1] : [now, now]
  if (word === 'today') return { since: startOfDay(last), until, label: 'today' }
  if (word === 'week') return { since: startOfWeek(last), until, label: 'this week' }
  if (word === 'month') return { since: startOfMonth(last), until, label: 'this month' }
  const [, digits, isHours, isDays] = LENGTH.exec(word) ?? []
  if (digits === undefined) return undefined
  const count = Number(digits)
  if (isHours) return { since: end - count * HOUR_MS, until, label: count === 1 ? 'last hour' : `last ${count} hours` }
  const days = isDays ? count : count * 7
  return { since: startOfDay(last, 1 - days), until, label: days === 1 ? 'today' : `last ${days} days` }
}

/** A period with two ends of its own: a day, a week, a month or a year of the calendar. */
function closedPeriod(word: string): Window | undefined {
  const now = Date.now()
  if (word === 'yesterday') return { since: startOfDay(now, -1), until: startOfDay(now), label: word }
  if (word === 'last-week') return { since: startOfWeek(now, -1), until: startOfWeek(now), label: 'last week' }
  if (word === 'last-month') return { since: startOfMonth(now, -1), until: startOfMonth(now), label: 'last month' }
  const day = parseDay(word)
  if (day !== undefined) return { since: day, until: startOfDay(day, 1), label: dayOf(day) }
  const month = parseDay(`${word}-01`)
  if (month !== undefined) {
    return { since: month, until: startOfMonth(month, 1), label: dayOf(month).slice(0, 'YYYY-MM'.length) }
  }
  const year = parseDay(`${word}-01-01`)
  return year === undefined ? undefined : { since: year, until: startOfMonth(year, 12), label: word }
}

/** How far a zone such as `+05:30`, `-08` or `z` is ahead of UTC. */
function offsetMs(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):?(\d\d)?$/.exec(zone) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
}

/** A date with a time, which is local unless it names a zone. Of a local time that comes twice, it is the first. */
function instantIn(word: string): number | undefined {
  const [, date = '', hours, minutes, seconds = 0, fraction = '', zone] = TIME.exec(word) ?? []
  const start = parseDay(date)
  if (start === undefined) return undefined
  const day = new Date(start)
  const ms = Number(fraction.padEnd(3, '0').slice(0, 3))
  const time = [Number(hours), Number(minutes), Number(seconds), ms] as const
  const parts = [day.getFullYear(), day.getMonth(), day.getDate(), ...time] as const
  if (zone) return Date.UTC(...parts) - offsetMs(zone)
  const local = new Date(...parts)
  if (local.getHours() === time[0] && local.getMinutes() === time[1]) return local.getTime()
  throw misuse(
    `The clocks skipped ${dayOf(start)} ${hours}:${minutes} in this time zone. Give another time, or a zone.`,
  )
}

/** `--since` means the start of what it names, and `--until` the end. */
function boundIn(option: keyof WindowOptions, text: string): number {
  const word = wordOf(text)
  const period = closedPeriod(word === 'today' ? dayOf(Date.now()) : word)
  const bound =
    instantIn(word) ?? period?.[option] ?? (option === 'since' ? runningPeriod(word, Infinity)?.since : undefined)
  if (bound !== undefined) return bound
  throw misuse(`--${option} takes a date as YYYY-MM-DD, with a time as HH:MM if you like, and "${text}" is not one.`)
}

function labelOf(since: number, until: number): string {
  const first = (): string => (since === startOfDay(since) ? dayOf(since) : minuteOf(since))
  const last = (): string => (until === startOfDay(until) ? dayOf(until - 1) : minuteOf(until))
  if (since === -Infinity) return until === Infinity ? 'all time' : `until ${last()}`
  if (until === Infinity) return `since ${first()}`
  return first() === last() ? first() : `${first()} to ${last()}`
}

function notAPeriod(period: string): Error {
  const hint = period.includes(':')
    ? 'A time goes with its date, in quotes: --since "2026-06-17 14:00".'
    : 'A command, such as rebuilds, comes before any option.'
  return misuse(
    `"${period}" is not a period: give one such as today, yesterday, 24h, 7d, 2w, week, month, 2026-06, 2026-06-17 or all. ${hint}`,
  )
}

export function windowOf(period: string | undefined, options: WindowOptions): Window {
  const since = options.since === undefined ? -Infinity : boundIn('since', options.since)
  const until = options.until === undefined ? Infinity : boundIn('until', options.until)
  if (period === undefined || wordOf(period) === 'all') {
    if (since >= until) throw misuse('--since is later than --until, or at the same moment.')
    return { since, until, label: labelOf(since, until) }
  }
  const closed = closedPeriod(wordOf(period))
  const window = closed ?? runningPeriod(wordOf(period), until)
  if (!window) throw notAPeriod(period)
  if (options.since !== undefined) throw misuse(`Give either ${period} or --since, not both.`)
  if (options.until === undefined) return window
  if (closed) throw misuse(`Give either ${period} or --until, not both.`)
  return { ...window, label: labelOf(window.since, until) }
}
