import { CAUSES, type Cause, remediesFor } from '../../core/cache/causes.ts'
import { inOrder, type Spend, totalOf } from './spend.ts'

export type CauseTotal = {
  cause: string
  label: string
  isAvoidable: boolean
  remedy: string
  count: number
  usd: number
}

/** Dearest first. A newer mod may send a cause that this version does not know. */
export function causesOf({ rebuilds, rebuildCost }: Spend): CauseTotal[] {
  return [...new Set([...rebuilds, ...rebuildCost].map(({ labels }) => labels.cause))]
    .map((cause) => {
      const own = (lines: Spend['rebuilds']): Spend['rebuilds'] => lines.filter(({ labels }) => labels.cause === cause)
      const total = totalOf({ rebuilds: own(rebuilds), rebuildCost: own(rebuildCost) })
      const known = Object.hasOwn(CAUSES, cause) ? CAUSES[cause as Cause] : undefined
      const words = { label: known?.label ?? cause, remedy: known ? remediesFor(cause as Cause) : '' }
      return { cause, ...words, isAvoidable: known?.avoidable ?? false, count: total.rebuilds, usd: total.rebuildUsd }
    })
    .sort((a, b) => b.usd - a.usd || inOrder(a.cause, b.cause))
}
