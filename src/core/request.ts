import { hash } from './hash.ts'
import { noTokens, type Tokens } from './tokens.ts'

/** The agent id and agent type of the main conversation. */
export const MAIN = 'main'

/** Stands for any name that Claude Code does not give. */
export const UNKNOWN = 'unknown'

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const

/** What made a request. Only a `step` carries on a loop's own conversation. */
export const SOURCES = ['step', 'compaction', 'advisor', 'other'] as const
export type Source = (typeof SOURCES)[number]

export const OUTCOMES = ['ok', 'interrupted', 'refused', 'error'] as const
export type Outcome = (typeof OUTCOMES)[number]

/** One conversation with a prompt cache of its own: a session's main one, or a subagent's. */
export type Loop = { session: string; agentId: string; agentType: string }

/** What makes a request dearer than its model's list price. */
export type Surcharges = {
  isFast: boolean
  /** Whether Anthropic kept the inference within the United States. */
  isUsOnly: boolean
  /** Whether it went to a regional endpoint of Bedrock or Vertex. */
  isRegional: boolean
  webSearches: number
}

export type Compaction = { isAuto: boolean; tokens: number }

/** The history keeps a compaction's `tokens` rounded up to this, so a replay goes by no finer figure. */
export const COMPACTION_STEP = 16

/**
 * One billed API request. The mod makes these from Claude Code's events and the command from transcripts, and all
 * figures are worked out from them. It holds facts only, so that other prices can be applied to it later.
 */
export type Request = Surcharges & {
  /** `requestId` of the API's own id, or 0 where there is none. */
  id: number
  loop: Loop
  /** When it was sent, in epoch milliseconds: a cache's lifetime counts from here. */
  sentAt: number
  /** When it was answered, which is the time that its spend counts at. */
  at: number
  /** The model that answered, as the API spelled it. */
  modelId: string
  /** The model that the request named, where that is known. A gateway may answer with another. */
  askedModelId: string | undefined
  source: Source
  /** Absent for a remainder: spend that is in Claude Code's own total, but in no request that it showed. */
  outcome: Outcome | undefined
  tokens: Tokens
  effort: string | undefined
  /** The name of each tool call that the API ran inside the request. */
  serverTools: readonly string[]
  /** On the first step after a compaction: whether Claude Code chose to compact, and the size of the conversation then. */
  compaction?: Compaction | undefined
  /** What Claude Code put down for it, where that is known. */
  hostUsd: number | undefined
  /** Whether Claude Code had no price for the model, and used another model's. */
  isHostGuess: boolean
}

/** A request's id as a number, which is smaller to keep and quicker to join on. */
export function requestId(apiId: unknown): number {
  return typeof apiId === 'string' && apiId !== '' ? hash(apiId) : 0
}

/** A remainder with nothing in it, for its maker to fill in. */
export function emptyRequest<Where extends Loop>(loop: Where, at: number): Request & { loop: Where } {
  return {
    id: 0,
    loop,
    sentAt: at,
    at,
    modelId: UNKNOWN,
    askedModelId: undefined,
    source: 'other',
    outcome: undefined,
    tokens: noTokens(),
    effort: undefined,
    serverTools: [],
    hostUsd: undefined,
    isHostGuess: false,
    isFast: false,
    isUsOnly: false,
    isRegional: false,
    webSearches: 0,
  }
}
