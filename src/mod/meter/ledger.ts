import type { AgentInfo } from 'claude-code'
import { addTokens, MAIN, noTokens, type Source, type Tokens, tokensOf } from '../../core/request.ts'
import { RecentMap } from '../recent-map.ts'
import type { Reading } from './reading.ts'

/** Far more than can run at once. Older ones have left the host's list too. */
export const MAX_LOOPS = 2000

/** Below a billionth of a dollar lies only the rounding of the host's sums. */
export const DUST_USD = 1e-9

/** The part of the host's ledger that one subagent answers for, or the rest of it, which is `main`'s. */
export class Account {
  /** Dollars that the ledger has gained and no entry has claimed yet. */
  pool = 0
  /** The same for tokens, by the model id that the host gives. Only a subagent's account has them. */
  readonly tokens = new Map<string, Tokens>()
  /** What is known to be in the pool, beside the steps that the meter has seen. */
  source: Source = 'other'
  hasUnknownPrice = false
  /** After a hot reload, the old copy counts the tokens of a request that was under way. Its dollars come here. */
  isInherited = false
  private seenUsd = 0
  private readonly seenTokens = new Map<string, Tokens>()

  constructor(
    readonly id: string,
    readonly type: string,
    readonly parentId?: string,
  ) {}

  /** Takes up to `usd` out of the pool. */
  take(usd = Infinity): number {
    const taken = Math.max(0, Math.min(usd, this.pool))
    this.pool -= taken
    return taken
  }

  countTokens(model: string, tokens: Tokens, times: number): void {
    this.tokens.set(model, addTokens(this.tokens.get(model) ?? noTokens(), tokens, times))
  }

  /** Answers how much the agent's cost has grown. */
  follow({ cost, usage = [] }: AgentInfo, isBaseline: boolean): number {
    const growth = (cost?.usd ?? 0) - this.seenUsd
    this.seenUsd += growth
    this.hasUnknownPrice = cost?.hasUnknownPrice === true
    for (const used of usage) {
      const tokens = tokensOf(used)
      if (!isBaseline && !this.isInherited)
        this.countTokens(used.model, addTokens({ ...tokens }, this.seenTokens.get(used.model) ?? noTokens(), -1), 1)
      this.seenTokens.set(used.model, tokens)
    }
    if (!isBaseline) this.pool += growth
    return growth
  }
}

/** Follows the growth of the host's cost ledger, and deals it out to accounts. */
export class Ledger {
  readonly main = new Account(MAIN, MAIN)
  private readonly agents = new RecentMap<string, Account>(MAX_LOOPS)
  private listed = new Set<string>()
  private seenUsd: number | undefined
  private startedAt: number | undefined

  /** A resumed or forked session starts from its old total, which has been exported already. */
  constructor(baseline: Reading | undefined) {
    if (baseline) this.follow(baseline)
  }

  agent(id: string): Account | undefined {
    return this.agents.get(id)
  }

  /** A loop that the host does not list, such as a workflow's or one that has just left, is paid for out of the rest. */
  accountOf(agentId: string): Account {
    return (this.listed.has(agentId) && this.agents.get(agentId)) || this.main
  }

  /** Answers the accounts that the reading shows. */
  follow({ totalUsd, agents, usage }: Reading): Account[] {
    // The host swaps its ledger a moment before it tells us, and a reading can fall in between.
    if (usage.startedAt !== this.startedAt) this.seenUsd = undefined
    this.startedAt = usage.startedAt
    const isBaseline = this.seenUsd === undefined
    this.listed = new Set(agents.map(({ id }) => id))
    const accounts = agents.map((agent) => {
      const account = this.agents.get(agent.id) ?? new Account(agent.id, agent.type, agent.parentId)
      this.agents.set(agent.id, account)
      if (isBaseline) account.isInherited = true
      const growth = account.follow(agent, isBaseline)
      // Until the next total comes, the rest owes what the agents have been given.
      if (!isBaseline) this.main.pool -= growth
      return account
    })
    if (totalUsd !== undefined) {
      this.main.pool += totalUsd - (this.seenUsd ?? totalUsd)
      this.seenUsd = totalUsd
    }
    this.main.hasUnknownPrice = usage.cost?.hasUnknownPrice === true
    return [this.main, ...accounts]
  }
}
