// Rebuilds as the terminal and the page both show them.
import { CAUSES, type Cause } from '../../core/cache/causes.ts'
import { causeText, type Rebuild, remedyOf } from '../../core/cache/rebuild.ts'
import { compact, dollars, percent, whole } from '../../core/format/numbers.ts'
import { addRebuild, emptyRebuildTally, type RebuildTally } from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import type { Priced } from '../history/sums.ts'
import type { Clock } from './calendar.ts'
import { projectName, shortId } from './columns.ts'
import { costText } from './spend.ts'
import type { Totals } from './totals.ts'
import type { Column, Page } from './view.ts'

/** A request that rebuilt its cache. */
export type Rebuilt = Pick<Priced, 'at' | 'loop' | 'model' | 'rebuildUsd'> & { rebuild: Rebuild }

export type CauseTotal = { cause: Cause; tally: RebuildTally; requests: Rebuilt[] }

const WHERE: Array<Column<Rebuilt>> = [
  { heading: 'Project', cell: ({ loop }) => projectName(loop.project), isText: true, spare: 3 },
  { heading: 'Session', cell: ({ loop }) => shortId(loop.session), isText: true, spare: 2 },
]

export const REBUILD_TALLY_COLUMNS: Array<Column<{ tally: RebuildTally }>> = [
  { heading: 'Rebuilds', cell: ({ tally }) => whole(tally.rebuilds) },
  { heading: 'Tokens', cell: ({ tally }) => compact(tally.tokens), spare: 1 },
  { heading: 'Cost', cell: ({ tally }) => costText(tally) },
]

export const CAUSE_COLUMNS: Array<Column<CauseTotal>> = [
  { heading: 'Cause', cell: ({ cause }) => CAUSES[cause].label, isText: true },
  ...REBUILD_TALLY_COLUMNS,
]

export function rebuildColumns(clock: Clock, where = WHERE): Array<Column<Rebuilt>> {
  return [
    { heading: 'When', cell: ({ at }) => clock(at), isText: true },
    ...where,
    { heading: 'Agent', cell: ({ loop }) => loop.agentType, isText: true, spare: 4 },
    { heading: 'Cause', cell: ({ rebuild }) => causeText(rebuild), isText: true },
    { heading: 'Tokens', cell: ({ rebuild }) => compact(rebuild.tokens), spare: 1 },
    { heading: 'Cost', cell: ({ rebuildUsd }) => dollars(rebuildUsd) },
  ]
}

export function dearestRebuilds(requests: readonly Rebuilt[]): Rebuilt[] {
  return requests.toSorted(
    (a, b) => (b.rebuildUsd ?? 0) - (a.rebuildUsd ?? 0) || b.rebuild.tokens - a.rebuild.tokens || a.at - b.at,
  )
}

export function tallyOf(requests: readonly Rebuilt[]): RebuildTally {
  const tally = emptyRebuildTally()
  for (const request of requests) addRebuild(tally, request)
  return tally
}

/** Dearest first. */
export function causesOf(rebuilt: readonly Rebuilt[]): CauseTotal[] {
  const byCause = new AutoMap<Cause, Rebuilt[]>(() => [])
  for (const request of rebuilt) byCause.of(request.rebuild.cause).push(request)
  return [...byCause]
    .map(([cause, requests]) => ({ cause, tally: tallyOf(requests), requests }))
    .sort((a, b) => b.tally.usd - a.tally.usd || b.tally.tokens - a.tally.tokens)
}

export function remediesOf(requests: readonly Rebuilt[]): string[] {
  return [...new Set(requests.map(({ rebuild }) => remedyOf(rebuild)))]
}

export function rebuildFigures({ spend, rebuilds: all }: Totals, rebuilt: readonly Rebuilt[]): Page['figures'] {
  return [
    ['Cost over a cache hit', costText(all)],
    ['Avoidable', costText(tallyOf(rebuilt.filter(({ rebuild }) => CAUSES[rebuild.cause].avoidable)))],
    ['Share of all cost', percent(spend.usd > 0 ? all.usd / spend.usd : undefined)],
    ['Rebuilds', whole(all.rebuilds)],
    ['Tokens written again', whole(all.tokens)],
    ['Requests', whole(spend.requests)],
  ]
}
