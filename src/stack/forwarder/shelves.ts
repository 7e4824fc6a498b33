// The forwarder's folders, and the limits of each.

import { join } from 'node:path'
import { DAY_MS, HOUR_MS } from '../../core/time.ts'
import { Shelf } from './shelf.ts'

const GIB = 1024 ** 3

/** Past this, senders are told to keep their data. Nothing is ever removed from the queue unsent. */
export const MAX_QUEUE_BYTES = 4 * GIB

const SET_ASIDE = { bytes: GIB, ageMs: 30 * DAY_MS }

/** Past a limit, a shelf's oldest files are removed. */
export const LIMITS = {
  /** What the store refused as a whole, until the points at fault have been found. */
  unsorted: SET_ASIDE,
  /** Those points. */
  refused: SET_ASIDE,
  /** Points over the series limit. */
  excess: SET_ASIDE,
  /** Requests of which the store took only a part. */
  partial: SET_ASIDE,
  /** What Prometheus has taken, and may still hold only in its memory and its log, which it does for three hours. */
  sent: { bytes: 2 * GIB, ageMs: 6 * HOUR_MS },
}

export type Shelves = Record<'queue' | keyof typeof LIMITS, Shelf>

/** The folder's name carries the format's version. */
export function openShelves(dataFolder: string): Shelves {
  const names = ['queue', ...Object.keys(LIMITS)]
  return Object.fromEntries(names.map((name) => [name, new Shelf(join(dataFolder, 'shelves-v1', name))])) as Shelves
}
