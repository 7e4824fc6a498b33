/** Token counts as Anthropic reports them: `input` leaves out what was read from or written to the cache. */
export type Tokens = {
  input: number
  output: number
  cacheRead: number
  cacheCreation: number
  /** The part of `cacheCreation` that was written for an hour; the rest is priced as five minutes. */
  cacheCreation1h: number
}

/** Usage as the Messages API nests it in transcripts, or as Claude Code flattens it for a mod. */
export type ApiUsage = {
  input_tokens?: unknown
  output_tokens?: unknown
  cache_read_input_tokens?: unknown
  cache_creation_input_tokens?: unknown
  ephemeral_1h_input_tokens?: unknown
  cache_creation?: { ephemeral_1h_input_tokens?: unknown } | null
}

/** A number that cannot be negative, and 0 for anything else. A gateway or a converted file may quote its numbers. */
export function amountIn(value: unknown): number {
  const number = typeof value === 'string' ? Number(value) : value
  return typeof number === 'number' && Number.isFinite(number) && number > 0 ? number : 0
}

export function tokensOf(usage: ApiUsage | null | undefined): Tokens {
  const cacheCreation = amountIn(usage?.cache_creation_input_tokens)
  const oneHour = usage?.ephemeral_1h_input_tokens ?? usage?.cache_creation?.ephemeral_1h_input_tokens
  return {
    input: amountIn(usage?.input_tokens),
    output: amountIn(usage?.output_tokens),
    cacheRead: amountIn(usage?.cache_read_input_tokens),
    cacheCreation,
    cacheCreation1h: Math.min(amountIn(oneHour), cacheCreation),
  }
}

export function noTokens(): Tokens {
  return tokensOf(undefined)
}

/** Adds `more` to `sum` in place; `times` of -1 subtracts it. */
export function addTokens(sum: Tokens, more: Tokens, times = 1): Tokens {
  sum.input += more.input * times
  sum.output += more.output * times
  sum.cacheRead += more.cacheRead * times
  sum.cacheCreation += more.cacheCreation * times
  sum.cacheCreation1h += more.cacheCreation1h * times
  return sum
}

/** What `all` has over `part`, kind by kind, and never less than nothing. */
export function tokensBeyond(all: Tokens, part: Tokens): Tokens {
  return tokensOf({
    input_tokens: all.input - part.input,
    output_tokens: all.output - part.output,
    cache_read_input_tokens: all.cacheRead - part.cacheRead,
    cache_creation_input_tokens: all.cacheCreation - part.cacheCreation,
    ephemeral_1h_input_tokens: all.cacheCreation1h - part.cacheCreation1h,
  })
}

/** Everything that the model read: the size of the context. */
export function promptTokens(tokens: Tokens): number {
  return tokens.input + tokens.cacheRead + tokens.cacheCreation
}

export function tokenCount(tokens: Tokens): number {
  return promptTokens(tokens) + tokens.output
}

/** The share of the prompt that came from the cache; undefined when there was no prompt. */
export function hitRatio(tokens: Tokens): number | undefined {
  const prompt = promptTokens(tokens)
  return prompt > 0 ? tokens.cacheRead / prompt : undefined
}
