import type { TurnStepInput, TurnStepResult } from 'claude-code'
import type { LeadUp } from '../../core/cache/lead-up.ts'
import { MODEL_ALIAS } from '../../core/price/model-name.ts'
import type { Outcome } from '../../core/request.ts'
import { type ApiUsage, type Tokens, tokensOf } from '../../core/tokens.ts'
import { startsSubagent } from '../../core/tool-call.ts'

/** A `turn.step` that is under way. With retries it can hold several requests, or none. */
export type OpenStep = {
  messageCount: number
  agentId: string
  at: number
  /** When the loop's next step began, if that was before this one's end reached us, as in a fallback. */
  supersededAt?: number
  turnId: string
  sent: Pick<TurnStepInput, 'model' | 'effort'>
  leadUp: LeadUp
  firstChunkAt?: number
}

/** How a step ended. */
export type StepEnd = {
  /** Whether no request went out, because another mod answered. */
  isUnsent?: boolean
  /** Absent if the request threw or was abandoned. */
  response?: Partial<Omit<TurnStepResult, 'usage'>> & { usage?: (ApiUsage & { model?: string }) | null }
  /** Whether the response came to its last chunk. */
  isWhole?: boolean
  isAborted?: boolean
}

/** What a step showed, as plain data with none of the conversation in it. */
export type Step = Omit<OpenStep, 'sent' | 'supersededAt'> & {
  kind: 'step'
  /** Its requests were all sent before this. */
  until: number
  endedAt: number
  askedModelId: string | undefined
  effort: string | undefined
  modelId: string | undefined
  /** Of its last response. Absent if that showed no usage. */
  tokens: Tokens | undefined
  isWhole: boolean
  outcome: Outcome
  serverTools: string[]
  /** How long each of `serverTools` ran, where it ended. */
  serverToolMs: Array<number | undefined>
  startsSubagent: boolean
}

function outcomeOf({ response, isAborted }: StepEnd): Outcome {
  if (!response?.stopReason) return isAborted ? 'interrupted' : 'error'
  return response.stopReason === 'refusal' ? 'refused' : 'ok'
}

export function closeStep({ sent, supersededAt, ...open }: OpenStep, end: StepEnd, endedAt: number): Step {
  const { usage, serverToolUses = [], toolUses = [] } = end.response ?? {}
  // An alias such as "haiku" is resolved beneath us, so it does not say which model was asked.
  const isAlias = usage && MODEL_ALIAS.test(sent.model)
  return {
    ...open,
    kind: 'step',
    until: supersededAt ?? endedAt + 1,
    endedAt,
    askedModelId: isAlias ? undefined : sent.model,
    effort: sent.effort?.toString(),
    modelId: usage?.model,
    tokens: usage ? tokensOf(usage) : undefined,
    isWhole: end.isWhole === true,
    outcome: outcomeOf(end),
    serverTools: serverToolUses.map((use) => use.name),
    serverToolMs: serverToolUses.map((use) => use.endedAt && use.endedAt - use.startedAt),
    startsSubagent: toolUses.some((use) => startsSubagent(use.name)),
  }
}
