import { promptTokens, type Tokens } from '../tokens.ts'

/** US dollars per million tokens. */
export type Rates = { input: number; output: number; cacheRead: number; cacheWrite: number; cacheWrite1h: number }

export type ModelRates = Rates & {
  /** Dearer rates for the whole of a request whose prompt is `above` this size. */
  long?: Rates & { above: number }
}

/** The rates that a request with these tokens pays. */
export function ratesFor(rates: ModelRates, tokens: Tokens): Rates {
  return rates.long && promptTokens(tokens) > rates.long.above ? rates.long : rates
}

export function costAt(rates: Rates, tokens: Tokens): number {
  return (
    (tokens.input * rates.input +
      tokens.output * rates.output +
      tokens.cacheRead * rates.cacheRead +
      (tokens.cacheCreation - tokens.cacheCreation1h) * rates.cacheWrite +
      tokens.cacheCreation1h * rates.cacheWrite1h) /
    1e6
  )
}

/** What writing `rebuilt` tokens cost over reading them, at the mix of lifetimes that the request wrote. */
export function rebuildCostAt(rates: Rates, tokens: Tokens, rebuilt: number): number {
  const oneHour = tokens.cacheCreation > 0 ? tokens.cacheCreation1h / tokens.cacheCreation : 0
  const write = oneHour * rates.cacheWrite1h + (1 - oneHour) * rates.cacheWrite
  return Math.max(0, rebuilt * (write - rates.cacheRead)) / 1e6
}
