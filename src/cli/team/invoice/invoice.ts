import { Refusal } from '../../errors.ts'
import type { Group } from '../spend.ts'
import { allocate, weightOf } from './allocate.ts'
import { type GapCause, type GapEvidence, gapCauses } from './gap.ts'

export type Invoice = {
  usd: number
  meteredUsd: number
  /** Above zero, the bill is more than was metered. */
  gapUsd: number
  causes: GapCause[]
  allocatedUsd: Map<Group, number>
}

export function invoiceOf(cents: number, groups: readonly Group[], evidence: GapEvidence): Invoice {
  if (groups.every((group) => weightOf(group) === 0n)) {
    const plans = evidence.cost.length > 0 ? " A subscription's dollars are on no bill." : ''
    throw new Refusal(`Nothing billed was metered in this period, so there is nothing to split the invoice by.${plans}`)
  }
  const [usd, meteredUsd] = [cents / 100, groups.reduce((sum, group) => sum + group.meteredUsd, 0)]
  const parts = allocate(cents, groups)
  const allocatedUsd = new Map(groups.map((group, at) => [group, (parts[at] as number) / 100]))
  return { usd, meteredUsd, gapUsd: usd - meteredUsd, causes: gapCauses(evidence), allocatedUsd }
}
