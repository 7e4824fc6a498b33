// The parts of a transcript row that are read. The format is undocumented, so every one may be missing.
import type { ApiUsage } from '../../../core/tokens.ts'
import type { ToolOutcome } from '../../../core/tool-call.ts'

export type Block = {
  type?: string
  id?: string
  name?: string
  input?: Record<string, unknown>
  text?: string
  tool_use_id?: string
  content?: Content
  is_error?: boolean
  /** On a `fallback` block: the model that declined, and why. */
  from?: { model?: string }
  trigger?: { category?: string }
}

export type Content = string | Block[]

export type Iteration = ApiUsage & { type?: string; model?: string }

export type Usage = ApiUsage & {
  iterations?: Iteration[]
  speed?: string
  inference_geo?: string
  server_tool_use?: { web_search_requests?: number }
}

export type Message = {
  id?: string
  model?: string
  content?: Content
  usage?: Usage
  stop_reason?: string
  diagnostics?: { cache_miss_reason?: { type?: string } }
}

export type Row = {
  type?: string
  subtype?: string
  uuid?: string
  parentUuid?: string | null
  timestamp?: string
  sessionId?: string
  cwd?: string
  version?: string
  entrypoint?: string
  gitBranch?: string
  isSidechain?: boolean
  agentId?: string
  isMeta?: boolean
  isCompactSummary?: boolean
  compactMetadata?: { trigger?: string; preTokens?: number }
  message?: Message
  requestId?: string | undefined
  /** Claude Code's own id for the request, which a gateway cannot spoil. */
  requestRef?: string | undefined
  /** On a row that a fork copied: the session that made the request. */
  requestSessionId?: string
  forkedFrom?: unknown
  requestedModel?: string
  /** On an answer that a mod gave in the model's place. */
  answeredWithoutRequest?: boolean
  isAbortedMidStream?: boolean
  effort?: string
  thinkingMetadata?: { level?: string; disabled?: boolean; maxThinkingTokens?: number }
  permissionDecision?: { decision?: string }
  toolDenialKind?: string
  attributionSkill?: string
  attributionAgent?: string
  toolUseResult?: { agentId?: string }
  parentToolUseID?: string
  data?: { type?: string; agentId?: string; message?: Row }
  attachment?: {
    type?: string
    source?: string
    sent?: { model?: string }
    came?: { usage?: Usage; requestId?: string; isAborted?: boolean }
  }
  /** These are on a `pr-link` row. */
  prNumber?: number
  prRepository?: string
  /** These are on a `cost-state` row. */
  totalCostUSD?: number
  startTime?: number
  modelUsage?: Record<string, Record<string, number> | undefined>
}

export type ToolResult = { callId: string; tokens: number; outcome: ToolOutcome; timestamp: string | undefined }

export const BYTES_PER_TOKEN = 4
/** The API scales an image down to about this size. A document is counted as one image. */
const IMAGE_TOKENS = 1600

export function nameIn(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}

let minute = { text: '-', at: 0 }

/** NaN for what is no time. Rows come many to a minute, and `Date.parse` is slow. */
export function timeOf(timestamp: unknown): number {
  if (typeof timestamp !== 'string' || timestamp.length !== 24 || timestamp[23] !== 'Z')
    return Date.parse(timestamp as string)
  if (!timestamp.startsWith(minute.text)) {
    const text = timestamp.slice(0, 'YYYY-MM-DDTHH:MM:'.length)
    minute = { text, at: Date.parse(`${text}00Z`) }
  }
  const digit = (at: number): number => timestamp.charCodeAt(at) - 48
  return minute.at + digit(17) * 10_000 + digit(18) * 1000 + digit(20) * 100 + digit(21) * 10 + digit(22)
}

export function blocksOf(content: Content | undefined): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return Array.isArray(content) ? content : []
}

export function textOf(content: Content | undefined): string {
  return nameIn(blocksOf(content).find((block) => block?.type === 'text')?.text) ?? ''
}

/** Text is measured as it stands in the file, escapes included, so that it need not be decoded. */
export function tokensInBytes(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN)
}

export function estimateTokens(content: Content | undefined): number {
  let tokens = 0
  for (const block of blocksOf(content)) {
    if (block?.type === 'image' || block?.type === 'document') tokens += IMAGE_TOKENS
    else tokens += tokensInBytes(Buffer.byteLength(JSON.stringify(block?.text ?? block)) - '""'.length)
  }
  return tokens
}
