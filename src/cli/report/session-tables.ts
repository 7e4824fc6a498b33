// One session as the terminal and the page both show it.
import { compact, duration, whole } from '../../core/format/numbers.ts'
import { type Loop, MAIN } from '../../core/request.ts'
import { addTally, emptyTally, type Tally } from '../../core/tally.ts'
import type { PastCall } from '../history/records/records.ts'
import type { Sum } from '../history/sums.ts'
import type { Clock } from './calendar.ts'
import { SPEND, tokenFigures } from './columns.ts'
import { costText } from './spend.ts'
import type { Column, Page } from './view.ts'

export type TurnRow = {
  number: number
  at: number
  /** The size of the main conversation at the turn's last request. */
  endContext: number
  spend: Tally
  callsWithoutTranscript: number
}

export type ResultRow = Pick<PastCall, 'at' | 'tool' | 'resultTokens'> & { loop: Pick<Loop, 'agentType'> }

export type SubagentRow = { loop: Loop; spend: Tally }

export const SUBAGENT_COLUMNS: Array<Column<SubagentRow>> = [
  { heading: 'Type', cell: ({ loop }) => loop.agentType, isText: true },
  { heading: 'Id', cell: ({ loop }) => loop.agentId, isText: true, spare: 4 },
  SPEND.requests,
  SPEND.tokens,
  SPEND.cost,
]

/** Dearest first. They go by id, since a subagent's rows can be spread over its own file and its parent's. */
export function subagentsIn(sums: readonly Sum[]): SubagentRow[] {
  const subagents = new Map<string, SubagentRow>()
  for (const { loop, spend } of sums) {
    if (loop.agentId === MAIN) continue
    const subagent = subagents.get(loop.agentId) ?? { loop, spend: emptyTally() }
    addTally(subagent.spend, spend)
    subagents.set(loop.agentId, subagent)
  }
  return dearestFirst([...subagents.values()])
}

export function dearestFirst<Row extends { spend: Tally }>(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => b.spend.usd - a.spend.usd)
}

export function turnColumns<Row extends TurnRow>(clock: Clock, words: Array<Column<Row>> = []): Array<Column<Row>> {
  return [
    { heading: 'Turn', cell: ({ number }) => whole(number) },
    { heading: 'When', cell: ({ at }) => clock(at), isText: true, spare: 4 },
    ...words,
    { ...SPEND.requests, spare: 3 },
    { heading: 'Context', cell: ({ endContext }) => compact(endContext), spare: 2 },
    { heading: 'Cost', cell: ({ spend, callsWithoutTranscript }) => costText(spend, callsWithoutTranscript > 0) },
  ]
}

export function resultColumns<Row extends ResultRow>(clock: Clock, words: Array<Column<Row>> = []): Array<Column<Row>> {
  return [
    { heading: 'Tool', cell: ({ tool }) => tool, isText: true },
    ...words,
    { heading: 'Agent', cell: ({ loop }) => loop.agentType, isText: true, spare: 2 },
    { heading: 'When', cell: ({ at }) => clock(at), isText: true, spare: 3 },
    { heading: 'Tokens added', cell: ({ resultTokens }) => `~${compact(resultTokens)}` },
  ]
}

export function sessionFigures(
  spend: Tally,
  { firstAt, lastAt, toolCalls }: { firstAt: number; lastAt: number; toolCalls: number },
  clock: Clock,
): Page['figures'] {
  return [
    ['Cost', costText(spend)],
    ['Started', clock(firstAt)],
    ['Lasted', duration(lastAt - firstAt)],
    ['Requests', whole(spend.requests)],
    ['Tool calls', whole(toolCalls)],
    ...tokenFigures(spend),
  ]
}
