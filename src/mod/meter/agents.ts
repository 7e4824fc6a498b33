import type { AgentInfo, AgentSpawnInput } from 'claude-code'
import { MAIN, UNKNOWN } from '../../core/request.ts'
import { BUILT_IN_AGENTS, TEAMMATE } from '../../core/tool-call.ts'
import { MAX_LOOPS, RecentMap } from '../recent-map.ts'

type Agent = Pick<AgentInfo, 'type' | 'kind' | 'parentId'>

/** What is known of each subagent. Claude Code's list forgets one as it ends. */
export class Agents {
  /** Until a subagent has run, the list is not worth a call. */
  hasAny = false
  private readonly known = new RecentMap<string, Agent>(MAX_LOOPS)
  private readonly definedTypes = new Set<string>(BUILT_IN_AGENTS)
  private readonly scriptedModels = new RecentMap<string, true>(MAX_LOOPS)

  listed(agents: readonly AgentInfo[]): void {
    this.hasAny ||= agents.length > 0
    for (const { id, type, kind, parentId } of agents) this.known.set(id, { type, kind, parentId })
  }

  /** Answers the type under which the spawn is counted. */
  spawning({ subagentType, provider, isTeammate, workflow, model }: AgentSpawnInput): string {
    if (provider.plugin !== 'engine') this.definedTypes.add(subagentType)
    if (workflow && model) this.scriptedModels.set(model, true)
    return this.countedType(subagentType, isTeammate === true)
  }

  /** Whether a workflow's script named this model. A model wrote that script, so the name can be any text. */
  isScriptedModel(modelId: string): boolean {
    return this.scriptedModels.has(modelId)
  }

  /** As Claude Code has it, which for a teammate can be any text. */
  spawnedAs(agentId: string): string | undefined {
    return this.known.get(agentId)?.type
  }

  typeOf(agentId: string): string {
    const agent = this.known.get(agentId)
    if (!agent) return agentId === MAIN ? MAIN : UNKNOWN
    return this.countedType(agent.type, agent.kind === 'in_process_teammate')
  }

  /** The parent of a loop that starts from its parent's conversation. */
  forkOf(agentId: string): string | undefined {
    const agent = this.known.get(agentId)
    return agent?.type === 'fork' ? (agent.parentId ?? MAIN) : undefined
  }

  /** A teammate's role needs no definition, and without one it is whatever the model wrote. */
  private countedType(type: string, isTeammate: boolean): string {
    return isTeammate && !this.definedTypes.has(type) ? TEAMMATE : type
  }
}
