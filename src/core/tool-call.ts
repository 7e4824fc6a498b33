import { UNKNOWN } from './request.ts'

/** The type of a teammate whose role has no definition. */
export const TEAMMATE = 'teammate'

/** The subagent types that ship with Claude Code. */
export const BUILT_IN_AGENTS = [
  'general-purpose',
  'Explore',
  'Plan',
  'fork',
  'claude',
  TEAMMATE,
  'statusline-setup',
  'claude-code-guide',
]

export type ToolKind = 'builtin' | 'skill' | 'subagent' | 'mcp'

/** What a call is filed under. */
export type ToolName = {
  /** The tool as the model names it, with the older `Task` spelled `Agent`. */
  tool: string
  kind: ToolKind
  /** The skill, subagent type or MCP server; for any other tool, the tool again. */
  target: string
}

export const TOOL_OUTCOMES = ['ok', 'error', 'denied'] as const
export type ToolOutcome = (typeof TOOL_OUTCOMES)[number]

/** A call that Claude Code ran for the model. `resultSize` counts the characters that the model got back. */
export type ToolCall = ToolName & { outcome: ToolOutcome; resultSize: number }

/** Claude Code checks a call's input before it asks for permission, and wraps what it finds in this tag. */
const BAD_INPUT = /^<tool_use_error>(?![^\n]{0,200}denied by your permission settings\.<)/
/** How Claude Code's own refusals begin. Anything later in an error may be a file's or a server's words. */
const REFUSAL =
  /^(?:<tool_use_error>|The user doesn't want to|User rejected|Claude requested permissions|Permission (?:to use|for this) |This command requires approval|PreToolUse:\S+ hook error)/

/** Why a call failed. Old transcripts do not say whether it was allowed to run, and there only its error's words tell. */
export function failureOf(errorText: string, wasAllowed: boolean | undefined): ToolOutcome {
  if (wasAllowed || BAD_INPUT.test(errorText)) return 'error'
  return wasAllowed === false || REFUSAL.test(errorText) ? 'denied' : 'error'
}

function field(input: unknown, key: string): string | undefined {
  const value = (input as Record<string, unknown> | null | undefined)?.[key]
  return typeof value === 'string' && value.trim() !== '' ? value.trim() : undefined
}

export function startsSubagent(tool: string): boolean {
  return tool === 'Agent' || tool === 'Task'
}

/** Whether `nameTool` goes by the call's input too. */
export function readsInput(tool: string): boolean {
  return startsSubagent(tool) || tool === 'Skill'
}

export function nameTool(tool: string, input: unknown): ToolName {
  if (startsSubagent(tool)) {
    return { tool: 'Agent', kind: 'subagent', target: field(input, 'subagent_type') ?? 'general-purpose' }
  }
  if (tool === 'Skill') {
    const skill = field(input, 'skill') ?? field(input, 'command') ?? UNKNOWN
    return { tool, kind: 'skill', target: skill.replace(/^\//, '') }
  }
  const server = tool.startsWith('mcp__') && /^mcp__(.+?)__/.exec(tool)?.[1]
  return server ? { tool, kind: 'mcp', target: server } : { tool, kind: 'builtin', target: tool }
}
