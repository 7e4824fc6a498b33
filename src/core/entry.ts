import type { Prefix, Rebuild } from './cache/rebuild.ts'
import type { Request } from './request.ts'
import type { ToolName, ToolOutcome } from './tool-call.ts'

export type Outcome = 'ok' | 'interrupted' | 'refused' | 'error'

/** Who set an entry's price. `unpriced` dollars are the host's guess for a model that nobody has priced. */
export type PriceSource = 'host' | 'custom' | 'unpriced'

/** One line of a session's account: a request, or dollars that the host's ledger gained between requests. */
export type Entry = Request & {
  costUsd: number
  price: PriceSource
  /** Absent when the host shows spend but no request. */
  outcome?: Outcome | undefined
  turnId?: string | undefined
  /** Its `costUsd` is what it cost over a cache hit; absent for an unpriced model. */
  rebuild?: (Rebuild & { costUsd: number | undefined }) | undefined
  /** What a step left in its loop's cache. */
  prefix?: Prefix | undefined
  durationMs?: number | undefined
  firstChunkMs?: number | undefined
  /** How long each of `serverTools` ran, where it ended. */
  serverToolMs?: ReadonlyArray<number | undefined> | undefined
}

export type ToolEntry = ToolName & {
  agentId: string
  outcome: ToolOutcome
  /** Characters of text that the model got back. */
  resultSize: number
}
