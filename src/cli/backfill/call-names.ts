// A transcript has a tool, a skill or a subagent type as the model wrote it, which can be any text. The mod sends only
// names that Claude Code resolved, so here a name counts once the history shows that it worked.
import { UNKNOWN } from '../../core/request.ts'
import { BUILT_IN_AGENTS, nameTool, type ToolCall } from '../../core/tool-call.ts'
import type { PastCall } from '../history/records/records.ts'
import { BYTES_PER_TOKEN } from '../transcripts/rows/row.ts'
import type { Items } from './items.ts'

const NAME = /^[\w.:/-]+$/

export function callNamer({ loops, worked }: Items): (call: PastCall) => ToolCall {
  const agentTypes = new Set([...BUILT_IN_AGENTS, ...[...loops].map(({ agentType }) => agentType)])

  return ({ kind, tool, target, outcome, resultTokens }) => {
    const result = { outcome, resultSize: resultTokens * BYTES_PER_TOKEN }
    if (kind === 'subagent') return { ...result, tool, kind, target: agentTypes.has(target) ? target : UNKNOWN }
    const known = worked.of(kind).has(target) && NAME.test(target) ? target : UNKNOWN
    if (kind === 'mcp') return { ...result, tool, kind, target: known }
    if (kind === 'builtin') return { ...result, tool: known, kind, target: known }
    // An MCP server names its own prompts.
    const server = nameTool(known, undefined)
    return { ...result, tool: 'Skill', kind: 'skill', target: server.kind === 'mcp' ? `mcp:${server.target}` : known }
  }
}
