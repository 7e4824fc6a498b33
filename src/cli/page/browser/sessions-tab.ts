import { percent, whole } from '../../../core/format/numbers.ts'
import { hitRatio } from '../../../core/tokens.ts'
import { SPEND, shortId, usdOf } from '../../report/columns.ts'
import type { Group } from '../../report/groups.ts'
import { costText, rebuildsFigure } from '../../report/spend.ts'
import { Totals } from '../../report/totals.ts'
import type { Column } from '../../report/view.ts'
import { isFiltered } from '../address.ts'
import { type Child, choices, figures, footnotes } from './elements.ts'
import { groupsIn, projectColumn } from './groups.ts'
import type { Selection } from './selection.ts'
import { tableCard } from './table.ts'

/** The list has the screen to itself, so it starts longer than others. */
const LEAST_ROWS = 25

export function sessionsTab(selection: Selection): Child[] {
  const { held, address, sums } = selection
  const totals = new Totals(sums)
  const sessions = groupsIn(selection, 'session')
  const isLatest = address.order === 'latest'
  if (isLatest) sessions.sort((a, b) => b.lastAt - a.lastAt)
  const columns: Array<Column<Group>> = [
    { heading: 'Session', cell: ({ name }) => shortId(name), isText: true },
    projectColumn(held),
    { heading: 'Last active', cell: ({ lastAt }) => held.minuteOf(lastAt), isText: true, spare: 1 },
    { ...SPEND.requests, spare: 2 },
    { ...SPEND.tokens, spare: 5 },
    { ...SPEND.hit, spare: 4 },
    { heading: 'Rebuilds', cell: ({ rebuilds }) => (rebuilds.rebuilds > 0 ? rebuildsFigure(rebuilds) : '-'), spare: 3 },
    SPEND.cost,
  ]
  const control = choices('Order', [
    ['Dearest', { ...address, order: undefined }, !isLatest],
    ['Latest', { ...address, order: 'latest' }, isLatest],
  ])
  return [
    figures([
      ['Cost', costText(totals.spend)],
      ['Sessions', whole(sessions.length)],
      ['Requests', whole(totals.spend.requests)],
      ['Cache hit ratio', percent(hitRatio(totals.spend.tokens))],
      ['Cache rebuilds', rebuildsFigure(totals.rebuilds)],
    ]),
    tableCard<Group>('Sessions', sessions, columns, {
      top: Math.max(held.top, LEAST_ROWS),
      isWide: true,
      control,
      size: usdOf,
      to: ({ name }) => ({ ...address, session: name }),
      notes: isFiltered(address) ? ['A row counts what matches the filters. Its link shows the whole session.'] : [],
    }),
    footnotes(totals.notes()),
  ]
}
