// The ways of --by. Each puts every request in exactly one group, so that the groups add up to the total.
import { AutoMap } from '../auto-map.ts'
import type { History } from '../history/history.ts'
import type { Sum } from '../history/sums.ts'
import { dayOf, parseDay, startOfWeek } from './calendar.ts'
import { byName, Item, noItems, ranked } from './item.ts'

export const GROUPINGS = ['day', 'week', 'month', 'project', 'branch', 'pr', 'model', 'session'] as const
export type Grouping = (typeof GROUPINGS)[number]

/** No real one has these names, as git allows no space in a branch's. */
const NO_BRANCH = '(no branch)'
const NO_PULL_REQUEST = '(no pull request)'

export class Group extends Item {
  lastAt = 0
  /** For a branch or a session. */
  project = ''
  /** For a day, a week or a month. */
  readonly models = noItems()
  /** For a session: the files that its requests came from. */
  readonly paths = new Set<string>()
}

export function isByTime(by: Grouping): boolean {
  return by === 'day' || by === 'week' || by === 'month'
}

type Links = Pick<History, 'pullRequestOf'>

function namerFor(by: Grouping, links: Links): (sum: Sum) => string {
  const mondays = new AutoMap((day: string) => dayOf(startOfWeek(parseDay(day) ?? 0)))
  const namers: Record<Grouping, (sum: Sum) => string> = {
    day: ({ day }) => day,
    week: ({ day }) => mondays.of(day),
    month: ({ day }) => day.slice(0, 'YYYY-MM'.length),
    project: ({ loop }) => loop.project,
    branch: ({ loop }) => loop.branch ?? NO_BRANCH,
    pr: (sum) => links.pullRequestOf(sum) ?? NO_PULL_REQUEST,
    model: ({ model }) => model,
    session: ({ loop }) => loop.session,
  }
  return namers[by]
}

/** Times come oldest first, and anything else dearest first. */
export function groupsOf(sums: readonly Sum[], by: Grouping, links: Links): Group[] {
  const [nameOf, hasModels] = [namerFor(by, links), isByTime(by)]
  // Only a branch's name needs its project to tell it from others.
  const scopes = new AutoMap((_: string) => new AutoMap((name: string) => new Group(name)))
  for (const sum of sums) {
    const { project, path } = sum.loop
    const group = scopes.of(by === 'branch' ? project : '').of(nameOf(sum))
    group.add(sum)
    if (sum.lastAt >= group.lastAt) {
      group.lastAt = sum.lastAt
      group.project = project
    }
    if (hasModels) group.models.of(sum.model).add(sum)
    else if (by === 'session') group.paths.add(path)
  }
  const groups = [...scopes.values()].flatMap((scope) => [...scope.values()])
  return hasModels ? groups.sort(byName) : ranked(groups)
}
