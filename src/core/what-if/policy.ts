import { type Loop, MAIN } from '../request.ts'
import type { Lifetime, LoopPolicy } from './loop-replay.ts'

/** Changes to Claude Code's settings, named as they are there, and the model of each of some types of subagent. */
export type Policy = {
  promptCacheTtl?: Lifetime
  subagentPromptCacheTtl?: Lifetime
  autoCompactWindow?: number
  routes?: ReadonlyMap<string, string>
}

/** What a policy means for one loop. Undefined if it leaves that loop as it is. */
export function loopPolicyOf(policy: Policy, { agentId, agentType }: Loop): LoopPolicy | undefined {
  const lifetime = agentId === MAIN ? policy.promptCacheTtl : policy.subagentPromptCacheTtl
  const [window, modelId] = [policy.autoCompactWindow, policy.routes?.get(agentType)]
  return (lifetime ?? window ?? modelId) === undefined ? undefined : { lifetime, window, modelId }
}
