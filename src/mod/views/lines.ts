import type { TurnCompleteReason } from 'claude-code'
import { causeText, remedyOf } from '../../core/cache/rebuild.ts'
import { compact, dollars, percent, plural } from '../../core/format/numbers.ts'
import { printable } from '../../core/format/text.ts'
import { type Loop, MAIN } from '../../core/request.ts'
import type { Options } from '../../core/settings/options.ts'
import { addCost, addRequest, type Cost, emptyCost, emptyTally, type Tally } from '../../core/tally.ts'
import { hitRatio, type Tokens } from '../../core/tokens.ts'
import type { Entry } from '../meter/entry.ts'
import { MAX_LOOPS, RecentMap } from '../recent-map.ts'
import { spendText } from './usage/tally.ts'

type Agent = Pick<Loop, 'agentId' | 'agentType'>

type Turn = Tally & { agentType?: string; serverTools: Map<string, number>; subagents?: Cost }

const ENDINGS = { answer: '', aborted: 'interrupted', refusal: 'refused', error: 'error' }

/** The end of the id tells apart two subagents of one type. */
export function markOf({ agentId, agentType }: Agent): string {
  return agentId === MAIN ? '' : `[${agentType} ${agentId.slice(-4)}] `
}

function cacheParts(tokens: Tokens): string[] {
  return [
    `read ${compact(tokens.cacheRead)} (${percent(hitRatio(tokens))})`,
    `wrote ${compact(tokens.cacheCreation)}`,
    `fresh ${compact(tokens.input)}`,
  ]
}

/** The lines in the transcript: for rebuilds, and for each turn or request. */
export class Lines {
  private readonly turns = new RecentMap<string, Turn>(MAX_LOOPS)

  constructor(
    private readonly options: Options,
    private readonly say: (line: string) => void,
  ) {}

  beginTurn(agentId: string): void {
    if (this.options.usageLines === 'turn') this.turns.set(agentId, { ...emptyTally(), serverTools: new Map() })
  }

  entry(entry: Entry): void {
    const { outcome, rebuild } = entry
    if (this.options.usageLines === 'turn') this.count(entry)
    if (this.options.usageLines === 'request' && outcome) {
      const subject = entry.source === 'step' ? entry.model : entry.source
      this.print(entry.loop, [
        subject,
        ...cacheParts(entry.tokens),
        ...entry.serverTools,
        outcome === 'ok' ? '' : outcome,
      ])
    }
    if (rebuild && this.options.rebuildLines !== false) {
      const price = entry.rebuildUsd === undefined ? dollars(undefined) : `${dollars(entry.rebuildUsd)} extra`
      this.print(entry.loop, [
        `Cache rebuilt: ${compact(rebuild.tokens)} tokens`,
        price,
        `${causeText(rebuild)}. ${remedyOf(rebuild)}`,
      ])
    }
  }

  endTurn(agentId: string, reason: TurnCompleteReason): void {
    const turn = this.turns.get(agentId)
    this.turns.delete(agentId)
    if (!turn?.agentType) return
    this.print({ agentId, agentType: turn.agentType }, [
      plural(turn.requests, 'request'),
      ...cacheParts(turn.tokens),
      spendText(turn) + (turn.subagents ? ` + ${spendText(turn.subagents)} in subagents` : ''),
      ...[...turn.serverTools].map(([name, calls]) => `${name} ×${calls}`),
      ENDINGS[reason],
    ])
  }

  private count(entry: Entry): void {
    const main = this.turns.get(MAIN)
    if (main && entry.loop.agentId !== MAIN) {
      main.subagents ??= emptyCost()
      addCost(main.subagents, entry.usd)
    }
    const turn = this.turns.get(entry.loop.agentId)
    if (!turn) return
    turn.agentType = entry.loop.agentType
    addRequest(turn, entry)
    for (const name of entry.serverTools) turn.serverTools.set(name, (turn.serverTools.get(name) ?? 0) + 1)
  }

  private print(agent: Agent, parts: string[]): void {
    if (agent.agentId !== MAIN && this.options.subagentLines === false) return
    this.say(printable(markOf(agent) + parts.filter(Boolean).join(' · ')))
  }
}
