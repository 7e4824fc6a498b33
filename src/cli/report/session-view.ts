import { compact, duration, percent, whole } from '../../core/format/numbers.ts'
import { isMainStep, PARTS, type Part } from '../../core/price/parts.ts'
import { type Cost, emptyCost, knownUsd } from '../../core/tally.ts'
import { promptTokens } from '../../core/tokens.ts'
import { AutoMap } from '../auto-map.ts'
import type { PastCall } from '../history/records/records.ts'
import type { Priced } from '../history/sums.ts'
import { excerptsAt } from '../transcripts/excerpts.ts'
import { minuteOf } from './calendar.ts'
import { SPEND, shortId, tokenFigures } from './columns.ts'
import type { Query } from './query.ts'
import { rebuildJson, rebuildTable, remedies } from './rebuilds-view.ts'
import { type SessionSummary, summarize, type Turn } from './session-summary.ts'
import { costText, flatSpend, rounded, SPEND_CSV, spendJson } from './spend.ts'
import { type Chart, type Column, rankChart, type Table, tableOf, type View } from './view.ts'

type Located = { path: string; line: number }

const locate = ({ loop, line }: PastCall): Located => ({ path: loop.path, line })
const iso = (at: number): string => new Date(at).toISOString()

/** A column of words from the transcripts, for which each file is read once. */
function wordsColumn<Row>(heading: string, rows: Row[], where: (row: Row) => Located): Column<Row> {
  const lines = new AutoMap<string, Set<number>>(() => new Set())
  for (const { path, line } of rows.map(where)) lines.of(path).add(line)
  const files = new AutoMap((path: string) => excerptsAt(path, lines.of(path)))
  return { heading, cell: (row) => files.of(where(row).path).get(where(row).line) ?? '', isText: true, spare: 1 }
}

function partsOf({ totals: { parts } }: SessionSummary): Array<[Part, Cost]> {
  return (Object.entries(parts) as Array<[Part, Cost]>).sort(([, a], [, b]) => b.usd - a.usd)
}

function partTable(session: SessionSummary): Table {
  const { usd } = session.totals.spend
  return tableOf('Where the cost went', partsOf(session), [
    { heading: 'Part', cell: ([name]) => PARTS[name], isText: true },
    { heading: 'Share', cell: ([, part]) => percent(usd > 0 ? part.usd / usd : undefined) },
    { heading: 'Cost', cell: ([, part]) => costText(part) },
  ])
}

function turnTable({ turns }: SessionSummary, top: number, hasWords: boolean): Table {
  const dearest = turns.toSorted((a, b) => b.spend.usd - a.spend.usd)
  const columns: Array<Column<Turn>> = [
    { heading: 'Turn', cell: ({ number }) => whole(number) },
    { heading: 'When', cell: ({ at }) => minuteOf(at), isText: true, spare: 4 },
    ...(hasWords ? [{ ...wordsColumn<Turn>('Prompt', dearest.slice(0, top), (turn) => turn), isProse: true }] : []),
    { ...SPEND.requests, spare: 2 },
    { heading: 'Context', cell: ({ context }) => compact(context), spare: 3 },
    SPEND.cost,
  ]
  return tableOf('Dearest turns', dearest, columns, { top })
}

function resultTable({ calls }: SessionSummary, top: number, hasWords: boolean): Table {
  const columns: Array<Column<PastCall>> = [
    { heading: 'Tool', cell: ({ tool }) => tool, isText: true },
    ...(hasWords ? [wordsColumn('Subject', calls.slice(0, top), locate)] : []),
    { heading: 'Agent', cell: ({ loop }) => loop.agentType, isText: true, spare: 2 },
    { heading: 'When', cell: ({ at }) => minuteOf(at), isText: true, spare: 3 },
    { heading: 'Tokens added', cell: ({ resultTokens }) => `~${compact(resultTokens)}` },
  ]
  return tableOf('Largest tool results', calls, columns, { top })
}

function subagentTable({ subagents }: SessionSummary, top: number): Table {
  const columns: Array<Column<SessionSummary['subagents'][number]>> = [
    { heading: 'Type', cell: ({ loop }) => loop.agentType, isText: true },
    { heading: 'Id', cell: ({ loop }) => loop.agentId, isText: true, spare: 4 },
    SPEND.requests,
    SPEND.tokens,
    SPEND.cost,
  ]
  return tableOf('Dearest subagents', subagents, columns, { top })
}

function sessionCharts(session: SessionSummary): Chart[] {
  const requests = session.requests.filter(({ outcome }) => outcome)
  const labels = requests.map((_, index) => `${index + 1}`)
  const series = (name: string, isMain: boolean, value: (request: Priced) => number): Chart['series'][number] => ({
    name,
    values: requests.map((request) => (isMainStep(request) === isMain ? value(request) : 0)),
  })
  const byRequest = (title: string, unit: Chart['unit'], value: (request: Priced) => number): Chart => {
    return {
      title,
      shape: 'time',
      unit,
      labels,
      series: [series('Main', true, value), series('Subagents and others', false, value)],
    }
  }
  return [
    byRequest('Cost of each request', 'usd', (request) => request.usd ?? 0),
    byRequest('Context of each request', 'tokens', ({ tokens }) => promptTokens(tokens)),
    rankChart('Where the cost went', 'usd', partsOf(session), ([name, part]) => [PARTS[name], part.usd]),
  ]
}

/** The session must have a request. `hasWords` quotes prompts and tool inputs, for the user's own screen. */
export function sessionView(query: Query, hasWords: boolean): View {
  const session = summarize(query)
  const { totals, turns, rebuilds, calls } = session
  const [first, last] = [session.requests[0], session.requests.at(-1)] as [Priced, Priced]
  const { session: id, project } = first.loop
  const turnRow = ({ number, at, context }: Turn): object => ({ turn: number, time: iso(at), contextTokens: context })

  return {
    short: () => totals.line(`session ${shortId(id)}`),
    page: () => ({
      title: `Session ${id} in ${project}`,
      figures: [
        ['Cost', costText(totals.spend)],
        ['Started', minuteOf(first.at)],
        ['Lasted', duration(last.at - first.at)],
        ['Requests', whole(totals.spend.requests)],
        ['Tool calls', whole(calls.length)],
        ...tokenFigures(totals.spend),
      ],
      tables: [
        partTable(session),
        turnTable(session, query.top, hasWords),
        { ...rebuildTable(rebuilds, query.top, []), notes: remedies(rebuilds) },
        subagentTable(session, query.top),
        resultTable(session, query.top, hasWords),
      ],
      notes: [...totals.notes(), ...(calls.length > 0 ? ['~ marks an estimate.'] : [])],
    }),
    charts: () => sessionCharts(session),
    json: () => ({
      session: { id, project, start: iso(first.at), end: iso(last.at) },
      totals: { ...totals.json(), toolCalls: calls.length },
      costUsdByPart: Object.fromEntries(
        (Object.keys(PARTS) as Part[]).map((name) => [name, rounded(knownUsd(totals.parts[name] ?? emptyCost()))]),
      ),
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
      columns: ['turn', 'time', 'contextTokens', ...SPEND_CSV],
      rows: turns.map((turn) => ({ ...turnRow(turn), ...flatSpend(turn.spend) })),
    }),
  }
}
