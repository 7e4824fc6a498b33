import type { Request } from '../request.ts'
import { type Cause, reportedCause } from './causes.ts'

/** Smaller losses are the ordinary drift of cache breakpoints. */
export const REBUILD_THRESHOLD = 2000

export const TTL_MS = { '5m': 300_000, '1h': 3_600_000 } as const

/** What a loop's last request left in the cache. */
export type Prefix = {
  /** Absent when the size cannot be known, which skips the next comparison. */
  tokens?: number | undefined
  at: number
  ttlMs: number
  model?: string | undefined
  effort?: string | undefined
  /** What has happened to the conversation since. */
  since?: 'compaction' | 'resume' | undefined
}

export type Rebuild = { tokens: number; cause: Cause }

/** What is known of a request beyond its usage. */
export type Evidence = {
  /** Miss causes that the host or the API gave for this very request. */
  reported?: readonly string[] | undefined
  /** The prefix after a request with server tools, whose usage sums several passes over the prompt. */
  finalPrefix?: number | undefined
}

export function prefixAfter(previous: Prefix | undefined, request: Request, evidence: Evidence = {}): Prefix {
  const { cacheRead, cacheCreation, cacheCreation1h } = request.tokens
  // A request that only reads renews the lifetime that the prefix was written with.
  const written = cacheCreation1h > 0 ? TTL_MS['1h'] : TTL_MS['5m']
  return {
    tokens: request.serverTools.length > 0 ? evidence.finalPrefix : cacheRead + cacheCreation,
    at: request.at,
    ttlMs: cacheCreation === 0 && previous ? previous.ttlMs : written,
    model: request.model,
    effort: request.effort,
  }
}

function rebuiltTokens(before: number, request: Request, { finalPrefix }: Evidence): number {
  const { cacheRead, cacheCreation } = request.tokens
  if (request.serverTools.length === 0) return Math.min(before - cacheRead, cacheCreation)
  if (finalPrefix === undefined) return 0
  // Summed reads hide a loss, but whatever was written beyond the prefix's growth was written again.
  return Math.min(before, cacheCreation - Math.max(0, finalPrefix - before))
}

function observedCause(previous: Prefix, request: Request): Cause | undefined {
  if (request.at - previous.at > previous.ttlMs) return 'expired'
  if (previous.model !== undefined && previous.model !== request.model) return 'model_changed'
  if (previous.effort && request.effort && previous.effort !== request.effort) return 'effort_changed'
  return previous.since
}

function explain(previous: Prefix, request: Request, evidence: Evidence): Cause {
  if (previous.since === 'compaction') return 'compaction'
  const reported = reportedCause(evidence.reported ?? [])
  // "Server side" is only the host's guess when it sees no change of its own.
  if (reported && reported !== 'server_side') return reported
  return observedCause(previous, request) ?? reported ?? 'unknown'
}

/** Compares a request with the one before it in the same loop. Without one, it is a cold start. */
export function detectRebuild(
  previous: Prefix | undefined,
  request: Request,
  evidence: Evidence = {},
): Rebuild | undefined {
  if (previous?.tokens === undefined) return undefined
  const tokens = rebuiltTokens(previous.tokens, request, evidence)
  return tokens > REBUILD_THRESHOLD ? { tokens, cause: explain(previous, request, evidence) } : undefined
}
