import type { Entry } from '../../../core/entry.ts'
import { dollars } from '../../../core/format/numbers.ts'
import { addTokens, noTokens, type Tokens } from '../../../core/request.ts'

/** A sum of dollars that may lack a part. The host's guess at an unpriced model is left out. */
export type Spend = { usd: number; hasUnpriced?: true }

export type Tally = Spend & { requests: number; tokens: Tokens }

/** Kept as a list, since that is plain data whatever a model has named its tool. */
export type Named<T> = Array<T & { name: string }>

/** Further names share one row, so that a long session stays small. */
export const MAX_NAMES = 200

export function rowFor<T>(rows: Named<T>, name: string, fresh: () => T): T {
  const row = rows.find((row) => row.name === name) ?? rows[MAX_NAMES]
  if (row) return row
  const added = { ...fresh(), name: rows.length < MAX_NAMES ? name : 'others' }
  rows.push(added)
  return added
}

export function emptyTally(): Tally {
  return { requests: 0, usd: 0, tokens: noTokens() }
}

export function priceOf(entry: Entry): number | undefined {
  return entry.price === 'unpriced' ? undefined : entry.costUsd
}

export function addSpend(spend: Spend, usd: number | undefined): void {
  if (usd === undefined) spend.hasUnpriced = true
  else spend.usd += usd
}

export function addEntry(tally: Tally, entry: Entry): void {
  if (entry.outcome) tally.requests++
  addTokens(tally.tokens, entry.tokens)
  addSpend(tally, priceOf(entry))
}

export function spendText({ usd, hasUnpriced }: Spend): string {
  if (!hasUnpriced) return dollars(usd)
  return usd > 0 ? `${dollars(usd)}+${dollars(undefined)}` : dollars(undefined)
}
