import { duration } from '../../core/format/numbers.ts'
import { isOpen } from '../../core/plan/reading.ts'
import { estimated, roughly, windowLabel } from '../../core/plan/wording.ts'
import { MINUTE_MS } from '../../core/time.ts'
import { AutoMap } from '../auto-map.ts'
import { minuteOf } from '../report/calendar.ts'
import { projectName, shortId } from '../report/columns.ts'
import { costText } from '../report/spend.ts'
import { type Column, ifAnyCell, type Table, tableOf } from '../report/view.ts'
import { titleOf } from '../transcripts/titles.ts'
import type { Share, SplitName, WindowUse } from './window-use.ts'
import { startOf } from './windows.ts'

const WINDOW: Column<WindowUse> = { heading: 'Window', cell: ({ window }) => windowLabel(window.kind), isText: true }
const USED: Column<WindowUse> = { heading: 'Used', cell: ({ outlook }) => `${outlook.percent}%` }

const agoText = (ms: number): string => `${ms < MINUTE_MS ? duration(ms) : roughly(ms)} ago`
const timeText = (at: number | undefined): string => (at === undefined ? '-' : minuteOf(at))

function fullText({ outlook: { percent, percentPerHour, fullAt } }: WindowUse, now: number): string {
  if (percent >= 100) return 'now'
  if (fullAt !== undefined) return `in ~${roughly(fullAt - now)}`
  return percentPerHour === undefined ? '-' : 'not before the reset'
}

function outlookTable(uses: readonly WindowUse[], now: number): Table {
  return tableOf<WindowUse>('Windows', uses, [
    WINDOW,
    USED,
    {
      heading: 'Pace',
      cell: ({ outlook: { percentPerHour } }) => (percentPerHour ? `${estimated(percentPerHour)}/h` : '-'),
      spare: 2,
    },
    { heading: 'Full', cell: (use) => fullText(use, now), isText: true, isProse: true, fairWidth: 11 },
    { heading: 'Resets in', cell: ({ window: { resetsAt } }) => (resetsAt ? roughly(resetsAt - now) : '-') },
    { heading: 'At', cell: ({ window }) => timeText(window.resetsAt), isText: true, spare: 3 },
    { heading: 'Read', cell: ({ window }) => agoText(now - window.readAt), spare: 1 },
  ])
}

type Part = readonly [name: string, points: (use: WindowUse) => number, cost?: (use: WindowUse) => string]

const PARTS: readonly Part[] = [
  ['This machine', ({ here }) => here.percent, ({ here }) => costText(here.spend)],
  ['  cache rebuilds', ({ rebuilds }) => rebuilds.percent, ({ rebuilds }) => costText(rebuilds.tally)],
  ['Elsewhere', ({ elsewhere }) => elsewhere.percent],
  ['  before the first reading', ({ elsewhere }) => elsewhere.beforeFirstReading],
  ['  while idle here', ({ elsewhere }) => elsewhere.whileIdle],
  ['  beyond the requests here', ({ elsewhere }) => elsewhere.unexplained],
]

/** Two columns for each window: the points of it, and what those requests cost. */
function perWindow<Row>(
  uses: readonly WindowUse[],
  cellsOf: (row: Row, use: WindowUse) => [points: number | undefined, cost: string | undefined],
): Array<Column<Row>> {
  return uses.flatMap((use, index) => [
    { heading: `Of ${windowLabel(use.window.kind)}`, cell: (row: Row) => estimated(cellsOf(row, use)[0]) },
    { heading: 'Cost', cell: (row: Row) => cellsOf(row, use)[1] ?? '', spare: 2 + index },
  ])
}

/** Takes from each window in turn, so that the largest of every one are near the top. */
function rowsOf(uses: readonly WindowUse[], split: SplitName): Share[] {
  const ranked = uses.flatMap((use) => use[split].map((share, rank) => ({ share, rank })))
  const rows = new Map<string, Share>()
  for (const { share } of ranked.sort((a, b) => a.rank - b.rank)) if (!rows.has(share.name)) rows.set(share.name, share)
  return [...rows.values()]
}

function splitTables(uses: readonly WindowUse[], top: number): Table[] {
  function tableBy(title: string, split: SplitName, names: (shown: Share[]) => Array<Column<Share>>): Table {
    const rows = rowsOf(uses, split)
    const byName = new AutoMap((use: WindowUse) => new Map(use[split].map((share) => [share.name, share])))
    const figures = perWindow<Share>(uses, ({ name }, use) => {
      const share = byName.of(use).get(name)
      return [share?.percent, share && costText(share.spend)]
    })
    return tableOf(title, rows, [...names(rows.slice(0, top)), ...figures], { top })
  }
  const titles = new AutoMap(({ name, paths }: Share) => titleOf(name, paths))
  const title: Column<Share> = { heading: 'Title', cell: (row) => titles.of(row), isText: true, isProse: true }
  const name = (heading: string): Column<Share> => ({ heading, cell: (row) => row.name, isText: true })
  return [
    tableBy('Sessions', 'sessions', (shown) => [
      { heading: 'Session', cell: (row) => shortId(row.name), isText: true },
      ...ifAnyCell({ ...title, spare: 1 }, shown),
      { heading: 'Project', cell: ({ project }) => projectName(project), isText: true, spare: 9 },
    ]),
    tableBy('Projects', 'projects', () => [name('Project')]),
    tableBy('Agents', 'agentTypes', () => [name('Type')]),
  ]
}

/** The windows that are open now, side by side. */
export function currentTables(uses: readonly WindowUse[], top: number, now: number): Table[] {
  const figures = perWindow<Part>(uses, ([, points, cost], use) => [points(use), cost?.(use)])
  const parts = tableOf<Part>('Where it went', PARTS, [
    { heading: 'Part', cell: ([name]) => name, isText: true, isProse: true, fairWidth: 26 },
    ...figures,
  ])
  return [outlookTable(uses, now), parts, ...splitTables(uses, top)]
}

/** A period's windows, a row each. */
export function pastTable(uses: readonly WindowUse[], now: number): Table {
  return tableOf<WindowUse>('Windows', uses, [
    WINDOW,
    { heading: 'From', cell: ({ window }) => minuteOf(startOf(window)), isText: true },
    {
      heading: 'Reset',
      cell: ({ window }) => (isOpen(window, now) ? 'open' : timeText(window.resetsAt)),
      isText: true,
      spare: 5,
    },
    USED,
    { heading: 'Here', cell: ({ here }) => estimated(here.percent) },
    { heading: 'Rebuilds', cell: ({ rebuilds }) => estimated(rebuilds.percent), spare: 3 },
    { heading: 'Elsewhere', cell: ({ elsewhere }) => estimated(elsewhere.percent), spare: 1 },
    { heading: 'Cost', cell: ({ here }) => costText(here.spend), spare: 2 },
    { heading: 'Mostly', cell: ({ projects }) => projectName(projects[0]?.name ?? ''), isText: true, spare: 4 },
  ])
}
