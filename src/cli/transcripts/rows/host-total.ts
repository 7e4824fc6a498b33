import { UNKNOWN } from '../../../core/request.ts'
import { amountIn, noTokens, tokensOf } from '../../../core/tokens.ts'
import type { HostTotal, ModelTotal } from '../scan.ts'
import type { Row } from './row.ts'

/** Reads a `cost-state` row. It has no time of its own, so `at` is that of the row before it. */
export function hostTotalIn(row: Row, session: string, at: number): HostTotal {
  const models = Object.entries(row.modelUsage ?? {}).map(([modelId, used]): ModelTotal => {
    const tokens = tokensOf({
      input_tokens: used?.inputTokens,
      output_tokens: used?.outputTokens,
      cache_read_input_tokens: used?.cacheReadInputTokens,
      cache_creation_input_tokens: used?.cacheCreationInputTokens,
      ephemeral_1h_input_tokens: used?.cacheCreationEphemeral1hInputTokens,
    })
    return { modelId, usd: amountIn(used?.costUSD), tokens, webSearches: amountIn(used?.webSearchRequests) }
  })
  const rest = models.reduce((usd, model) => usd - model.usd, amountIn(row.totalCostUSD))
  if (rest > 1e-6) models.push({ modelId: UNKNOWN, usd: rest, tokens: noTokens(), webSearches: 0 })
  return { session, startedAt: amountIn(row.startTime), at, until: undefined, models }
}
