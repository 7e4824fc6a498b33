export const HOUR_MS = 3_600_000

/** Older batches are dropped unsent. A store's out-of-order window must be longer than this. */
export const MAX_AGE_DAYS = 21

/** Past this many bytes for one destination, the oldest batches are dropped. */
export const MAX_SPOOL_BYTES = 512 * 1024 * 1024
