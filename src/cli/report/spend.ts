// Tallies as the command prints them.
import { dollars, plural, whole } from '../../core/format/numbers.ts'
import { type Cost, knownUsd, type RebuildTally, type Tally } from '../../core/tally.ts'
import { hitRatio, type Tokens } from '../../core/tokens.ts'

export type SpendJson = {
  requests: number
  /** Of the requests that have a price; null when none has. */
  costUsd: number | null
  unpricedRequests: number
  tokens: Omit<Tokens, 'cacheCreation1h'>
  hitRatio: number | null
}

/** Sums of floating-point numbers end in noise. */
export function rounded(value: number | undefined): number | null {
  return value === undefined ? null : Math.round(value * 1e8) / 1e8
}

/** A `+` says that part of it is unpriced, or is not known at all. */
export function costText(cost: Cost, isIncomplete = false): string {
  const usd = knownUsd(cost)
  return dollars(usd) + (usd !== undefined && (cost.unpriced > 0 || isIncomplete) ? '+' : '')
}

export function tokensJson(tokens: Tokens): Pick<SpendJson, 'tokens' | 'hitRatio'> {
  const { input, output, cacheRead, cacheCreation } = tokens
  return { tokens: { input, output, cacheRead, cacheCreation }, hitRatio: rounded(hitRatio(tokens)) }
}

export function spendJson(spend: Tally): SpendJson {
  return {
    requests: spend.requests,
    costUsd: rounded(knownUsd(spend)),
    unpricedRequests: Math.min(spend.unpriced, spend.requests),
    ...tokensJson(spend.tokens),
  }
}

export function rebuildsText(tally: RebuildTally): string {
  return `${plural(tally.rebuilds, 'rebuild')} (${costText(tally)})`
}

/** For under a heading that says what is counted. */
export function rebuildsFigure(tally: RebuildTally): string {
  return `${whole(tally.rebuilds)} (${costText(tally)})`
}

export function rebuildsJson(tally: RebuildTally): { count: number; tokens: number; costUsd: number | null } {
  return { count: tally.rebuilds, tokens: tally.tokens, costUsd: rounded(knownUsd(tally)) }
}

export const TOKENS_CSV = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheCreationTokens', 'hitRatio'] as const

export function flatTokens(tokens: Tokens): Record<(typeof TOKENS_CSV)[number], number | null> {
  return {
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    cacheReadTokens: tokens.cacheRead,
    cacheCreationTokens: tokens.cacheCreation,
    hitRatio: rounded(hitRatio(tokens)),
  }
}

export const SPEND_CSV = ['requests', ...TOKENS_CSV, 'costUsd', 'unpricedRequests'] as const

export function flatSpend(spend: Tally): Record<(typeof SPEND_CSV)[number], number | null> {
  const { requests, costUsd, unpricedRequests } = spendJson(spend)
  return { requests, costUsd, unpricedRequests, ...flatTokens(spend.tokens) }
}
