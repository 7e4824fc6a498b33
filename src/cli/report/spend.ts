import { dollars, plural } from '../../core/format/numbers.ts'
import { addTokens, hitRatio, noTokens, type Tokens } from '../../core/request.ts'

export type TokensJson = Omit<Tokens, 'cacheCreation1h'>

export type SpendJson = {
  requests: number
  /** Of the requests that have a price; null when none has. */
  costUsd: number | null
  unpricedRequests: number
  tokens: TokensJson
  hitRatio: number | null
}

/** Sums of floating-point numbers end in noise. */
export function rounded(value: number | undefined): number | null {
  return value === undefined ? null : Math.round(value * 1e8) / 1e8
}

/** A count of things that have a price, or should have. */
export class Priced {
  count = 0
  unpriced = 0
  usd = 0

  addCost(usd: number | undefined): void {
    this.count++
    if (usd === undefined) this.unpriced++
    else this.usd += usd
  }

  /** Unknown, and not zero, when nothing in it has a price. */
  get cost(): number | undefined {
    return this.count > 0 && this.unpriced === this.count ? undefined : this.usd
  }

  /** A `+` says that part of it is unpriced. */
  get costText(): string {
    return dollars(this.cost) + (this.unpriced > 0 && this.cost !== undefined ? '+' : '')
  }
}

/** Requests, with their tokens and cost. */
export class Spend extends Priced {
  readonly tokens = noTokens()

  add(tokens: Tokens, usd: number | undefined): void {
    this.addCost(usd)
    addTokens(this.tokens, tokens)
  }

  merge({ count, unpriced, usd, tokens }: Spend): void {
    this.count += count
    this.unpriced += unpriced
    this.usd += usd
    addTokens(this.tokens, tokens)
  }

  json(): SpendJson {
    const { input, output, cacheRead, cacheCreation } = this.tokens
    return {
      requests: this.count,
      costUsd: rounded(this.cost),
      unpricedRequests: this.unpriced,
      tokens: { input, output, cacheRead, cacheCreation },
      hitRatio: rounded(hitRatio(this.tokens)),
    }
  }
}

/** Rebuilds, with the tokens written again and what that cost over a cache hit. */
export class Waste extends Priced {
  tokens = 0

  add(tokens: number, usd: number | undefined): void {
    this.addCost(usd)
    this.tokens += tokens
  }

  get summary(): string {
    return `${plural(this.count, 'rebuild')} (${this.costText})`
  }

  json(): { count: number; tokens: number; costUsd: number | null } {
    return { count: this.count, tokens: this.tokens, costUsd: rounded(this.cost) }
  }
}

/** A map that makes an entry the first time its key is asked for. */
export class Tallies<Key, Tally> extends Map<Key, Tally> {
  constructor(private readonly make: (key: Key) => Tally) {
    super()
  }

  of(key: Key): Tally {
    let tally = this.get(key)
    if (tally === undefined) {
      tally = this.make(key)
      this.set(key, tally)
    }
    return tally
  }
}

export const SPEND_CSV = [
  'requests',
  'inputTokens',
  'outputTokens',
  'cacheReadTokens',
  'cacheCreationTokens',
  'hitRatio',
  'costUsd',
  'unpricedRequests',
] as const

export function flatSpend(spend: Spend): Record<(typeof SPEND_CSV)[number], number | null> {
  const { tokens, ...rest } = spend.json()
  return {
    ...rest,
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    cacheReadTokens: tokens.cacheRead,
    cacheCreationTokens: tokens.cacheCreation,
  }
}
