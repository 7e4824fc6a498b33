import type { Policy } from '../../core/what-if/policy.ts'
import type { Scope } from './scope.ts'

/** The period's cost under a policy. `mostUsd` is the dear end of an estimate, and absent for arithmetic. */
export type Cost = { usd: number; mostUsd: number | undefined }

export function dearEnd({ usd, mostUsd = usd }: Cost): number {
  return mostUsd
}

/** One value to set. */
export type Choice = {
  /** A key of Claude Code's settings or of an agent's frontmatter, a variable, or turnmeter's `routes` option. */
  setting: string
  value: string | number
  /** For a cache lifetime: the conversations that it is meant for. */
  scope?: Scope | undefined
  /** Where it does not belong in settings.json: whom it is for, how to set it, and the files that take it. */
  byHand?: { whom: string; how: string; files: string[] } | undefined
}

/** One change of one setting, and what it would have done. */
export type Change = Cost &
  Choice & {
    /** Of the changes with one topic, only the best is advised. */
    topic: string
    policy: Policy
    /** An exception that must be made with it, and that its figures take as made. */
    alongside?: Choice
    evidence: string
    givesUp: string
    isInForce: boolean
    /** Whether managed settings decide it. */
    isManaged: boolean
    /** Why the setting would have no effect, to follow "while". */
    obstacle: string | undefined
  }

/** Of two that set the same thing, the later wins. */
export function jointPolicy(policies: readonly Policy[]): Policy {
  const routes = new Map(policies.flatMap((policy) => [...(policy.routes ?? [])]))
  const agentCacheTtls = new Map(policies.flatMap((policy) => [...(policy.agentCacheTtls ?? [])]))
  return Object.assign({}, ...policies, routes.size > 0 && { routes }, agentCacheTtls.size > 0 && { agentCacheTtls })
}
