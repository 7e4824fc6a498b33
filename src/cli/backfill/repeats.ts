// Which batches of earlier runs are sent once more. A store keeps one of two identical points, so each goes unchanged.
import { HOUR_MS } from '../../core/time.ts'
import { MAX_AGE_DAYS } from '../../export/limits.ts'
import type { Attempt, PastBatch } from './ledger.ts'

/** The stack of release 0.1.0 discards older points. It stores younger ones, but without the `backfill` label. */
export const OLD_STACK_MS = (MAX_AGE_DAYS + 1) * 24 * HOUR_MS
/** The collector's clock is known to within a minute. */
const CLOCK_MS = 2 * 60_000

export type Target = {
  destination: string
  isConfirmed: boolean
  isAgain: boolean
  includesUnsure: boolean
  /** Whether a batch may go to an address that has not had it: its names and its records are still wanted. */
  mayMove(past: PastBatch): boolean
}

/** `lost` may or may not be in an upgraded stack, in series that a repeat would not meet. */
export type PastState = 'backfilled' | 'repeat' | 'rejected' | 'elsewhere' | 'lost'

export function stateOf(past: PastBatch, target: Target): PastState {
  const { destination, isConfirmed, isAgain, includesUnsure, mayMove } = target
  const { batch, attempts } = past
  const isYoung = ({ at }: Attempt): boolean => at - batch.time < OLD_STACK_MS + CLOCK_MS
  const unlabelled = isConfirmed ? attempts.filter((attempt) => !attempt.isConfirmed && isYoung(attempt)) : []
  const isLabelled = attempts.some((attempt) => attempt.isConfirmed && attempt.destination === destination)
  if (unlabelled.length > 0 && !isLabelled && !(isAgain && includesUnsure)) {
    const isStored = ({ fate, doneAt = Infinity }: Attempt): boolean =>
      fate === 'delivered' && doneAt - batch.time < OLD_STACK_MS - CLOCK_MS
    const stored = unlabelled.filter(isStored)
    if (stored.length === 0) return includesUnsure ? 'repeat' : 'lost'
    return stored.some((attempt) => attempt.destination === destination) ? 'backfilled' : 'elsewhere'
  }
  const here = attempts.filter((attempt) => attempt.destination === destination)
  if (here.length === 0) return mayMove(past) ? 'repeat' : 'elsewhere'
  // What a stack discarded before its upgrade is owed to it.
  const fates = here.filter((attempt) => attempt.isConfirmed || !isConfirmed).map(({ fate }) => fate)
  if (isAgain) return 'repeat'
  if (fates.includes('delivered')) return 'backfilled'
  return fates.at(-1) === 'rejected' ? 'rejected' : 'repeat'
}
