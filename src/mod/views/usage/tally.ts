import { dollars } from '../../../core/format/numbers.ts'
import { type Cost, knownUsd } from '../../../core/tally.ts'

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

/** Claude Code's guess at an unpriced model is left out. */
export function spendText(cost: Cost): string {
  const usd = knownUsd(cost)
  return usd !== undefined && cost.unpriced > 0 ? `${dollars(usd)}+${dollars(undefined)}` : dollars(usd)
}
