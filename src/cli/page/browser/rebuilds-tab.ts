import { CAUSES, type Cause } from '../../../core/cache/causes.ts'
import {
  CAUSE_COLUMNS,
  type CauseTotal,
  causesOf,
  dearestRebuilds,
  REBUILD_TALLY_COLUMNS,
  type Rebuilt,
  rebuildColumns,
  rebuildFigures,
  remediesOf,
  tallyOf,
} from '../../report/rebuild-tables.ts'
import { Totals } from '../../report/totals.ts'
import type { HeldRebuild } from '../contents.ts'
import { type Child, emptyCard, figures, footnotes } from './elements.ts'
import type { Selection } from './selection.ts'
import { tableCard } from './table.ts'
import { stacksBy, Timeline } from './timeline.ts'

const usdOf = ({ rebuildUsd = 0 }: Rebuilt): number => rebuildUsd
const tallyUsd = ({ tally }: Pick<CauseTotal, 'tally'>): number => tally.usd
const labelOf = (cause: string): string => CAUSES[cause as Cause].label

export function causeCard(rebuilds: readonly HeldRebuild[]): Child {
  const options = { top: Infinity, size: tallyUsd, under: ({ requests }: CauseTotal) => remediesOf(requests) }
  return tableCard<CauseTotal>('Rebuilds by cause', causesOf(rebuilds), CAUSE_COLUMNS, options)
}

function cardsOf(selection: Selection): Child[] {
  const { held, address, span, rebuilds } = selection
  if (rebuilds.length === 0) return [emptyCard('No cache rebuilds', 'None of these requests rebuilt its cache.')]
  const timeline = new Timeline(selection, rebuilds, 'rebuilds')
  const byCause = stacksBy(held.causes.map(labelOf), rebuilds, ({ rebuild }) => labelOf(rebuild.cause), usdOf)
  const hasDays = span.from !== span.to
  return [
    hasDays && timeline.chart('Cost of rebuilds', 'usd', byCause),
    causeCard(rebuilds),
    hasDays && timeline.table((own) => ({ tally: tallyOf(own) }), REBUILD_TALLY_COLUMNS, tallyUsd),
    tableCard('Dearest rebuilds', dearestRebuilds(rebuilds), rebuildColumns(held.minuteOf), {
      top: held.top,
      isWide: true,
      size: usdOf,
      to: ({ loop }) => ({ ...address, session: loop.session }),
    }),
  ]
}

export function rebuildsTab(selection: Selection): Child[] {
  const totals = new Totals(selection.sums)
  return [figures(rebuildFigures(totals, selection.rebuilds)), ...cardsOf(selection), footnotes(totals.notes())]
}
