// What one loop's requests would have cost under other settings. Each is given the tokens that it would have had, and
// the difference in their price is added to what it did cost. So under the settings in force nothing changes at all.
import { TTL_MS } from '../cache/rebuild.ts'
import type { PriceBook, PricedRequest } from '../price/price-book.ts'
import { COMPACTION_STEP } from '../request.ts'
import { noTokens, promptTokens, type Tokens } from '../tokens.ts'
import { type CompactionSizes, compactionBefore, isStep, type Past, remember } from './past.ts'

export type Lifetime = keyof typeof TTL_MS

export const LIFETIMES: readonly Lifetime[] = ['5m', '1h']
/** The windows that are tried. Smaller ones would save more on paper, but leave too little room for real work. */
export const WINDOWS = [200_000, 300_000, 400_000]

/** What is changed for one loop. Whatever is absent stays as it was. */
export type LoopPolicy = {
  lifetime?: Lifetime | undefined
  window?: number | undefined
  modelId?: string | undefined
  /** Whether to answer the dear end of an estimate's range. */
  isDearEnd?: boolean
}

/** Claude Code compacts this far below its window. */
export const COMPACT_MARGIN = 33_000

/** At the dear end of an estimate: what the model reads again after a compaction, and a weaker model's extra work. */
const DEAR_END = { readAgainTokens: 40_000, summaryTimes: 2, workTimes: 1.5 }

/** Where the conversation would stand after the latest step. */
export type Position = {
  /** How much smaller it is than it really was. This is below zero where a real compaction was spared. */
  cut: number
  prompt: number
  cached: number
}

const familyOf = (model: string): string | undefined => model.split('-')[1]

export class LoopReplay {
  /** How many compactions the policy has added, less those that it has spared. */
  compactions = 0

  constructor(
    private readonly policy: LoopPolicy,
    private readonly book: PriceBook,
    private readonly past: Past,
    readonly position: Position = { cut: 0, prompt: 0, cached: 0 },
  ) {}

  /** Takes the loop's requests in order, and answers each one's dollars. */
  take(request: PricedRequest): number {
    const usd = this.costOf(request)
    remember(this.past, request)
    return usd
  }

  /** Like `take`, for replays that share one `past`. A step that spares a compaction gives its dollars back. */
  costOf(request: PricedRequest): number {
    const usd = request.usd ?? 0
    const actual = isStep(request) ? this.book.tokenCost(request, request.tokens) : undefined
    if (actual === undefined) return usd

    const { read, extraUsd } = this.underWindow(request, this.readUnderLifetime(request))
    const tokens = this.tokensWith(request.tokens, read)
    // With server tools, the usage sums several passes over the prompt.
    if (request.serverTools.length === 0) {
      this.position.prompt = promptTokens(tokens) + tokens.output
      this.position.cached = tokens.cacheRead + tokens.cacheCreation
    }
    const { isDearEnd, modelId = request.model } = this.policy
    const isOtherFamily = modelId !== request.model && familyOf(modelId) !== familyOf(request.model)
    const work = isDearEnd && isOtherFamily ? DEAR_END.workTimes : 1
    return (usd + (this.price(request, tokens) - actual) + extraUsd) * work
  }

  private price(request: PricedRequest, tokens: Tokens): number {
    const { isFast, isUsOnly, isRegional, webSearches } = request
    const modelId = this.policy.modelId ?? request.modelId
    const askedModelId = this.policy.modelId ?? request.askedModelId
    const priced = { modelId, askedModelId, isFast, isUsOnly, isRegional, webSearches, tokens }
    return this.book.tokenCost(priced, tokens) ?? 0
  }

  private isAlive({ sentAt }: PricedRequest, ttlMs: number | undefined): boolean {
    const { last } = this.past
    return last !== undefined && sentAt - last.sentAt <= (ttlMs ?? last.ttlMs)
  }

  private get sizes(): CompactionSizes {
    const { summary, carried } = this.past.sizes
    if (!this.policy.isDearEnd) return this.past.sizes
    return { summary: summary * DEAR_END.summaryTimes, carried: carried + DEAR_END.readAgainTokens }
  }

  private get ttlMs(): number | undefined {
    return this.policy.lifetime && TTL_MS[this.policy.lifetime]
  }

  /** How much of the real prompt it would have read from the cache. */
  private readUnderLifetime(request: PricedRequest): number {
    const { tokens, rebuild, model, effort } = request
    const { start, last } = this.past
    const [was, wouldBe] = [this.isAlive(request, undefined), this.isAlive(request, this.ttlMs)]
    if (was === wouldBe) return tokens.cacheRead
    if (was) return Math.min(tokens.cacheRead, start.read)
    // An expiry hides any other cause, so those that the records show are looked for here.
    const isSame = last?.model === model && last.effort === effort && !compactionBefore(request, this.past)
    return tokens.cacheRead + (rebuild?.cause === 'expired' && isSame ? rebuild.tokens : 0)
  }

  /** Moves `cut` for this step. Answers what it reads of the prompt that is left, and what compacting adds or saves. */
  private underWindow(request: PricedRequest, read: number): { read: number; extraUsd: number } {
    const { position, policy } = this
    const { start, last, compactionUsd } = this.past
    if (!last || policy.window === undefined) return { read, extraUsd: 0 }
    const [prompt, threshold] = [promptTokens(request.tokens), policy.window - COMPACT_MARGIN]
    const warm = this.isAlive(request, this.ttlMs) ? position.cached : start.read
    const compaction = compactionBefore(request, this.past)
    const uncompacted = Math.ceil((compaction?.tokens ?? 0) / COMPACTION_STEP) * COMPACTION_STEP - position.cut
    if (compaction?.isAuto && uncompacted < threshold) {
      position.cut = prompt - uncompacted
      this.compactions--
      return { read: warm, extraUsd: -compactionUsd }
    }
    // A rewind can take the conversation back past what was cut.
    position.cut = compaction ? 0 : Math.min(position.cut, Math.max(0, prompt - start.prompt))
    const after = start.prompt + this.sizes.carried
    // It goes by the size before the step, which is the least that Claude Code can have counted.
    if (
      !compaction &&
      position.prompt > threshold &&
      prompt - position.cut > after &&
      request.serverTools.length === 0
    ) {
      const summing = {
        ...noTokens(),
        cacheRead: warm,
        input: Math.max(0, prompt - position.cut - warm),
        output: this.sizes.summary,
      }
      position.cut = prompt - after
      this.compactions++
      return { read: Math.min(read, start.read), extraUsd: this.price(request, summing) }
    }
    // What was cut came after the first prompt, so a read that ends inside that one is the same.
    return { read: read <= start.prompt ? read : Math.max(start.prompt, read - position.cut), extraUsd: 0 }
  }

  private tokensWith(real: Tokens, read: number): Tokens {
    const prompt = promptTokens(real) - this.position.cut
    const isCached = real.cacheRead + real.cacheCreation > 0
    const input = isCached ? Math.min(real.input, prompt) : prompt
    const cacheRead = Math.min(read, prompt - input)
    const cacheCreation = prompt - input - cacheRead
    const realShare =
      real.cacheCreation > 0
        ? real.cacheCreation1h / real.cacheCreation
        : Number(this.past.last?.ttlMs === TTL_MS['1h'])
    const share = this.policy.lifetime ? Number(this.policy.lifetime === '1h') : realShare
    return { input, output: real.output, cacheRead, cacheCreation, cacheCreation1h: Math.round(cacheCreation * share) }
  }
}
