/**
 * Billed dollars by calendar month, in PromQL. A range cannot begin at the month's start, so a month is the sum of its
 * days. Those are UTC's, since a subquery's steps fall on its midnights.
 */
import { added, ahead, BILLED, series, sumOver } from './promql.ts'

const DAY_SECONDS = 86_400

const DAY_AHEAD = ahead(DAY_SECONDS)

/** 1, with the month's number as the label `month`. */
const MONTH = 'count_values("month", month())'

/** Whole weeks, so that weekends weigh as they will. They reach into the month before, which steadies the first days. */
export const PACE_DAYS = 14

/** A new store's first busy day is not taken for every day. */
const FEWEST_DAYS = 7

/** Keeps the series whose `month` is the present one. */
export function ofThisMonth(byMonth: string): string {
  return `${byMonth} and on (month) ${MONTH}`
}

/** The month's dollars so far, by `by` and `month`. */
export function monthSoFar(by: readonly string[], ...matchers: string[]): string {
  const day = sumOver(series('cost', BILLED, ...matchers), DAY_AHEAD, by)
  return ofThisMonth(`sum_over_time((${day} * on () group_left (month) ${MONTH})[31d:1d])`)
}

/** Dollars a day of late. A store that is younger than `PACE_DAYS` is averaged over the days that it has. */
export function dailyPace(by: readonly string[], ...matchers: string[]): string {
  const dayWithSpend = `vector(time()) and on () ${sumOver(series('cost', BILLED), DAY_AHEAD)}`
  // A week further back, so that a weekend or a holiday is not taken for the store's beginning.
  const firstDay = `min_over_time((${dayWithSpend})[${PACE_DAYS + 7}d:1d])`
  const days = `clamp((time() - ${firstDay}) / ${DAY_SECONDS}, ${FEWEST_DAYS}, ${PACE_DAYS})`
  return `${sumOver(series('cost', BILLED, ...matchers), `[${PACE_DAYS}d]`, by)} / on () group_left () ${days}`
}

/** For example, $1,000 spent, with 20 days left at $100 a day, is $3,000. */
export function forecast(spent: string, pace: string): string {
  const daysLeft = `scalar(days_in_month() - day_of_month() + 1 - time() % ${DAY_SECONDS} / ${DAY_SECONDS})`
  return added({ spent, rest: `${pace} * ${daysLeft}` })
}
