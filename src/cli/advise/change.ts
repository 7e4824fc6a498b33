import type { Policy } from '../../core/what-if/policy.ts'

/** The period's cost under a policy. `mostUsd` is the dear end of an estimate, and absent for arithmetic. */
export type Cost = { usd: number; mostUsd: number | undefined }

/** One change of one setting, and what it would have done. */
export type Change = Cost & {
  /** A key of Claude Code's settings, or turnmeter's `routes` option. */
  setting: string
  value: string | number
  /** Of the changes with one topic, only the best is advised. */
  topic: string
  policy: Policy
  evidence: string
  givesUp: string
  isInForce: boolean
  /** Whether managed settings decide it. */
  isManaged: boolean
  /** Why the setting would have no effect, to follow "while". */
  obstacle: string | undefined
}
