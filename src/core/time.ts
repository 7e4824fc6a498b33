export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
/** Always 24 hours. A calendar day in a zone with summer time can be longer or shorter. */
export const DAY_MS = 24 * HOUR_MS
export const WEEK_MS = 7 * DAY_MS
