import { CAUSES } from '../../core/cache/causes.ts'
import { remedyOf } from '../../core/cache/rebuild.ts'
import type { Priced } from '../history/sums.ts'
import { minuteOf } from './calendar.ts'
import { eachPriced, type Query, sumsOf, windowJson } from './query.ts'
import {
  CAUSE_COLUMNS,
  type CauseTotal,
  causesOf,
  dearestRebuilds,
  type Rebuilt,
  rebuildColumns,
  rebuildFigures,
  remediesOf,
} from './rebuild-tables.ts'
import { rebuildsJson, rebuildsText, rounded } from './spend.ts'
import { Totals } from './totals.ts'
import { type Column, type CsvRow, type Table, tableOf, type View } from './view.ts'

// biome-ignore format: one short list
const CSV_COLUMNS = [
  'time', 'project', 'session', 'agentId', 'agentType', 'model', 'cause', 'tokens', 'costUsd', 'remedy', 'after',
]

export function hasRebuilt(request: Priced): request is Priced & Rebuilt {
  return request.rebuild !== undefined
}

export function rebuildJson({ at, loop, model, rebuild, rebuildUsd }: Rebuilt): CsvRow {
  const { project, session, agentId, agentType } = loop
  const { cause, tokens, after = null } = rebuild
  const where = { time: new Date(at).toISOString(), project, session, agentId, agentType, model }
  return { ...where, cause, tokens, costUsd: rounded(rebuildUsd), remedy: remedyOf(rebuild), after }
}

export function rebuildTable(requests: Rebuilt[], top: number, where?: Array<Column<Rebuilt>>): Table {
  return tableOf('Dearest rebuilds', dearestRebuilds(requests), rebuildColumns(minuteOf, where), { top })
}

export function remedies(requests: readonly Rebuilt[]): string[] {
  return [...new Set(requests.map(({ rebuild }) => `${CAUSES[rebuild.cause].label}: ${remedyOf(rebuild)}`))]
}

function causeTable(causes: CauseTotal[]): Table {
  return tableOf('By cause', causes, CAUSE_COLUMNS, { notes: causes.flatMap(({ requests }) => remedies(requests)) })
}

function causeJson({ cause, tally, requests }: CauseTotal): object {
  const { label, avoidable } = CAUSES[cause]
  return { cause, label, avoidable, remedy: remediesOf(requests).join(' '), ...rebuildsJson(tally) }
}

export function rebuildsView(query: Query): View {
  const totals = new Totals(sumsOf(query))
  const rebuilt: Rebuilt[] = []
  eachPriced(query, (request) => {
    if (hasRebuilt(request)) rebuilt.push(request)
  })
  const causes = causesOf(rebuilt)
  const figures = rebuildFigures(totals, rebuilt)
  rebuilt.sort((a, b) => a.at - b.at)
  const all = totals.rebuilds

  return {
    short: () => `${query.label}: ${rebuildsText(all)}${causes[0] ? ` · mostly ${CAUSES[causes[0].cause].label}` : ''}`,
    page: () => ({
      title: `Cache rebuilds, ${query.label}`,
      figures,
      tables: [causeTable(causes), rebuildTable(rebuilt, query.top)],
      notes: totals.notes(),
    }),
    json: () => ({
      window: windowJson(query),
      totals: rebuildsJson(all),
      causes: causes.map(causeJson),
      rebuilds: rebuilt.map(rebuildJson),
    }),
    csv: () => ({ columns: CSV_COLUMNS, rows: rebuilt.map(rebuildJson) }),
  }
}
