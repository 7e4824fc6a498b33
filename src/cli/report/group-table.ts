// The table of --by.
import { plural } from '../../core/format/numbers.ts'
import { AutoMap } from '../auto-map.ts'
import { titleOf } from '../transcripts/titles.ts'
import { minuteOf } from './calendar.ts'
import { named, projectName, SPEND, shortId, usdOf } from './columns.ts'
import { type Group, type Grouping, isByTime } from './groups.ts'
import { type Item, ranked } from './item.ts'
import { type Column, ifAnyCell, type Table, tableOf } from './view.ts'

const HEADINGS: Record<Grouping, readonly [title: string, column: string]> = {
  day: ['Days', 'Day'],
  week: ['Weeks', 'Week of'],
  month: ['Months', 'Month'],
  project: ['Projects', 'Project'],
  branch: ['Branches', 'Branch'],
  pr: ['Pull requests', 'Pull request'],
  model: ['Models', 'Model'],
  session: ['Sessions', 'Session'],
}

const FAIR_WIDTH = { title: 28, name: 40 }

const FIGURES = [SPEND.requests, SPEND.input, SPEND.output, SPEND.read, SPEND.written, SPEND.hit, SPEND.cost]
const LAST_ACTIVE: Column<Group> = { heading: 'Last active', cell: ({ lastAt }) => minuteOf(lastAt), spare: 2 }
/** For a row with long names, which needs the room. */
const FEW_FIGURES = [
  LAST_ACTIVE,
  { ...SPEND.requests, spare: 3 },
  { ...SPEND.tokens, spare: 5 },
  { ...SPEND.hit, spare: 4 },
  SPEND.cost,
]

export function modelTable(models: readonly Item[]): Table {
  return tableOf<Item>('Models', models, [named('Model'), ...FIGURES], { size: usdOf })
}

/** A row for each time, and under it a row for each of its models, if it has several. */
function timeTable(by: Grouping, groups: readonly Group[]): Table {
  const rows = groups.flatMap(({ name: time, spend, models }) => {
    const own = ranked(models.values())
    if (own.length === 1) return [{ time, model: (own[0] as Item).name, spend }]
    const details = own.map((model) => ({ time: '', model: `  ${model.name}`, spend: model.spend }))
    return [{ time, model: plural(own.length, 'model'), spend }, ...details]
  })
  const [title, heading] = HEADINGS[by]
  return tableOf<(typeof rows)[number]>(title, rows, [
    { heading, cell: ({ time }) => time, isText: true },
    { heading: 'Model', cell: ({ model }) => model, isText: true },
    ...FIGURES,
  ])
}

/** A project's last name, or its whole path where another of those shown has the same last name. */
function projectColumn(shown: readonly Group[]): Column<Group> {
  const namesakes = new AutoMap<string, Set<string>>(() => new Set())
  for (const { project } of shown) namesakes.of(projectName(project)).add(project)
  const cell = ({ project }: Group): string =>
    namesakes.of(projectName(project)).size > 1 ? project : projectName(project)
  return { heading: 'Project', cell, isText: true }
}

function sessionColumns(shown: readonly Group[]): Array<Column<Group>> {
  const titles = new AutoMap(({ name, paths }: Group) => titleOf(name, paths))
  const title: Column<Group> = {
    heading: 'Title',
    cell: (group) => titles.of(group),
    isText: true,
    isProse: true,
    fairWidth: FAIR_WIDTH.title,
  }
  return [
    { heading: 'Session', cell: ({ name }) => shortId(name), isText: true },
    ...ifAnyCell(title, shown),
    { ...projectColumn(shown), spare: 1 },
    ...FEW_FIGURES,
  ]
}

export function groupTable(by: Grouping, groups: readonly Group[], top: number): Table {
  if (isByTime(by)) return timeTable(by, groups)
  if (by === 'model') return modelTable(groups)
  const [title, heading] = HEADINGS[by]
  const shown = groups.slice(0, top)
  if (by === 'session') return tableOf(title, groups, sessionColumns(shown), { top })
  const rest = by === 'project' ? FIGURES : by === 'branch' ? [projectColumn(shown), ...FEW_FIGURES] : FEW_FIGURES
  return tableOf<Group>(title, groups, [{ ...named(heading), fairWidth: FAIR_WIDTH.name }, ...rest], { top })
}
