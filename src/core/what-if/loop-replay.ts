// What one loop's requests would have cost under other settings. Each is given the tokens that it would have had, and
// the difference in their price is added to what it did cost. So under the settings in force nothing changes at all.
import { TTL_MS } from '../cache/rebuild.ts'
import type { PriceBook, PricedRequest } from '../price/price-book.ts'
import type { Compaction } from '../request.ts'
import { noTokens, promptTokens, type Tokens } from '../tokens.ts'

export type Lifetime = keyof typeof TTL_MS

/** What is changed for one loop. Whatever is absent stays as it was. */
export type LoopPolicy = { lifetime?: Lifetime | undefined; window?: number | undefined; modelId?: string | undefined }

/** What a compaction writes as its summary, and what the next prompt holds beyond the loop's first. */
export type CompactionSizes = { summary: number; carried: number }

/** Claude Code compacts this far below its window. */
export const COMPACT_MARGIN = 33_000

/** The step before, as it was and as it would have been. */
type Before = { request: PricedRequest; ttlMs: number; prompt: number; cached: number }

/** A request that only the journal has shows a compaction by its rebuild alone. */
function compactionBefore({ compaction, rebuild }: PricedRequest): Compaction | undefined {
  return compaction ?? (rebuild?.cause === 'compaction' ? { isAuto: false, tokens: 0 } : undefined)
}

export class LoopReplay {
  /** How many compactions the policy has added, less those that it has spared. */
  compactions = 0
  private before: Before | undefined
  /** The loop's first prompt, which no compaction takes away, and how much of it others had cached. */
  private start = { prompt: 0, read: 0 }
  /** How much smaller the conversation is than it really was. It is below zero where a real compaction was spared. */
  private cut = 0
  /** What the real compaction since the step before has been put down for. */
  private compactionUsd = 0

  constructor(
    private readonly policy: LoopPolicy,
    private readonly book: PriceBook,
    private readonly sizes: CompactionSizes,
  ) {}

  /** Takes the loop's requests in order, and answers each one's dollars. A step that spares a compaction gives those back. */
  take(request: PricedRequest): number {
    const usd = request.usd ?? 0
    if (request.source === 'compaction') this.compactionUsd += usd
    const actual = request.source === 'step' ? this.book.tokenCost(request, request.tokens) : undefined
    if (actual === undefined || promptTokens(request.tokens) === 0) return usd

    const { before } = this
    if (!before) this.start = { prompt: promptTokens(request.tokens), read: request.tokens.cacheRead }
    const { read, extraUsd } = this.underWindow(request, this.readUnderLifetime(request))
    const tokens = this.tokensWith(request.tokens, read)
    const { cacheCreation, cacheCreation1h } = request.tokens
    this.compactionUsd = 0
    this.before = {
      request,
      ttlMs: cacheCreation === 0 ? (before?.ttlMs ?? TTL_MS['5m']) : TTL_MS[cacheCreation1h > 0 ? '1h' : '5m'],
      // With server tools, the usage sums several passes over the prompt.
      prompt: request.serverTools.length > 0 ? (before?.prompt ?? 0) : promptTokens(tokens) + tokens.output,
      cached: request.serverTools.length > 0 ? (before?.cached ?? 0) : tokens.cacheRead + tokens.cacheCreation,
    }
    return usd + (this.price(request, tokens) - actual) + extraUsd
  }

  private price(request: PricedRequest, tokens: Tokens): number {
    const { isFast, isUsOnly, isRegional, webSearches } = request
    const modelId = this.policy.modelId ?? request.modelId
    const askedModelId = this.policy.modelId ?? request.askedModelId
    const priced = { modelId, askedModelId, isFast, isUsOnly, isRegional, webSearches, tokens }
    return this.book.tokenCost(priced, tokens) ?? 0
  }

  private isAlive({ sentAt }: PricedRequest, ttlMs: number | undefined): boolean {
    return this.before !== undefined && sentAt - this.before.request.sentAt <= (ttlMs ?? this.before.ttlMs)
  }

  private get ttlMs(): number | undefined {
    return this.policy.lifetime && TTL_MS[this.policy.lifetime]
  }

  /** How much of the real prompt it would have read from the cache. */
  private readUnderLifetime(request: PricedRequest): number {
    const { tokens, rebuild, model, effort } = request
    const [was, wouldBe] = [this.isAlive(request, undefined), this.isAlive(request, this.ttlMs)]
    if (was === wouldBe) return tokens.cacheRead
    if (was) return Math.min(tokens.cacheRead, this.start.read)
    // An expiry hides any other cause, so those that the records show are looked for here.
    const isSame =
      this.before?.request.model === model && this.before.request.effort === effort && !compactionBefore(request)
    return tokens.cacheRead + (rebuild?.cause === 'expired' && isSame ? rebuild.tokens : 0)
  }

  /** Moves `cut` for this step. Answers what it reads of the prompt that is left, and what compacting adds or saves. */
  private underWindow(request: PricedRequest, read: number): { read: number; extraUsd: number } {
    const { before, start, policy } = this
    if (!before || policy.window === undefined) return { read, extraUsd: 0 }
    const [prompt, threshold] = [promptTokens(request.tokens), policy.window - COMPACT_MARGIN]
    const warm = this.isAlive(request, this.ttlMs) ? before.cached : start.read
    const compaction = compactionBefore(request)
    if (compaction?.isAuto && compaction.tokens - this.cut < threshold) {
      this.cut = prompt - (compaction.tokens - this.cut)
      this.compactions--
      return { read: warm, extraUsd: -this.compactionUsd }
    }
    // A rewind can take the conversation back past what was cut.
    this.cut = compaction ? 0 : Math.min(this.cut, Math.max(0, prompt - start.prompt))
    const after = start.prompt + this.sizes.carried
    // It goes by the size before the step, which is the least that Claude Code can have counted.
    if (!compaction && before.prompt > threshold && prompt - this.cut > after && request.serverTools.length === 0) {
      const summing = {
        ...noTokens(),
        cacheRead: warm,
        input: Math.max(0, prompt - this.cut - warm),
        output: this.sizes.summary,
      }
      this.cut = prompt - after
      this.compactions++
      return { read: Math.min(read, start.read), extraUsd: this.price(request, summing) }
    }
    // What was cut came after the first prompt, so a read that ends inside that one is the same.
    return { read: read <= start.prompt ? read : Math.max(start.prompt, read - this.cut), extraUsd: 0 }
  }

  private tokensWith(real: Tokens, read: number): Tokens {
    const prompt = promptTokens(real) - this.cut
    const isCached = real.cacheRead + real.cacheCreation > 0
    const input = isCached ? Math.min(real.input, prompt) : prompt
    const cacheRead = Math.min(read, prompt - input)
    const cacheCreation = prompt - input - cacheRead
    const realShare =
      real.cacheCreation > 0 ? real.cacheCreation1h / real.cacheCreation : Number(this.before?.ttlMs === TTL_MS['1h'])
    const share = this.policy.lifetime ? Number(this.policy.lifetime === '1h') : realShare
    return { input, output: real.output, cacheRead, cacheCreation, cacheCreation1h: Math.round(cacheCreation * share) }
  }
}
