// Days in the process's own time zone, which --timezone sets.

const twoDigits = (count: number): string => String(count).padStart(2, '0')

/** The start of the day that is `days` after the one `at` is in. Not every day has 24 hours. */
export function startOfDay(at: number, days = 0): number {
  const date = new Date(at)
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime()
}

/** The start of the Monday of the week that is `weeks` after the one `at` is in. */
export function startOfWeek(at: number, weeks = 0): number {
  const daysSinceMonday = (new Date(at).getDay() + 6) % 7
  return startOfDay(at, weeks * 7 - daysSinceMonday)
}

/** The start of the month that is `months` after the one `at` is in. */
export function startOfMonth(at: number, months = 0): number {
  const date = new Date(at)
  return new Date(date.getFullYear(), date.getMonth() + months).getTime()
}

let latest = { from: 0, to: 0, day: '' }

/** As `YYYY-MM-DD`. Requests come in runs, so the last answer is nearly always the next. */
export function dayOf(at: number): string {
  if (at < latest.from || at >= latest.to) {
    const date = new Date(at)
    const day = `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`
    latest = { from: startOfDay(at), to: startOfDay(at, 1), day }
  }
  return latest.day
}

/** Writes a time as `minuteOf` does. The page has its own, as it is read in other time zones. */
export type Clock = (at: number) => string

/** As `YYYY-MM-DD HH:MM`. */
export function minuteOf(at: number): string {
  const date = new Date(at)
  return `${dayOf(at)} ${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`
}

/** The start of a day written year first, or undefined if there is no such day. */
export function parseDay(text: string): number | undefined {
  const match = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text.trim()) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text.trim())
  if (!match) return undefined
  const [year, month, day] = match.slice(1).map(Number) as [number, number, number]
  const date = new Date(year, month - 1, day)
  const exists = date.getFullYear() === year && date.getMonth() === month - 1 && date.getDate() === day
  return exists ? date.getTime() : undefined
}
