import type { TelemetryRecordEntry } from 'claude-code'
import { MAIN, type Outcome, requestId, type Source, UNKNOWN } from '../../core/request.ts'
import { amountIn, type Tokens, tokensOf } from '../../core/tokens.ts'

/** Claude Code's own record of one billed request: its `api_request` event, less what the meter has no use for. */
export type ApiEvent = {
  kind: 'event'
  id: number
  /** Absent for a teammate's requests, and for side queries outside subagents. */
  agentId: string | undefined
  source: Source
  sentAt: number
  modelId: string
  tokens: Tokens
  /** It includes the advisor, search fees and surcharges, none of which the event shows apart. */
  usd: number
  outcome: Outcome
  effort: string | undefined
  isFast: boolean
  /** Whether it is the request behind a call of the WebSearch tool. */
  isSearch: boolean
  /** Whether Claude Code saw a cache miss, and so has just diagnosed one. */
  isMiss: boolean
  durationMs: number
  firstChunkMs: number | undefined
}

const MAIN_STEP = /^(?:sdk|repl_main_thread)/

function sourceOf(querySource: string): Source {
  if (querySource === 'compact') return 'compaction'
  return MAIN_STEP.test(querySource) || querySource.startsWith('agent:') ? 'step' : 'other'
}

export function apiEventOf({ attributes, loggedAt }: Pick<TelemetryRecordEntry, 'attributes' | 'loggedAt'>): ApiEvent {
  const text = (name: string): string | undefined => attributes[name]?.toString() || undefined
  const querySource = text('query_source') ?? ''
  const status = text('request_status')
  const durationMs = amountIn(attributes.duration_ms)
  return {
    kind: 'event',
    id: requestId(attributes.request_id),
    agentId: text('agent_id') ?? (MAIN_STEP.test(querySource) ? MAIN : undefined),
    source: sourceOf(querySource),
    sentAt: Date.parse(loggedAt) - durationMs,
    modelId: text('model') ?? UNKNOWN,
    tokens: tokensOf({
      input_tokens: attributes.input_tokens,
      output_tokens: attributes.output_tokens,
      cache_read_input_tokens: attributes.cache_read_tokens,
      cache_creation_input_tokens: attributes.cache_creation_tokens,
      ephemeral_1h_input_tokens: attributes.cache_creation_1h_tokens,
    }),
    usd: amountIn(attributes.cost_usd),
    outcome: status === undefined ? 'ok' : status === 'cancelled' ? 'interrupted' : 'error',
    effort: text('effort'),
    isFast: attributes.speed === 'fast',
    isSearch: querySource === 'web_search_tool',
    isMiss: attributes.cache_outcome === 'miss',
    durationMs,
    firstChunkMs: attributes.ttft_ms === undefined ? undefined : amountIn(attributes.ttft_ms),
  }
}
