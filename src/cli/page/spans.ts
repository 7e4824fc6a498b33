import { DAY_MS } from '../../core/time.ts'

// Runs of days. A day is its name, `YYYY-MM-DD`, and is reckoned with in UTC so that the viewer's zone plays no part.

/** Both ends are included. */
export type Span = { from: string; to: string }

export type Unit = 'day' | 'week' | 'month' | 'year'

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec']
const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat']

const nameOf = (at: number): string => new Date(at).toISOString().slice(0, 'YYYY-MM-DD'.length)

export function isDay(text: string): boolean {
  return /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && nameOf(Date.parse(text)) === text
}

export function addDays(day: string, days: number): string {
  return nameOf(Date.parse(day) + days * DAY_MS)
}

/** The last day of the unit that a day is in. A week ends on Sunday. */
const LAST_DAY: Record<Unit, (date: Date) => number> = {
  day: (date) => date.getTime(),
  week: (date) => date.getTime() + ((7 - date.getUTCDay()) % 7) * DAY_MS,
  month: (date) => date.setUTCMonth(date.getUTCMonth() + 1, 0),
  year: (date) => date.setUTCMonth(11, 31),
}

export function monthOf(day: string): Span {
  return { from: `${day.slice(0, 'YYYY-MM'.length)}-01`, to: nameOf(LAST_DAY.month(new Date(day))) }
}

/** It ends before it begins if there is none. */
export function overlap(one: Span, other: Span): Span {
  const [[, from], [to]] = [[one.from, other.from].sort(), [one.to, other.to].sort()]
  return { from, to } as Span
}

/** Gives up once there are more than `most`. */
function cut({ from, to }: Span, unit: Unit, most: number): Span[] {
  const spans: Span[] = []
  const end = Date.parse(to)
  for (let first = Date.parse(from); first <= end && spans.length <= most; ) {
    const last = Math.min(LAST_DAY[unit](new Date(first)), end)
    spans.push({ from: nameOf(first), to: nameOf(last) })
    first = last + DAY_MS
  }
  return spans
}

/** Cuts a span by the smallest unit that gives no more than `most` parts, or else by year. */
export function divide(whole: Span, most: number): { unit: Unit; spans: Span[] } {
  for (const unit of ['day', 'week', 'month'] as const) {
    const spans = cut(whole, unit, most)
    if (spans.length <= most) return { unit, spans }
  }
  return { unit: 'year', spans: cut(whole, 'year', Infinity) }
}

function wordsOf(day: string): { weekday: string; date: string; month: string; year: string } {
  const date = new Date(day)
  const month = MONTHS[date.getUTCMonth()] ?? ''
  const weekday = WEEKDAYS[date.getUTCDay()] ?? ''
  return { weekday, date: `${date.getUTCDate()} ${month}`, month, year: day.slice(0, 'YYYY'.length) }
}

/** "Tue 10 Mar 2026", "Mar 2026", "2026" or "9 Mar to 15 Mar 2026". */
export function spanText({ from, to }: Span): string {
  const [first, last, month] = [wordsOf(from), wordsOf(to), monthOf(from)]
  if (from === to) return `${first.weekday} ${first.date} ${first.year}`
  if (from === month.from && to === month.to) return `${first.month} ${first.year}`
  if (from === `${first.year}-01-01` && to === `${first.year}-12-31`) return first.year
  return `${first.date}${first.year === last.year ? '' : ` ${first.year}`} to ${last.date} ${last.year}`
}

/** Short enough to stand under a bar. */
export function tickText(day: string, unit: Unit): string {
  const { date, month, year } = wordsOf(day)
  return unit === 'year' ? year : unit === 'month' ? `${month} ’${year.slice(2)}` : date
}
