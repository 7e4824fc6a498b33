// What one loaded copy of the mod leaves for a later backfill: which sessions it exported, where to, and how much.
import type { PricedRequest } from '../core/price/price-book.ts'
import type { LaneStep } from './batch/installation.ts'

/** In Claude Code's config folder, since the plugin's own goes when it is uninstalled. The name has the version. */
export const NOTES_FOLDER = 'turnmeter/exported-v1'

/** Input, output, cache read and cache creation tokens, then dollars. */
export type Amounts = number[]

/** `from` is when the session was loaded, and `spent` what has been recorded of it since. */
export type NotedSession = { from: number; spent: Amounts }

export type SessionNote = {
  /** The name of the destination's spool. */
  destination?: string
  /** The name of the plugin's data folder. */
  dataFolder?: string
  sessions: Record<string, NotedSession>
  /** Release 0.1.0 leaves no note but does move the lane counter, so a step that is in no note shows that it ran. */
  lanes: LaneStep[]
  /** When Claude Code ended. Until then, and after a kill or a hot reload, `spent` may be too low. */
  until?: number
}

export function amountsOf({ tokens }: PricedRequest, usd = 0): Amounts {
  return [tokens.input, tokens.output, tokens.cacheRead, tokens.cacheCreation, usd]
}

export function plus(amounts: Amounts, more: Amounts): Amounts {
  return more.map((amount, kind) => amount + (amounts[kind] ?? 0))
}
