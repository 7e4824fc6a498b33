// What a replay remembers of a loop's real requests. It is the same under every policy, and is plain data.
import { TTL_MS, writtenTtlMs } from '../cache/rebuild.ts'
import type { PricedRequest } from '../price/price-book.ts'
import type { Compaction } from '../request.ts'
import { promptTokens } from '../tokens.ts'

/** What a compaction writes as its summary, and what the next prompt holds beyond the loop's first. */
export type CompactionSizes = { summary: number; carried: number }

/** A guess, for a conversation that has not compacted yet. The estimate's range allows for it. */
export const USUAL_SIZES: CompactionSizes = { summary: 5000, carried: 20_000 }

export type Past = {
  /** The loop's first prompt, which no compaction takes away, and how much of it others had cached. */
  start: { prompt: number; read: number }
  /** The latest step, with the lifetime of what it left in the cache. */
  last?: { sentAt: number; prompt: number; model: string; effort: string | undefined; ttlMs: number }
  /** What the real compaction since that step has been put down for. */
  compactionUsd: number
  /** Those of the loop's own latest compaction, once it has had one. */
  sizes: CompactionSizes
}

export function noPast(sizes: CompactionSizes): Past {
  return { start: { prompt: 0, read: 0 }, compactionUsd: 0, sizes }
}

/** The mod may not have heard of it, as when a process ended between the two. Then the rebuild or the size shows it. */
export function compactionBefore({ compaction, rebuild, tokens }: PricedRequest, past: Past): Compaction | undefined {
  const hasShrunk = past.compactionUsd > 0 && promptTokens(tokens) < (past.last?.prompt ?? 0)
  return compaction ?? (hasShrunk || rebuild?.cause === 'compaction' ? { isAuto: false, tokens: 0 } : undefined)
}

/** Older transcripts keep a response's count from its first chunk, which is a few tokens. */
const LEAST_SUMMARY = 100

/** The tokens that a compaction's own request wrote, where they are known. */
export function summaryOf({ source, tokens, hostUsd }: PricedRequest): number | undefined {
  return source === 'compaction' && tokens.output >= (hostUsd === undefined ? LEAST_SUMMARY : 1)
    ? tokens.output
    : undefined
}

export function isStep({ source, tokens }: PricedRequest): boolean {
  return source === 'step' && promptTokens(tokens) > 0
}

/** Adds a request, once every policy has been replayed on it. */
export function remember(past: Past, request: PricedRequest): void {
  const { source, tokens, sentAt, model, effort } = request
  if (source === 'compaction') {
    past.compactionUsd += request.usd ?? 0
    past.sizes = { ...past.sizes, summary: summaryOf(request) ?? past.sizes.summary }
  }
  if (!isStep(request)) return
  const prompt = promptTokens(tokens)
  if (!past.last) past.start = { prompt, read: tokens.cacheRead }
  else if (compactionBefore(request, past))
    past.sizes = { ...past.sizes, carried: Math.max(0, prompt - past.start.prompt) }
  past.last = { sentAt, prompt, model, effort, ttlMs: writtenTtlMs(request) ?? past.last?.ttlMs ?? TTL_MS['5m'] }
  past.compactionUsd = 0
}
