import { type Loop, MAIN } from '../request.ts'
import type { Lifetime, LoopPolicy } from './loop-replay.ts'

/** Changes to Claude Code's settings, named as they are there, then exceptions for some loops. */
export type Policy = {
  promptCacheTtl?: Lifetime
  subagentPromptCacheTtl?: Lifetime
  autoCompactWindow?: number
  /** For the main conversation of a headless run, in place of `promptCacheTtl`. */
  headlessCacheTtl?: Lifetime
  /** By type of subagent, in place of `subagentPromptCacheTtl`. */
  agentCacheTtls?: ReadonlyMap<string, Lifetime>
  /** The model, by type of subagent. */
  routes?: ReadonlyMap<string, string>
}

/** What a policy means for one loop. Undefined if it leaves that loop as it is. */
export function loopPolicyOf(policy: Policy, { agentId, agentType }: Loop, isHeadless = false): LoopPolicy | undefined {
  const lifetime =
    agentId === MAIN
      ? (isHeadless && policy.headlessCacheTtl) || policy.promptCacheTtl
      : (policy.agentCacheTtls?.get(agentType) ?? policy.subagentPromptCacheTtl)
  const [window, modelId] = [policy.autoCompactWindow, policy.routes?.get(agentType)]
  return (lifetime ?? window ?? modelId) === undefined ? undefined : { lifetime, window, modelId }
}
