import { canonicalModel } from '../price/model-name.ts'
import type { Request } from '../request.ts'
import { promptTokens } from '../tokens.ts'
import { CAUSES, type Cause, remedyFor, reportedCause } from './causes.ts'
import { type LeadUp, NO_LEAD_UP } from './lead-up.ts'

/** Smaller losses are the ordinary drift of cache breakpoints. */
const REBUILD_THRESHOLD = 2000

export const TTL_MS = { '5m': 300_000, '1h': 3_600_000 } as const

/** What a loop's last request left in the cache. */
export type Prefix = {
  /** Absent when the size cannot be known, which skips the next comparison. */
  tokens?: number | undefined
  at: number
  ttlMs: number
  /** The request itself. Absent where Claude Code restored the conversation, and `ttlMs` is then only inferred. */
  request?: Request | undefined
  /** What has happened to the conversation since. */
  since?: 'compaction' | 'resume' | undefined
}

export type Rebuild = {
  tokens: number
  cause: Cause
  /** Whether it came between two steps of one turn, rather than after a prompt. */
  isInTurn: boolean
  /** For an unknown cause: what came just before it. */
  after: string | undefined
}

/** What is known of a request beyond its record. */
export type Evidence = {
  /** Miss causes that Claude Code or the API gave for this very request. */
  reported?: readonly string[] | undefined
  /** The prefix after a request with server tools, whose usage sums several passes over the prompt. */
  finalPrefix?: number | undefined
  leadUp?: LeadUp | undefined
}

/** The cause in words. For an unknown one, it says what came before. */
export function causeText({ cause, after }: Rebuild): string {
  return after === undefined ? CAUSES[cause].label : `${CAUSES[cause].label}, after ${after}`
}

export function remedyOf({ cause, isInTurn }: Rebuild): string {
  return remedyFor(cause, isInTurn)
}

/** The lifetime of what a request wrote; undefined if it wrote nothing. */
export function writtenTtlMs({ tokens }: Request): number | undefined {
  if (tokens.cacheCreation === 0) return undefined
  return tokens.cacheCreation1h > 0 ? TTL_MS['1h'] : TTL_MS['5m']
}

function rebuiltTokens(before: number, request: Request, { finalPrefix }: Evidence): number {
  const { cacheRead, cacheCreation } = request.tokens
  if (request.serverTools.length === 0) return Math.min(before - cacheRead, cacheCreation)
  if (finalPrefix === undefined) return 0
  // Summed reads hide a loss, but whatever was written beyond the prefix's growth was written again.
  return Math.min(before, cacheCreation - Math.max(0, finalPrefix - before))
}

/** A difference between the two requests that is known to lose the cache. */
function changeBetween(previous: Prefix, request: Request): Cause | undefined {
  const before = previous.request
  if (request.sentAt - previous.at > previous.ttlMs) return 'expired'
  if (!before) return undefined
  if (canonicalModel(before.modelId) !== canonicalModel(request.modelId)) return 'model_changed'
  if (before.effort && request.effort && before.effort !== request.effort) return 'effort_changed'
  const isOtherLifetime = before.tokens.cacheCreation > 0 && writtenTtlMs(request) !== previous.ttlMs
  const isOtherService = before.isFast !== request.isFast || before.isUsOnly !== request.isUsOnly
  return isOtherLifetime || isOtherService ? 'settings_changed' : undefined
}

function causeOf(previous: Prefix, request: Request, { reported: words = [], leadUp }: Evidence): Cause {
  if (previous.since === 'compaction') return 'compaction'
  const reported = reportedCause(words)
  const toolSearch = leadUp?.hasSearchedTools ? 'tool_search' : undefined
  if (reported === 'tools_changed') return toolSearch ?? reported
  // "Server side" is only Claude Code's guess when it sees no change of its own.
  if (reported && reported !== 'server_side') return reported
  return changeBetween(previous, request) ?? previous.since ?? toolSearch ?? reported ?? 'unknown'
}

function rebuildOf(previous: Prefix | undefined, request: Request, evidence: Evidence): Rebuild | undefined {
  const tokens = previous?.tokens === undefined ? 0 : rebuiltTokens(previous.tokens, request, evidence)
  if (!previous || tokens <= REBUILD_THRESHOLD) return undefined
  const cause = causeOf(previous, request, evidence)
  const { hasPrompt, what } = evidence.leadUp ?? NO_LEAD_UP
  return { tokens, cause, isInTurn: !hasPrompt && what !== undefined, after: cause === 'unknown' ? what : undefined }
}

/** Compares a step with what the one before it left in the loop's cache. With no `previous`, it is a cold start. */
export function followCache(
  previous: Prefix | undefined,
  request: Request,
  evidence: Evidence = {},
): { prefix: Prefix | undefined; rebuild: Rebuild | undefined } {
  // A request that got no usage has neither read the cache nor lost it.
  if (promptTokens(request.tokens) === 0) return { prefix: previous, rebuild: undefined }
  const { cacheRead, cacheCreation } = request.tokens
  const prefix = {
    tokens: request.serverTools.length > 0 ? evidence.finalPrefix : cacheRead + cacheCreation,
    at: request.sentAt,
    // A request that only reads renews the lifetime that the prefix was written with.
    ttlMs: writtenTtlMs(request) ?? previous?.ttlMs ?? TTL_MS['5m'],
    request,
  }
  return { prefix, rebuild: rebuildOf(previous, request, evidence) }
}
