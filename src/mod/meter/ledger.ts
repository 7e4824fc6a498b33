import type { AgentInfo } from 'claude-code'
import { DUST_USD } from '../../core/price/price-book.ts'
import type { Request } from '../../core/request.ts'
import { addTokens, noTokens, type Tokens, tokenCount, tokensBeyond, tokensOf } from '../../core/tokens.ts'
import { MAX_LOOPS, RecentMap } from '../recent-map.ts'
import type { ApiEvent } from './api-event.ts'
import type { Reading } from './reading.ts'

/** Which of Claude Code's totals is followed, and how much of it is in our records or was there before them. */
export type LedgerPosition = {
  startedAt: number
  explainedUsd: number
  /** The remainders so far, and when the ledger was read for the last. */
  swept?: { usd: number; at: number }
}

/** A request is in the ledger a moment before its event is logged. */
const LOGGING_MS = 250

type Part = { usd: number; tokens: Map<string, Tokens> }

function partOf({ cost, usage = [] }: AgentInfo): Part {
  return { usd: cost?.usd ?? 0, tokens: new Map(usage.map((used) => [used.model, tokensOf(used)])) }
}

/**
 * Compares our records with the ledger, which is Claude Code's running total in dollars, the figure behind `/cost`.
 * If it has grown by $1.00 and the records hold $0.90, the remainder is $0.10. Each listed subagent has a part of its own.
 */
export class Ledger {
  position: LedgerPosition | undefined
  hasUnknownPrice = false
  private totalUsd: number | undefined
  private readAt = 0
  private listed: readonly AgentInfo[] = []
  private readonly explained = new RecentMap<string, Part>(MAX_LOOPS)

  follow({ at, usage, agents }: Reading, isNewSession = false): void {
    // The total is swapped a moment before we are told, and a resumed session's starts from what it had spent before.
    const isSwapped = usage.startedAt !== this.position?.startedAt
    if (isSwapped || isNewSession) for (const agent of agents) this.explained.set(agent.id, partOf(agent))
    if (isSwapped) this.position = { startedAt: usage.startedAt, explainedUsd: usage.cost?.usd ?? 0 }
    this.totalUsd = usage.cost?.usd
    this.hasUnknownPrice = usage.cost?.hasUnknownPrice === true
    this.listed = agents
    this.readAt = at
  }

  explain({ loop, modelId, tokens, hostUsd = 0 }: Request): void {
    if (this.position) this.position = { ...this.position, explainedUsd: this.position.explainedUsd + hostUsd }
    const part = this.explainedOf(loop.agentId)
    part.usd += hostUsd
    part.tokens.set(modelId, addTokens(part.tokens.get(modelId) ?? noTokens(), tokens))
    this.explained.set(loop.agentId, part)
  }

  /** Notes dollars that were recorded with no event behind them. */
  swept(usd: number, at = this.readAt): void {
    if (this.position) this.position = { ...this.position, swept: { usd: usd + (this.position.swept?.usd ?? 0), at } }
  }

  /** How much of a request whose event comes very late was in a remainder, and so must not be recorded again. */
  takeFromSwept(usd: number, { sentAt, durationMs }: ApiEvent): number {
    const swept = this.position?.swept
    if (!swept || sentAt >= swept.at || sentAt + durationMs > swept.at + LOGGING_MS) return 0
    const taken = Math.min(usd, swept.usd)
    this.swept(-taken, swept.at)
    return taken
  }

  /** Undefined where Claude Code keeps no ledger. */
  get remainderUsd(): number | undefined {
    return this.position && this.totalUsd !== undefined ? this.totalUsd - this.position.explainedUsd : undefined
  }

  get listedIds(): string[] {
    return this.listed.map(({ id }) => id)
  }

  /** A listed subagent's part of the remainder. Any other loop shares what no subagent has with the main one. */
  remainderOf(agentId: string): number | undefined {
    const all = this.remainderUsd
    if (all === undefined) return undefined
    const own = (agent: AgentInfo): number => Math.max(0, (agent.cost?.usd ?? 0) - this.explainedOf(agent.id).usd)
    const agent = this.listed.find(({ id }) => id === agentId)
    const usd = agent ? Math.min(own(agent), all) : this.listed.reduce((rest, other) => rest - own(other), all)
    return usd > DUST_USD ? usd : 0
  }

  /** By model, the tokens that Claude Code counts for a subagent and our records lack. */
  missingTokens(agentId: string): Array<{ modelId: string; tokens: Tokens }> {
    const agent = this.listed.find(({ id }) => id === agentId)
    const { tokens: explained } = this.explainedOf(agentId)
    return [...(agent ? partOf(agent).tokens : [])]
      .map(([modelId, tokens]) => ({ modelId, tokens: tokensBeyond(tokens, explained.get(modelId) ?? noTokens()) }))
      .filter(({ tokens }) => tokenCount(tokens) > 0)
  }

  private explainedOf(agentId: string): Part {
    return this.explained.get(agentId) ?? { usd: 0, tokens: new Map() }
  }
}
