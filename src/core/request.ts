/** Token counts as Anthropic reports them: `input` leaves out what was read from or written to the cache. */
export type Tokens = {
  input: number
  output: number
  cacheRead: number
  cacheCreation: number
  /** The part of `cacheCreation` that was written for an hour; the rest is priced as five minutes. */
  cacheCreation1h: number
}

/** What made a request. Only a `step` belongs to a loop's own conversation. */
export type Source = 'step' | 'compaction' | 'advisor' | 'other'

/** One model request. A live step and a transcript row both become this. */
export type Request = {
  /** When it was sent, in epoch milliseconds: a cache's lifetime counts from here. */
  at: number
  /** The model that answered, as `PriceBook.name` spells it. */
  model: string
  agentId: string
  agentType: string
  source: Source
  tokens: Tokens
  effort?: string | undefined
  /** The name of each tool call that the API ran inside the request. */
  serverTools: readonly string[]
}

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const

/** The agent id and agent type of the main conversation. */
export const MAIN = 'main'

/** Stands for any name that the host does not give. */
export const UNKNOWN = 'unknown'

/** Usage as the Messages API nests it in transcripts, or as the host flattens it for a mod. */
export type ApiUsage = {
  input_tokens?: number | null
  output_tokens?: number | null
  cache_read_input_tokens?: number | null
  cache_creation_input_tokens?: number | null
  ephemeral_1h_input_tokens?: number | null
  cache_creation?: { ephemeral_1h_input_tokens?: number | null } | null
}

/** A gateway or a converted file may quote its numbers. */
function count(value: unknown): number {
  const number = typeof value === 'string' ? Number(value) : value
  return typeof number === 'number' && Number.isFinite(number) && number > 0 ? number : 0
}

export function tokensOf(usage: ApiUsage | null | undefined): Tokens {
  const cacheCreation = count(usage?.cache_creation_input_tokens)
  const oneHour = usage?.ephemeral_1h_input_tokens ?? usage?.cache_creation?.ephemeral_1h_input_tokens
  return {
    input: count(usage?.input_tokens),
    output: count(usage?.output_tokens),
    cacheRead: count(usage?.cache_read_input_tokens),
    cacheCreation,
    cacheCreation1h: Math.min(count(oneHour), cacheCreation),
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

/** Everything that the model read: the size of the context. */
export function promptTokens(tokens: Tokens): number {
  return tokens.input + tokens.cacheRead + tokens.cacheCreation
}

/** The share of the prompt that came from the cache; undefined when there was no prompt. */
export function hitRatio(tokens: Tokens): number | undefined {
  const prompt = promptTokens(tokens)
  return prompt > 0 ? tokens.cacheRead / prompt : undefined
}
