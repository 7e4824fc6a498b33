// Decides what a run sends, and accounts for the rest of the period.
import { DAY_MS } from '../../core/time.ts'
import { BACKFILL_DAYS } from '../../export/limits.ts'
import { type Batching, batchesOf } from './batches.ts'
import type { BackfillOptions } from './command.ts'
import type { KeptBatch, Ledger, Part, PastBatch } from './ledger.ts'
import { type Reason, Sums } from './outcome.ts'
import { reckon } from './owed.ts'
import { stateOf } from './repeats.ts'
import { SeriesBudget } from './series-budget.ts'
import { PART, type Share, shareOf } from './shares.ts'
import type { Survey } from './survey.ts'

/** This machine's clock can be a minute ahead of the collector's without that showing. */
const AHEAD_MS = 2 * 60_000

export type Planning = Omit<Batching, 'budget' | 'taken'> & {
  ledger: Ledger
  survey: Survey
  flags: BackfillOptions
  period: { since: number; until: number }
  destination: string
  isConfirmed: boolean
  seriesLimit: number
  now: number
}

/** Both lists have the newest batch first. */
export type Plan = { repeats: KeptBatch[]; fresh: KeptBatch[]; leftOut: Sums<Reason>; excessUsd: number }

export function plan(planning: Planning): Plan {
  const { ledger, survey, flags, period, items, senders, now } = planning
  const isInPeriod = (at: number): boolean => at >= period.since && at < period.until
  const untimely = (at: number): Reason | undefined =>
    at < now - BACKFILL_DAYS * DAY_MS ? 'old' : at > now + AHEAD_MS ? 'future' : undefined
  const includesUnsure = flags.includeUnsure === true
  const leftOut = new Sums<Reason>()
  const budget = new SeriesBudget(planning.seriesLimit)

  const past = [...ledger.batches.values()].flatMap(({ batch, attempts: all }): PastBatch[] => {
    const attempts = all.filter(({ destination }) => survey.counts(destination))
    return attempts.length > 0 ? [{ batch, attempts }] : []
  })
  const mayMove = ({ batch }: PastBatch): boolean =>
    batch.naming.all === senders.naming.all && batch.parts.every(([key]) => items.numberOf(key) !== undefined)
  const target = { ...planning, isAgain: flags.again === true, includesUnsure, mayMove }
  const isCountedToday = ({ attempts }: PastBatch): boolean =>
    attempts.some(({ at, destination }) => destination === planning.destination && at > now - DAY_MS)
  for (const { batch } of past.filter(isCountedToday)) budget.admit(batch.resource, batch.measurements)

  const repeats: KeptBatch[] = []
  for (const one of past.filter(({ batch }) => isInPeriod(batch.time)).sort((a, b) => b.batch.time - a.batch.time)) {
    const { batch } = one
    const state = stateOf(one, target)
    const reason = state !== 'repeat' ? state : senders.allows(batch) ? untimely(batch.time) : 'private'
    if (reason === undefined && budget.admit(batch.resource, batch.measurements)) repeats.push(batch)
    else leftOut.addBatch(reason ?? 'series', batch)
  }

  const parts = past.flatMap(({ batch }) => batch.parts)
  const withhold = (reason: Reason, share: Share): void => {
    if (isInPeriod(share.item.at)) leftOut.addShare(reason, share)
  }
  const { owed, excessUsd } = reckon(parts, { items, evidence: survey.evidence, includesUnsure, withhold })
  const due: Part[] = []
  for (const part of owed) {
    const at = items.timeOf(part[PART.key])
    const reason = untimely(at)
    if (reason) withhold(reason, shareOf(part, items))
    else if (isInPeriod(at)) due.push(part)
  }
  const { batches, deferred } = batchesOf(due, { ...planning, budget, taken: ledger.batches.keys() })
  for (const part of deferred) leftOut.addShare('series', shareOf(part, items))
  return { repeats, fresh: batches, leftOut, excessUsd }
}
