// What each part of a conversation costs over all the requests that carry it.
//
// A prompt is read from the cache up to some point, written to it up to another, and is plain input after that. So a
// request has three prices, and a part pays the one for where it lies. With reads at $0.20 and writes at $5 a million,
// 10,000 tokens that are written, read 50 times and written again after a pause cost 0.05 + 0.10 + 0.05 = $0.20.
import type { PriceBook, PricedRequest } from '../../../core/price/price-book.ts'
import { noTokens, promptTokens, type Tokens } from '../../../core/tokens.ts'
import { countWhile } from '../../binary-search.ts'

/** Some tokens of a prompt, and the account that their cost goes to. */
export type Load = { tokens: number; account: { usd: number } }

/** Dollars a token. */
export type TokenPrices = { read: number; write: number; input: number }

export const FREE: TokenPrices = { read: 0, write: 0, input: 0 }

/** All that one request added. The cache is hit only where an earlier request ended, so a layer has one price. */
type Layer = {
  loads: readonly Load[]
  /** Its own tokens, and those of all the layers up to its end. */
  tokens: number
  total: number
  /** Where in the prompt its middle is. Sizes are estimates, and the middle is the least upset by that. */
  middle: number
  /** Dollars a token that it and every layer before it owe. They are handed down as layers go, which saves a pass. */
  owed: number
}

export function pricesOf(request: PricedRequest, book: PriceBook): TokenPrices {
  const { cacheCreation, cacheCreation1h } = request.tokens
  const priceOf = (tokens: Partial<Tokens>): number => book.tokenCost(request, Object.assign(noTokens(), tokens)) ?? 0
  return {
    read: priceOf({ cacheRead: 1 }),
    write: priceOf({ cacheCreation: 1, cacheCreation1h: cacheCreation1h / (cacheCreation || 1) }),
    input: priceOf({ input: 1 }),
  }
}

/** Tool definitions open the prompt, so a request that found anything in the cache found them. */
function openingPrice({ cacheRead, cacheCreation }: Tokens, prices: TokenPrices): number {
  if (cacheRead > 0) return prices.read
  return cacheCreation > 0 ? prices.write : prices.input
}

/** `defined` has each account's tokens. Estimates that come to more than the whole prompt are scaled down to it. */
export function chargeDefinitions(
  defined: ReadonlyMap<Load['account'], number>,
  tokens: Tokens,
  prices: TokenPrices,
): void {
  let total = 0
  for (const size of defined.values()) total += size
  const price = openingPrice(tokens, prices) * Math.min(1, promptTokens(tokens) / total)
  for (const [account, size] of defined) account.usd += size * price
}

export class PromptLayers {
  private readonly layers: Layer[] = []
  private prompt = 0

  /** Takes a loop's steps in order, each with what it is the first to carry. */
  take({ tokens, serverTools }: PricedRequest, loads: readonly Load[], prices: TokenPrices): void {
    const added = loads.reduce((sum, load) => sum + load.tokens, 0)
    // With server tools, the usage sums several passes over the prompt. One pass is counted.
    const isSummed = serverTools.length > 0 && this.prompt > 0
    const prompt = Math.min(promptTokens(tokens), isSummed ? this.prompt + added : Infinity)
    const read = isSummed ? Math.min(tokens.cacheRead, this.prompt) : tokens.cacheRead
    this.prompt = prompt

    // A rewind, or the clearing of old results, leaves a prompt with no room for all that it had.
    const size = Math.min(added, prompt)
    const isGone = (layer: Layer): boolean => layer.middle > prompt - size / 2 || layer.total > prompt - size
    for (let last = this.layers.at(-1); last && isGone(last); last = this.layers.at(-1)) this.drop()
    if (size > 0) {
      const total = (this.layers.at(-1)?.total ?? 0) + size
      this.layers.push({ loads, tokens: size, total, middle: prompt - size / 2, owed: 0 })
    }

    this.chargeUpTo(prompt, prices.input)
    this.chargeUpTo(read + tokens.cacheCreation, prices.write - prices.input)
    this.chargeUpTo(read, prices.read - prices.write)
  }

  /** Pays every account what it is due. Call it at a compaction and at the end. */
  clear(): void {
    while (this.layers.length > 0) this.drop()
    this.prompt = 0
  }

  private chargeUpTo(position: number, price: number): void {
    const count = countWhile(this.layers, ({ middle }) => middle <= position)
    if (count > 0) (this.layers[count - 1] as Layer).owed += price
  }

  private drop(): void {
    const { loads, tokens, owed } = this.layers.pop() as Layer
    const fits = tokens / loads.reduce((sum, load) => sum + load.tokens, 0)
    for (const load of loads) load.account.usd += load.tokens * fits * owed
    const before = this.layers.at(-1)
    if (before) before.owed += owed
  }
}
