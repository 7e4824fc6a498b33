import { UNKNOWN } from './request.ts'

export type ToolKind = 'builtin' | 'skill' | 'subagent' | 'mcp'

/** What a call is filed under. */
export type ToolName = {
  /** The tool as the model names it, with the older `Task` spelled `Agent`. */
  tool: string
  kind: ToolKind
  /** The skill, subagent type or MCP server; for any other tool, the tool again. */
  target: string
}

export type ToolOutcome = 'ok' | 'error' | 'denied'

function field(input: unknown, key: string): string | undefined {
  const value = (input as Record<string, unknown> | null | undefined)?.[key]
  return typeof value === 'string' && value.trim() !== '' ? value.trim() : undefined
}

export function startsSubagent(tool: string): boolean {
  return tool === 'Agent' || tool === 'Task'
}

export function nameTool(tool: string, input: unknown): ToolName {
  if (startsSubagent(tool)) {
    return { tool: 'Agent', kind: 'subagent', target: field(input, 'subagent_type') ?? 'general-purpose' }
  }
  if (tool === 'Skill') {
    const skill = field(input, 'skill') ?? field(input, 'command') ?? UNKNOWN
    return { tool, kind: 'skill', target: skill.replace(/^\//, '') }
  }
  const server = /^mcp__(.+?)__/.exec(tool)?.[1]
  return server ? { tool, kind: 'mcp', target: server } : { tool, kind: 'builtin', target: tool }
}
