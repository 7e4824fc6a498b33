import { DAY_MS } from '../../core/time.ts'

const MONTH_DAYS = 30

/** What turns the dollars of these requests, oldest first, into a month's. */
export function perMonthOf(requests: ReadonlyArray<{ at: number }>): number {
  const spanDays = ((requests.at(-1)?.at ?? 0) - (requests[0]?.at ?? 0)) / DAY_MS
  // Nobody works every day, so less than a week is taken for a week.
  return MONTH_DAYS / Math.max(7, Math.ceil(spanDays))
}
