import { CAUSES, type Cause } from '../../core/cache/causes.ts'
import { causeText, type Rebuild, remedyOf } from '../../core/cache/rebuild.ts'
import { compact, dollars, percent, whole } from '../../core/format/numbers.ts'
import { addRebuild, emptyRebuildTally, type RebuildTally } from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import type { Priced } from '../history/sums.ts'
import { minuteOf } from './calendar.ts'
import { projectName, shortId } from './columns.ts'
import { eachPriced, type Query, sumsOf, windowJson } from './query.ts'
import { costText, rebuildsJson, rebuildsText, rounded } from './spend.ts'
import { Totals } from './totals.ts'
import { type Column, type CsvRow, rankChart, type Table, tableOf, type View } from './view.ts'

export type Rebuilt = Priced & { rebuild: Rebuild }

type CauseTotal = { cause: Cause; tally: RebuildTally; requests: Rebuilt[] }

// biome-ignore format: one short list
const CSV_COLUMNS = [
  'time', 'project', 'session', 'agentId', 'agentType', 'model', 'cause', 'tokens', 'costUsd', 'remedy', 'after',
]

const WHERE: Array<Column<Rebuilt>> = [
  { heading: 'Project', cell: ({ loop }) => projectName(loop.project), isText: true, spare: 3 },
  { heading: 'Session', cell: ({ loop }) => shortId(loop.session), isText: true, spare: 2 },
]

export function hasRebuilt(request: Priced): request is Rebuilt {
  return request.rebuild !== undefined
}

export function rebuildJson({ at, loop, model, rebuild, rebuildUsd }: Rebuilt): CsvRow {
  const { project, session, agentId, agentType } = loop
  const { cause, tokens, after = null } = rebuild
  const where = { time: new Date(at).toISOString(), project, session, agentId, agentType, model }
  return { ...where, cause, tokens, costUsd: rounded(rebuildUsd), remedy: remedyOf(rebuild), after }
}

export function rebuildTable(requests: Rebuilt[], top: number, where = WHERE): Table {
  const columns: Array<Column<Rebuilt>> = [
    { heading: 'When', cell: ({ at }) => minuteOf(at), isText: true },
    ...where,
    { heading: 'Agent', cell: ({ loop }) => loop.agentType, isText: true, spare: 4 },
    { heading: 'Cause', cell: ({ rebuild }) => causeText(rebuild), isText: true },
    { heading: 'Tokens', cell: ({ rebuild }) => compact(rebuild.tokens), spare: 1 },
    { heading: 'Cost', cell: ({ rebuildUsd }) => dollars(rebuildUsd) },
  ]
  const dearest = requests.toSorted(
    (a, b) => (b.rebuildUsd ?? 0) - (a.rebuildUsd ?? 0) || b.rebuild.tokens - a.rebuild.tokens,
  )
  return tableOf('Dearest rebuilds', dearest, columns, { top })
}

export function remedies(requests: readonly Rebuilt[]): string[] {
  return [...new Set(requests.map(({ rebuild }) => `${CAUSES[rebuild.cause].label}: ${remedyOf(rebuild)}`))]
}

function causeTable(causes: CauseTotal[]): Table {
  const columns: Array<Column<CauseTotal>> = [
    { heading: 'Cause', cell: ({ cause }) => CAUSES[cause].label, isText: true },
    { heading: 'Rebuilds', cell: ({ tally }) => whole(tally.rebuilds) },
    { heading: 'Tokens', cell: ({ tally }) => compact(tally.tokens), spare: 1 },
    { heading: 'Cost', cell: ({ tally }) => costText(tally) },
  ]
  return tableOf('By cause', causes, columns, { notes: causes.flatMap(({ requests }) => remedies(requests)) })
}

function causeJson({ cause, tally, requests }: CauseTotal): object {
  const { label, avoidable } = CAUSES[cause]
  const remedy = [...new Set(requests.map(({ rebuild }) => remedyOf(rebuild)))].join(' ')
  return { cause, label, avoidable, remedy, ...rebuildsJson(tally) }
}

export function rebuildsView(query: Query): View {
  const totals = new Totals(sumsOf(query))
  const avoidable = emptyRebuildTally()
  const byCause = new AutoMap((cause: Cause): CauseTotal => ({ cause, tally: emptyRebuildTally(), requests: [] }))
  eachPriced(query, (request) => {
    if (!hasRebuilt(request)) return
    const { cause, tally, requests } = byCause.of(request.rebuild.cause)
    requests.push(request)
    addRebuild(tally, request)
    if (CAUSES[cause].avoidable) addRebuild(avoidable, request)
  })
  const causes = [...byCause.values()].sort((a, b) => b.tally.usd - a.tally.usd || b.tally.tokens - a.tally.tokens)
  const rebuilt = causes.flatMap(({ requests }) => requests).sort((a, b) => a.at - b.at)
  const all = totals.rebuilds

  return {
    short: () => `${query.label}: ${rebuildsText(all)}${causes[0] ? ` · mostly ${CAUSES[causes[0].cause].label}` : ''}`,
    page: () => ({
      title: `Cache rebuilds, ${query.label}`,
      figures: [
        ['Cost over a cache hit', costText(all)],
        ['Avoidable', costText(avoidable)],
        ['Share of all cost', percent(totals.spend.usd > 0 ? all.usd / totals.spend.usd : undefined)],
        ['Rebuilds', whole(all.rebuilds)],
        ['Tokens written again', whole(all.tokens)],
        ['Requests', whole(totals.spend.requests)],
      ],
      tables: [causeTable(causes), rebuildTable(rebuilt, query.top)],
      notes: totals.notes(),
    }),
    charts: () => [rankChart('Cost by cause', 'usd', causes, ({ cause, tally }) => [CAUSES[cause].label, tally.usd])],
    json: () => ({
      window: windowJson(query),
      totals: rebuildsJson(all),
      causes: causes.map(causeJson),
      rebuilds: rebuilt.map(rebuildJson),
    }),
    csv: () => ({ columns: CSV_COLUMNS, rows: rebuilt.map(rebuildJson) }),
  }
}
