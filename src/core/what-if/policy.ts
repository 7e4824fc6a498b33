import { type Loop, MAIN } from '../request.ts'
import type { Lifetime, LoopPolicy } from './loop-replay.ts'

/** Changes to Claude Code's settings, named as they are there. */
export type Policy = { promptCacheTtl?: Lifetime; subagentPromptCacheTtl?: Lifetime; autoCompactWindow?: number }

/** What a policy means for one loop. Undefined if it leaves that loop as it is. */
export function loopPolicyOf(policy: Policy, { agentId }: Loop): LoopPolicy | undefined {
  const lifetime = agentId === MAIN ? policy.promptCacheTtl : policy.subagentPromptCacheTtl
  const window = policy.autoCompactWindow
  return (lifetime ?? window) === undefined ? undefined : { lifetime, window }
}
