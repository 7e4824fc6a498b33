import { misuse } from './errors.ts'
import { dayOf, parseDay, startOfDay } from './report/calendar.ts'

export type WindowOptions = { since?: string; until?: string }
export type Window = { since: number; until: number; label: string }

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

function dayIn(option: string, text: string | undefined): number | undefined {
  const day = text === undefined ? undefined : parseDay(text)
  if (text !== undefined && day === undefined)
    throw misuse(`${option} takes a date as YYYY-MM-DD, and "${text}" is not one.`)
  return day
}

function daysIn(period: string): number | undefined {
  const word = period.trim().toLowerCase()
  if (word === 'all') return undefined
  if (word === 'today') return 1
  if (/^[1-9]\d{0,3}d$/.test(word)) return Number.parseInt(word, 10)
  throw misuse(
    `"${period}" is not a period: give today, 7d, 30d or all. A command, such as rebuilds, comes before any option.`,
  )
}

function labelOf(first: number | undefined, last: number | undefined): string {
  if (first === undefined) return last === undefined ? 'all time' : `until ${dayOf(last)}`
  if (last === undefined) return `since ${dayOf(first)}`
  return first === last ? dayOf(first) : `${dayOf(first)} to ${dayOf(last)}`
}

/** Whole local days, both ends included. A period ends today, or on the day of `--until`. */
export function windowOf(period: string | undefined, options: WindowOptions): Window {
  const days = daysIn(period ?? 'all')
  const [from, last] = [dayIn('--since', options.since), dayIn('--until', options.until)]
  if (days !== undefined && from !== undefined) throw misuse(`Give either ${period} or --since, not both.`)
  const first = days === undefined ? from : startOfDay(last ?? Date.now(), 1 - days)
  if (first !== undefined && last !== undefined && first > last) throw misuse('--since is later than --until.')
  const recent = days === 1 ? 'today' : `last ${days} days`
  return {
    since: first ?? -Infinity,
    until: last === undefined ? Infinity : startOfDay(last, 1),
    label: days !== undefined && last === undefined ? recent : labelOf(first, last),
  }
}
