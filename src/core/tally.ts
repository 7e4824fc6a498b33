// Sums of requests, rebuilds and tool calls. They are plain data, so that the mod can keep them over a hot reload.
import type { PricedRequest } from './price/price-book.ts'
import { addTokens, noTokens, type Tokens } from './tokens.ts'
import type { ToolOutcome } from './tool-call.ts'

/** A sum of dollars, with how many of its parts had a price and how many had none. */
export type Cost = { usd: number; priced: number; unpriced: number }

export type Tally = Cost & { requests: number; tokens: Tokens }

/** The tokens are those written again, and the dollars what that cost over a cache hit. */
export type RebuildTally = Cost & { rebuilds: number; tokens: number }

/** `resultSize` is in whatever unit its calls were measured in. */
export type CallTally = Record<ToolOutcome, number> & { resultSize: number }

export function emptyCost(): Cost {
  return { usd: 0, priced: 0, unpriced: 0 }
}

export function emptyTally(): Tally {
  return { usd: 0, priced: 0, unpriced: 0, requests: 0, tokens: noTokens() }
}

export function emptyRebuildTally(): RebuildTally {
  return { usd: 0, priced: 0, unpriced: 0, rebuilds: 0, tokens: 0 }
}

export function emptyCallTally(): CallTally {
  return { ok: 0, error: 0, denied: 0, resultSize: 0 }
}

export function addCost(cost: Cost, usd: number | undefined): void {
  if (usd === undefined) cost.unpriced++
  else {
    cost.priced++
    cost.usd += usd
  }
}

/** A remainder adds its tokens and dollars, but is no request. */
export function addRequest(tally: Tally, { outcome, tokens, usd }: PricedRequest): void {
  if (outcome) tally.requests++
  addTokens(tally.tokens, tokens)
  addCost(tally, usd)
}

export function addCosts(cost: Cost, more: Cost): void {
  cost.usd += more.usd
  cost.priced += more.priced
  cost.unpriced += more.unpriced
}

export function addRebuildTally(tally: RebuildTally, more: RebuildTally): void {
  addCosts(tally, more)
  tally.rebuilds += more.rebuilds
  tally.tokens += more.tokens
}

export function addCallTally(tally: CallTally, more: CallTally): void {
  tally.ok += more.ok
  tally.error += more.error
  tally.denied += more.denied
  tally.resultSize += more.resultSize
}

export function addTally(tally: Tally, more: Tally): void {
  addCosts(tally, more)
  tally.requests += more.requests
  addTokens(tally.tokens, more.tokens)
}

/** Adds the request's rebuild, if it has one. */
export function addRebuild(
  tally: RebuildTally,
  { rebuild, rebuildUsd }: Pick<PricedRequest, 'rebuild' | 'rebuildUsd'>,
): void {
  if (!rebuild) return
  tally.rebuilds++
  tally.tokens += rebuild.tokens
  addCost(tally, rebuildUsd)
}

export function addCall(tally: CallTally, outcome: ToolOutcome, resultSize: number): void {
  tally[outcome]++
  tally.resultSize += resultSize
}

export function callCount({ ok, error, denied }: CallTally): number {
  return ok + error + denied
}

/** Unknown, and not zero, when no part has a price. */
export function knownUsd({ usd, priced, unpriced }: Cost): number | undefined {
  return priced === 0 && unpriced > 0 ? undefined : usd
}
