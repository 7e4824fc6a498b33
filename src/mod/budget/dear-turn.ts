import { dollars } from '../../core/format/numbers.ts'
import type { Entry } from '../meter/entry.ts'
import { agentsText, type ByAgent } from './words.ts'

/** Says once that a turn, with its subagents, has passed an amount. It holds nothing up. */
export class DearTurn {
  /** What the turn has spent so far. */
  byAgent: ByAgent = {}

  constructor(
    private readonly noticeUsd: number,
    private readonly notify: (text: string) => void,
  ) {}

  begin(): void {
    this.byAgent = {}
  }

  entry({ loop: { agentType }, usd, hostUsd }: Entry): void {
    const before = Object.values(this.byAgent).reduce((sum, part) => sum + part, 0)
    const amount = usd ?? hostUsd ?? 0
    this.byAgent[agentType] = (this.byAgent[agentType] ?? 0) + amount
    if (before >= this.noticeUsd || before + amount < this.noticeUsd) return
    const advice = 'The sessionBudget option would have it ask you first.'
    this.notify(`This turn has spent ${dollars(before + amount)}: ${agentsText(this.byAgent)}. ${advice}`)
  }
}
