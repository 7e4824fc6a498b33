import { plural } from '../../core/format/numbers.ts'
import { AutoMap } from '../auto-map.ts'
import type { PastCall } from '../history/records/records.ts'
import type { Priced } from '../history/sums.ts'
import { excerptsAt } from '../transcripts/excerpts.ts'
import { titleOf } from '../transcripts/titles.ts'
import { minuteOf } from './calendar.ts'
import { sessionLabel } from './columns.ts'
import { partsJson, partTable } from './cost-parts.ts'
import { missingCount, missingJson, missingNotes } from './missing-subagents.ts'
import type { Query } from './query.ts'
import { rebuildJson, rebuildTable, remedies } from './rebuilds-view.ts'
import { type SessionSummary, summarize, type Turn } from './session-summary.ts'
import { dearestFirst, resultColumns, SUBAGENT_COLUMNS, sessionFigures, turnColumns } from './session-tables.ts'
import { costText, flatSpend, SPEND_CSV, spendJson } from './spend.ts'
import { type Column, ifAnyCell, type Table, tableOf, type View } from './view.ts'

type Located = { path: string; line: number }

const locate = ({ loop, line }: PastCall): Located => ({ path: loop.path, line })
const iso = (at: number): string => new Date(at).toISOString()

/** A column of words from the transcripts, for which each file is read once. There is none if they are all gone. */
function wordsColumn<Row>(
  column: Omit<Column<Row>, 'cell'>,
  rows: Row[],
  where: (row: Row) => Located,
): Array<Column<Row>> {
  const lines = new AutoMap<string, Set<number>>(() => new Set())
  for (const { path, line } of rows.map(where)) lines.of(path).add(line)
  const files = new AutoMap((path: string) => excerptsAt(path, lines.of(path)))
  const cell = (row: Row): string => files.of(where(row).path).get(where(row).line) ?? ''
  return ifAnyCell({ ...column, cell, isText: true, spare: 1 }, rows)
}

function turnTable({ turns }: SessionSummary, top: number): Table {
  const dearest = dearestFirst(turns)
  const prompts = wordsColumn({ heading: 'Prompt', isProse: true }, dearest.slice(0, top), (turn) => turn)
  return tableOf('Dearest turns', dearest, turnColumns(minuteOf, prompts), { top })
}

function resultTable({ calls }: SessionSummary, top: number): Table {
  const subjects = wordsColumn({ heading: 'Subject' }, calls.slice(0, top), locate)
  return tableOf('Largest tool results', calls, resultColumns(minuteOf, subjects), { top })
}

function turnRow({ number, at, startContext, endContext, callsWithoutTranscript }: Turn): object {
  const context = { contextTokens: startContext, endContextTokens: endContext }
  return { turn: number, time: iso(at), ...context, ...missingJson(callsWithoutTranscript) }
}

function subagentNotes({ subagents }: SessionSummary, agentId: string | undefined): string[] {
  return subagents
    .filter(({ loop }) => loop.agentId === agentId)
    .map(
      ({ loop, spend }) =>
        `Subagent ${agentId} (${loop.agentType}) ran in this session: ${plural(spend.requests, 'request')}, ${costText(spend)}.`,
    )
}

/**
 * `query`'s filter names the session, which must have a request. `agentId` is the subagent that it was asked for by.
 * Only the screen quotes its title, prompts and tool inputs.
 */
export function sessionView(query: Query, agentId?: string): View {
  const session = summarize(query)
  const { totals, turns, rebuilds, calls, missing } = session
  const [first, last] = [session.requests[0], session.requests.at(-1)] as [Priced, Priced]
  const { session: id, project } = first.loop
  const title = (): string => titleOf(id, new Set(session.requests.map(({ loop }) => loop.path)))

  return {
    short: () => totals.line(sessionLabel(id)),
    page: () => ({
      title: `Session ${id} in ${project}`,
      lead: [title(), ...subagentNotes(session, agentId)].filter(Boolean),
      figures: sessionFigures(totals.spend, { firstAt: first.at, lastAt: last.at, toolCalls: calls.length }, minuteOf),
      tables: [
        partTable(totals, missing),
        turnTable(session, query.top),
        { ...rebuildTable(rebuilds, query.top, []), notes: remedies(rebuilds) },
        tableOf('Dearest subagents', session.subagents, SUBAGENT_COLUMNS, { top: query.top }),
        resultTable(session, query.top),
      ],
      notes: [...totals.notes(), ...missingNotes(missing), ...(calls.length > 0 ? ['~ marks an estimate.'] : [])],
    }),
    json: () => ({
      session: { id, project, start: iso(first.at), end: iso(last.at) },
      totals: { ...totals.json(), toolCalls: calls.length, callsWithoutTranscript: missingCount(missing) },
      costUsdByPart: partsJson(totals),
      turns: turns.map((turn) => ({ ...turnRow(turn), ...spendJson(turn.spend) })),
      subagents: session.subagents.map(({ loop: { agentId, agentType }, spend }) => ({
        agentId,
        agentType,
        ...spendJson(spend),
      })),
      rebuilds: rebuilds.map(rebuildJson),
      largestResults: calls.slice(0, query.top).map(({ at, tool, loop: { agentId, agentType }, resultTokens }) => {
        return { time: iso(at), tool, agentId, agentType, estimatedResultTokens: resultTokens }
      }),
    }),
    csv: () => ({
      columns: [
        'turn',
        'time',
        'contextTokens',
        ...SPEND_CSV,
        'endContextTokens',
        'isIncomplete',
        'callsWithoutTranscript',
      ],
      rows: turns.map((turn) => ({ ...turnRow(turn), ...flatSpend(turn.spend) })),
    }),
  }
}
