/** Older batches are dropped unsent. A store's out-of-order window must be longer than this. */
export const MAX_AGE_DAYS = 21

/** How far back a backfill goes. The stack keeps points for a day longer. */
export const BACKFILL_DAYS = 399

/** Past this much disk for one destination, the oldest batches are dropped. */
export const MAX_SPOOL_BYTES = 1024 ** 3

/** What a small file takes on most disks. */
export const BLOCK_BYTES = 4096

/** How many batches wait in memory while neither the disk nor the collector takes them. */
export const MAX_HELD_BATCHES = 2000

/** One export request carries about this much JSON. Reading and packing more at once would be felt in a turn. */
export const REQUEST_BYTES = 200_000
