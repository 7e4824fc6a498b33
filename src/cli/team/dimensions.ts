// What spend can be grouped by.
import { AutoMap } from '../auto-map.ts'
import { misuse } from '../errors.ts'
import { dayOf, parseDay, startOfWeek } from '../report/calendar.ts'
import type { Label, Line } from './reader.ts'

type DimensionInfo = {
  heading: string
  title: string
  /** What the store must sum by. */
  labels: readonly Label[]
  isTime?: boolean
  /** Empty where the data has none. */
  of(line: Line, day: string): string
}

const sent = (label: Label, heading: string, title: string): DimensionInfo => {
  return { heading, title, labels: [label], of: ({ labels }) => labels[label] }
}

const time = (heading: string, title: string, of: (day: string) => string): DimensionInfo => {
  return { heading, title, labels: [], isTime: true, of: (_, day) => of(day) }
}

const mondays = new AutoMap((day: string) => dayOf(startOfWeek(parseDay(day) as number)))

/** The keys are the fields of the JSON and the columns of the CSV. */
export const DIMENSIONS = {
  team: sent('team', 'Team', 'Teams'),
  user: sent('user', 'User', 'Users'),
  costCentre: {
    heading: 'Cost centre',
    title: 'Cost centres',
    labels: ['user'],
    of: ({ placement }) => placement?.costCentre ?? '',
  } as DimensionInfo,
  repository: sent('repository', 'Repository', 'Repositories'),
  workflow: sent('workflow', 'Workflow', 'Workflows'),
  model: sent('model', 'Model', 'Models'),
  provider: sent('provider', 'Provider', 'Providers'),
  day: time('Day', 'Days', (day) => day),
  week: time('Week of', 'Weeks', (day) => mondays.of(day)),
  month: time('Month', 'Months', (day) => day.slice(0, 'YYYY-MM'.length)),
}

export type Dimension = keyof typeof DIMENSIONS

/** Stands for a name that the data lacks, as it does on the dashboards. */
export const NONE = '(none)'

const SPELLINGS: ReadonlyArray<readonly [RegExp, Dimension]> = [
  [/^costcent(er|re)s?$/, 'costCentre'],
  [/^(repo|repos|repositories|projects?)$/, 'repository'],
  [/^(person|people)$/, 'user'],
  [/^daily$/, 'day'],
]

export const isByTime = (by: readonly Dimension[]): boolean => by.some((name) => DIMENSIONS[name].isTime)

export const labelsFor = (by: readonly Dimension[]): Label[] => [
  ...new Set(by.flatMap((name) => DIMENSIONS[name].labels)),
]

function dimensionIn(text: string): Dimension {
  const word = text.toLowerCase().replace(/[\s_-]/g, '')
  const dimension =
    (Object.keys(DIMENSIONS) as Dimension[]).find((name) => word === name || word === `${name}s`) ??
    SPELLINGS.find(([spelling]) => spelling.test(word))?.[1]
  if (dimension) return dimension
  throw misuse(
    `--by takes session alone, or any of team, user, cost-centre, repository, workflow, model, provider, day, week and month. "${text.trim()}" is not one.`,
  )
}

/** Sessions are a metric of their own, which has none of the other dimensions. */
export function groupingIn(text: string): Dimension[] | 'session' {
  return /^\s*sessions?\s*$/i.test(text) ? 'session' : [...new Set(text.split(',').map(dimensionIn))]
}
