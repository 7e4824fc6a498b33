// Dates as spreadsheets write them, which depends on the locale.
import { dayOf, parseDay } from '../../report/calendar.ts'
import { rosterFault } from './sheet.ts'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const MIDNIGHT = /[t, ]+(?:0?0:00(?::00(?:\.0+)?)?|12:00(?::00)? ?am) ?(?:z|utc|\+00:?00)?$/
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/
const DAY_FIRST = /^(?<day>\d\d?)(?:st|nd|rd|th)?[-. ]+(?<month>[a-z]{3,})[-., ]+(?<year>\d{4}|\d\d)$/
const MONTH_FIRST = /^(?<month>[a-z]{3,})[-. ]+(?<day>\d\d?)(?:st|nd|rd|th)?[-, ]+(?<year>\d{4})$/

const bare = (text: string): string => text.toLowerCase().replace(MIDNIGHT, '')

/** Two digits are read as Excel reads them: 29 is 2029, and 30 is 1930. */
function dayFrom(year = '', month: string | number = '', day = ''): number | undefined {
  return parseDay(`${year.length > 2 ? '' : Number(year) < 30 ? '20' : '19'}${year}-${month}-${day}`)
}

/** A day over 12 anywhere in the file, as in 25/06/2026, tells how to read its 01/06/2026. */
function isDayFirstIn(texts: readonly string[]): boolean | undefined {
  const dates = texts.map((text) => YEAR_LAST.exec(bare(text)))
  const [hasDayFirst, hasMonthFirst] = [1, 3].map((at) => dates.some((date) => Number(date?.[at]) > 12))
  return hasDayFirst === hasMonthFirst ? undefined : hasDayFirst
}

/** Given all the dates of a file, answers a function that writes one of them as `YYYY-MM-DD`. */
export function dateReader(texts: readonly string[]): (text: string, row: number) => string {
  const isFileDayFirst = isDayFirstIn(texts)

  function startOf(text: string, row: number): number | undefined {
    const named = (DAY_FIRST.exec(bare(text)) ?? MONTH_FIRST.exec(bare(text)))?.groups
    if (named) return dayFrom(named.year, MONTHS.indexOf(named.month?.slice(0, 3) ?? '') + 1, named.day)
    const [, first, separator, second, year] = YEAR_LAST.exec(bare(text)) ?? []
    if (year === undefined) return parseDay(bare(text))
    // Where dates have dots, the day comes first.
    const isDayFirst = isFileDayFirst ?? (separator === '.' || Number(first) === Number(second) || undefined)
    if (isDayFirst === undefined)
      throw rosterFault(
        `row ${row} has "${text}", and the file does not show whether days or months come first. Write dates as YYYY-MM-DD.`,
      )
    return isDayFirst ? dayFrom(year, second, first) : dayFrom(year, first, second)
  }

  return (text, row) => {
    const start = startOf(text, row)
    if (start === undefined) throw rosterFault(`row ${row} has "${text}", which is not a day. Write it as YYYY-MM-DD.`)
    return dayOf(start)
  }
}
