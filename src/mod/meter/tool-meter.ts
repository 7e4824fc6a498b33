import type { SkillPromptInput, ToolCallResult } from 'claude-code'
import { MAIN, UNKNOWN } from '../../core/request.ts'
import { failureOf, nameTool, type ToolCall, type ToolOutcome } from '../../core/tool-call.ts'

type Call = { tool: string; tool_use_id: string; agentId?: string | undefined }

/** `target` is the skill or subagent type as Claude Code resolved it, and `expanded` the size of a skill's text. */
type Running = { call: Call; wasAllowed: boolean; target?: string; expanded: number }

/** An MCP server names its own prompts, so they go by the name that the settings give the server. */
function skillName({ skill, source }: Pick<SkillPromptInput, 'skill' | 'source'>): string {
  const server = /^mcp__(.+?)__/.exec(skill)?.[1]
  return server || source === 'mcp' ? `mcp:${server ?? UNKNOWN}` : skill
}

/** `result` is absent when the call threw. */
export function toolOutcome(result: ToolCallResult | undefined, wasAllowed?: boolean): ToolOutcome {
  if (result?.deny !== undefined) return 'denied'
  if (!result) return 'error'
  return result.isError ? failureOf(result.text ?? '', wasAllowed) : 'ok'
}

/** Counts tool calls. A skill counts once, with the text that it adds, whether the model called it or the user typed it. */
export class ToolMeter {
  private readonly running = new Map<string, Running>()

  constructor(private readonly emit: (call: ToolCall, agentId: string) => void) {}

  begin(call: Call): void {
    this.running.set(call.tool_use_id, { call, wasAllowed: false, expanded: 0 })
  }

  allowed(callId: string): void {
    const running = this.running.get(callId)
    if (running) running.wasAllowed = true
  }

  spawned(callId: string, agentType: string): void {
    const running = this.running.get(callId)
    if (running) running.target ??= agentType
  }

  skillExpanded(prompt: Pick<SkillPromptInput, 'skill' | 'source'>, size: number): void {
    const target = skillName(prompt)
    const waiting = [...this.running.values()].filter(({ call, expanded }) => call.tool === 'Skill' && expanded === 0)
    // The model may leave out the plugin's name, or use an alias.
    const isNamed = ({ call }: Running): boolean => `:${prompt.skill}`.endsWith(`:${nameTool(call.tool, call).target}`)
    const running = waiting.find(isNamed) ?? waiting.find(({ wasAllowed }) => wasAllowed)
    if (running) Object.assign(running, { target, expanded: size })
    else this.emit({ tool: 'Skill', kind: 'skill', target, outcome: 'ok', resultSize: size }, MAIN)
  }

  end(call: Call, result: ToolCallResult | undefined): void {
    const { wasAllowed, target, expanded = 0 } = this.running.get(call.tool_use_id) ?? {}
    this.running.delete(call.tool_use_id)
    const name = nameTool(call.tool, call)
    // What the model wrote for a skill or a subagent type can be any text, so only Claude Code's own word counts.
    if (name.kind === 'skill' || name.kind === 'subagent') name.target = target ?? UNKNOWN
    const resultSize = expanded + (result?.deny ?? result?.text ?? '').length
    this.emit({ ...name, outcome: toolOutcome(result, wasAllowed), resultSize }, call.agentId ?? MAIN)
  }
}
