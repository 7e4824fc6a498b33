import type { ToolCallResult } from 'claude-code'
import type { ToolEntry } from '../../core/entry.ts'
import { MAIN, UNKNOWN } from '../../core/request.ts'
import { nameTool, type ToolOutcome } from '../../core/tool-call.ts'

/** The host hands back a refused permission as an ordinary error, which only its words tell apart. */
const REFUSAL =
  /^(?!Exit code).{0,600}(?:doesn't want to|User rejected|(?:needs|requires?) (?:\w+ )?approval|requested permissions|Permission (?:to|for) .* denied|denied by your|was blocked|hook error)/s

/** `result` is absent when the call threw. */
export function toolOutcome(result: ToolCallResult | undefined): ToolOutcome {
  if (result?.deny !== undefined) return 'denied'
  if (result && !result.isError) return 'ok'
  return REFUSAL.test(result?.text?.slice(0, 1000) ?? '') ? 'denied' : 'error'
}

export function toolEntry(
  call: { tool: string; agentId?: string | undefined },
  result: ToolCallResult | undefined,
): ToolEntry {
  const name = nameTool(call.tool, call)
  const outcome = toolOutcome(result)
  // Until a call has worked, its skill or subagent type is only text that the model wrote.
  const isUnproved = outcome !== 'ok' && (name.kind === 'skill' || name.kind === 'subagent')
  return {
    ...name,
    target: isUnproved ? UNKNOWN : name.target,
    agentId: call.agentId ?? MAIN,
    outcome,
    resultSize: (result?.deny ?? result?.text ?? '').length,
  }
}
