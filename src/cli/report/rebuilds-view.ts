import { CAUSES, type Cause } from '../../core/cache/causes.ts'
import type { Rebuild } from '../../core/cache/rebuild.ts'
import { compact, dollars, percent, whole } from '../../core/format/numbers.ts'
import type { PastRequest } from '../history/history.ts'
import { minuteOf } from './calendar.ts'
import { projectName, shortId, unpricedNote } from './columns.ts'
import { eachPriced, type Query, windowJson } from './query.ts'
import { rounded, Tallies, Waste } from './spend.ts'
import { Totals } from './totals.ts'
import { type Column, type CsvRow, rankChart, type Table, tableOf, type View } from './view.ts'

export type PricedRebuild = Rebuild & { request: PastRequest; usd: number | undefined }

type CauseTotal = { cause: Cause; waste: Waste }

// biome-ignore format: one short list
const CSV_COLUMNS = ['time', 'project', 'session', 'agentId', 'agentType', 'model', 'cause', 'tokens', 'costUsd', 'remedy']

const CAUSE: Column<{ cause: Cause }> = { heading: 'Cause', cell: ({ cause }) => CAUSES[cause].label, isText: true }

const WHERE: Array<Column<PricedRebuild>> = [
  { heading: 'Project', cell: ({ request }) => projectName(request.loop.project), isText: true, spare: 3 },
  { heading: 'Session', cell: ({ request }) => shortId(request.loop.session), isText: true, spare: 2 },
]

export function rebuildJson({ request: { at, loop, model }, cause, tokens, usd }: PricedRebuild): CsvRow {
  const { project, session, agentId, agentType } = loop
  const time = new Date(at).toISOString()
  const { remedy } = CAUSES[cause]
  return { time, project, session, agentId, agentType, model, cause, tokens, costUsd: rounded(usd), remedy }
}

export function rebuildTable(rebuilds: PricedRebuild[], top: number, where = WHERE): Table {
  const columns: Array<Column<PricedRebuild>> = [
    { heading: 'When', cell: ({ request }) => minuteOf(request.at), isText: true },
    ...where,
    { heading: 'Agent', cell: ({ request }) => request.loop.agentType, isText: true, spare: 4 },
    CAUSE,
    { heading: 'Tokens', cell: ({ tokens }) => compact(tokens), spare: 1 },
    { heading: 'Cost', cell: ({ usd }) => dollars(usd) },
  ]
  const dearest = rebuilds.toSorted((a, b) => (b.usd ?? 0) - (a.usd ?? 0) || b.tokens - a.tokens)
  return tableOf('Dearest rebuilds', dearest, columns, { top })
}

export function remedies(rebuilds: ReadonlyArray<{ cause: Cause }>): string[] {
  return [...new Set(rebuilds.map(({ cause }) => `${CAUSES[cause].label}: ${CAUSES[cause].remedy}`))]
}

function causeTable(causes: CauseTotal[]): Table {
  const columns: Array<Column<CauseTotal>> = [
    CAUSE,
    { heading: 'Rebuilds', cell: ({ waste }) => whole(waste.count) },
    { heading: 'Tokens', cell: ({ waste }) => compact(waste.tokens), spare: 1 },
    { heading: 'Cost', cell: ({ waste }) => waste.costText },
  ]
  return tableOf('By cause', causes, columns, { notes: remedies(causes) })
}

export function rebuildsView(query: Query): View {
  const totals = new Totals()
  const avoidable = new Waste()
  const byCause = new Tallies((cause: Cause): CauseTotal => ({ cause, waste: new Waste() }))
  const rebuilds: PricedRebuild[] = []
  eachPriced(query, (request, requestUsd, usd) => {
    totals.add(request, requestUsd, usd)
    if (!request.rebuild) return
    const { cause, tokens } = request.rebuild
    rebuilds.push({ request, cause, tokens, usd })
    byCause.of(cause).waste.add(tokens, usd)
    if (CAUSES[cause].avoidable) avoidable.add(tokens, usd)
  })
  rebuilds.sort((a, b) => a.request.at - b.request.at)
  const causes = [...byCause.values()].sort((a, b) => b.waste.usd - a.waste.usd || b.waste.tokens - a.waste.tokens)
  const all = totals.rebuilds

  return {
    short: () => `${query.label}: ${all.summary}${causes[0] ? ` · mostly ${CAUSES[causes[0].cause].label}` : ''}`,
    page: () => ({
      title: `Cache rebuilds, ${query.label}`,
      figures: [
        ['Cost over a cache hit', all.costText],
        ['Avoidable', avoidable.costText],
        ['Share of all cost', percent(totals.spend.usd > 0 ? all.usd / totals.spend.usd : undefined)],
        ['Rebuilds', whole(all.count)],
        ['Tokens written again', whole(all.tokens)],
        ['Requests', whole(totals.spend.count)],
      ],
      tables: [causeTable(causes), rebuildTable(rebuilds, query.top)],
      notes: unpricedNote([...totals.unpricedModels]),
    }),
    charts: () => [rankChart('Cost by cause', 'usd', causes, ({ cause, waste }) => [CAUSES[cause].label, waste.usd])],
    json: () => ({
      window: windowJson(query),
      totals: all.json(),
      causes: causes.map(({ cause, waste }) => ({ cause, ...CAUSES[cause], ...waste.json() })),
      rebuilds: rebuilds.map(rebuildJson),
    }),
    csv: () => ({ columns: CSV_COLUMNS, rows: rebuilds.map(rebuildJson) }),
  }
}
