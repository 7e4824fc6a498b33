// Replays each request as it comes under every setting that an admin could choose, for the export.
import { DUST_USD, type PriceBook, type PricedRequest } from '../price/price-book.ts'
import { MAIN } from '../request.ts'
import { canBeRouted, latestOf } from './cheaper-models.ts'
import { LIFETIMES, type LoopPolicy, LoopReplay, type Position, WINDOWS } from './loop-replay.ts'
import { noPast, type Past, remember, USUAL_SIZES } from './past.ts'

/** How much more a request would have cost under one setting, and how much higher an estimate's dear end is. */
export type WhatIf = { setting: string; value: string; changeUsd: number; marginUsd: number }

/** Where one loop's replays stand. Only a window moves a position: each has two, for the two ends of its estimate. */
export type LoopState = { past: Past; positions: Record<string, Position> }

export function newLoopState(): LoopState {
  return { past: noPast(USUAL_SIZES), positions: {} }
}

const ROUTES = ['sonnet', 'haiku'].map((alias) => [alias, latestOf(alias)] as const)

const withoutDust = (usd: number): number => Math.round(usd / DUST_USD) / (1 / DUST_USD) || 0

/** Takes a loop's requests in order, each with that loop's `state`, which it moves on. */
export function whatIfsOf(request: PricedRequest, state: LoopState, book: PriceBook): WhatIf[] {
  const { agentId, agentType } = request.loop
  const costUnder = (policy: LoopPolicy, isDearEnd: boolean): number => {
    const key = `${policy.window}${isDearEnd ? '+' : ''}`
    const replay = new LoopReplay({ ...policy, isDearEnd }, book, state.past, state.positions[key])
    if (policy.window) state.positions[key] = replay.position
    return replay.costOf(request)
  }
  const under = (setting: string, value: string | number, policy: LoopPolicy): WhatIf => {
    const usd = costUnder(policy, false)
    const marginUsd = policy.lifetime ? 0 : withoutDust(costUnder(policy, true) - usd)
    return { setting, value: String(value), changeUsd: withoutDust(usd - (request.usd ?? 0)), marginUsd }
  }
  const lifetimeSetting = agentId === MAIN ? 'promptCacheTtl' : 'subagentPromptCacheTtl'
  const whatIfs = [
    ...LIFETIMES.map((lifetime) => under(lifetimeSetting, lifetime, { lifetime })),
    ...WINDOWS.map((window) => under('autoCompactWindow', window, { window })),
    ...(canBeRouted(agentType) ? ROUTES : []).map(([alias, modelId]) => under('routes', alias, { modelId })),
  ]
  remember(state.past, request)
  return whatIfs
}
