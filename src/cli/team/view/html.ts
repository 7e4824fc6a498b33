// The team's report as one HTML file. page/browser/team-main.ts draws it.
import { kindOfCost } from '../../../stack/dashboards/queries.ts'
import { AutoMap } from '../../auto-map.ts'
import { htmlOf } from '../../page/page-html.ts'
import type { Page } from '../../report/view.ts'
import { NONE } from '../dimensions.ts'
import { isTeamOnly } from '../people.ts'
import type { Line } from '../reader.ts'
import type { TeamReport } from '../report.ts'
import { type PageOptions, teamLine, teamPage } from './page.ts'

/** One way to stack the chart's bars. The costliest stack is first, and each has its dollars by day. */
export type Split = { name: string; stacks: Array<{ name: string; days: Array<[day: string, usd: number]> }> }

/** Its tables have all their rows, of which `top` are shown at first. Null is all. */
export type TeamContents = { page: Page; top: number | null; splits: Split[] }

/** The page has five colours, and grey for the rest. */
const MOST_STACKS = 5

function splitOf(name: string, cost: readonly Line[], nameOf: (line: Line) => string): Split {
  const totals = new Map<string, number>()
  for (const line of cost) totals.set(nameOf(line), (totals.get(nameOf(line)) ?? 0) + line.total)
  const ranked = [...totals].sort(([, a], [, b]) => b - a).map(([one]) => one)
  const named = ranked.length > MOST_STACKS + 1 ? ranked.slice(0, MOST_STACKS) : ranked
  const byPlace = new AutoMap<number, Map<string, number>>(() => new Map())
  for (const line of cost) {
    const days = byPlace.of(named.indexOf(nameOf(line)))
    for (const [day, usd] of line.days) days.set(day, (days.get(day) ?? 0) + usd)
  }
  const stacks = named.map((one, place) => ({ name: one || NONE, days: [...byPlace.of(place)] }))
  const others = { name: `${ranked.length - named.length} others`, days: [...byPlace.of(-1)] }
  return { name, stacks: others.days.length > 0 ? [...stacks, others] : stacks }
}

function splitsOf(report: TeamReport): Split[] {
  const { cost } = report.spend
  return [
    splitOf('Team', cost, ({ labels }) => labels.team),
    ...(isTeamOnly(report) ? [] : [splitOf('User', cost, ({ labels }) => labels.user)]),
    splitOf('Model', cost, ({ labels }) => labels.model),
    splitOf('Billing', cost, ({ labels }) => kindOfCost(labels)),
  ]
}

export function teamHtml(report: TeamReport, options: PageOptions): string {
  const { notes, ...page } = teamPage(report, { ...options, top: Infinity })
  const contents: TeamContents = { page: { ...page, notes: [] }, top: options.top, splits: splitsOf(report) }
  // With no "<" in it, no name can end the element that holds it.
  return htmlOf('team-page', JSON.stringify(contents).replaceAll('<', '\\u003c'), teamLine(report), notes)
}
