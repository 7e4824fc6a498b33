// Reads sums from the store, under the command's filters, and gives them the roster's people and teams.
import { totalOver } from '../../stack/dashboards/queries.ts'
import { equals } from '../../stack/promql.ts'
import { AutoMap } from '../auto-map.ts'
import { dayOf } from '../report/calendar.ts'
import { dailySteps, type Period, wholeSteps } from './period.ts'
import { folded, type Placement, type Roster } from './roster/roster.ts'
import type { Series, Steps, Store } from './store/store.ts'

// biome-ignore format: one short list
const LABELS = [
  'team', 'user', 'repository', 'workflow', 'ci', 'provider', 'billing', 'backfill',
  'model', 'price', 'cause', 'session_id', 'setting', 'setting_value', 'agent_type',
] as const

export type Label = (typeof LABELS)[number]

export const FILTERS = ['provider', 'billing', 'team', 'user', 'repository'] as const satisfies Label[]

/** An empty text asks for what has no such label. */
export type Filters = Partial<Record<(typeof FILTERS)[number], string>>

/** One sum. A label that was not asked for, or that the data lacks, is empty. */
export type Line = {
  labels: Record<Label, string>
  /** What the roster says of the sender on these days. `labels` already has its person and team. */
  placement: Placement | undefined
  total: number
  /** The parts of `total`, oldest first, if it was asked for by day. */
  days: Array<[day: string, value: number]>
}

/** The range and the filters that `total` has, for a query that is not of the catalogue. */
type Scope = { window: string; matchers: string[] }

export type Question = {
  by: readonly Label[]
  isDaily?: boolean
  /** For a query that ranks, and so must see the whole period at once. */
  isOnePiece?: boolean
  /** `by` may have more labels than the question's own. */
  query(total: ReturnType<typeof totalOver>, by: readonly string[], scope: Scope): string
}

const NO_LABELS = Object.fromEntries(LABELS.map((label) => [label, ''])) as Line['labels']

export const sumOf = (lines: readonly Line[]): number => lines.reduce((sum, { total }) => sum + total, 0)

export class Reader {
  /** The store does not know the roster's people and teams, so with one, those two are filtered here. */
  private readonly filtersHere: boolean

  constructor(
    readonly store: Store,
    readonly period: Period,
    readonly filters: Filters,
    readonly roster: Roster | undefined,
  ) {
    this.filtersHere = roster !== undefined && (filters.team ?? filters.user) !== undefined
  }

  over(period: Period): Reader {
    return new Reader(this.store, period, this.filters, this.roster)
  }

  /** Whether the store sees every filter, so that it can rank for itself. */
  get isFilteredByStore(): boolean {
    return !this.filtersHere
  }

  async lines({ by, isDaily, isOnePiece, query }: Question): Promise<Line[]> {
    const roster = this.filtersHere || by.includes('team') || by.includes('user') ? this.roster : undefined
    const labels = roster ? [...new Set([...by, 'user', 'team'])] : by
    const pieces = isDaily || roster?.hasDates ? dailySteps(this.period) : wholeSteps(this.period, isOnePiece)
    const matchers = this.matchers()
    const queryOver = (window: string): string => {
      const total = totalOver(window, () => matchers)
      return query(total, labels, { window, matchers })
    }
    const read = async (steps: Steps): Promise<Line[]> => {
      const all = await this.store.ask(queryOver, steps)
      const days = Array.from({ length: steps.count }, (_, step) => dayOf(steps.since + step * steps.ms))
      return all.flatMap((series) => linesOf(series, days, roster))
    }
    const lines = (await Promise.all(pieces.map(read))).flat()
    return this.filtersHere ? lines.filter((line) => this.passes(line)) : lines
  }

  private matchers(): string[] {
    return FILTERS.flatMap((label) => {
      const text = this.filters[label]
      const isFilteredHere = this.filtersHere && (label === 'team' || label === 'user')
      return text === undefined || isFilteredHere ? [] : equals(label, text)
    })
  }

  private passes({ labels }: Line): boolean {
    const { team = labels.team, user } = this.filters
    if (team !== labels.team) return false
    return user === undefined || folded(this.roster?.personAt(user) ?? user) === folded(labels.user)
  }
}

/** A series is one line, or one for each place that the roster gives its sender over its days. */
function linesOf({ labels: sent, values }: Series, days: readonly string[], roster: Roster | undefined): Line[] {
  const labels = { ...NO_LABELS, ...sent }
  if (roster) labels.team = roster.teamNamed(labels.team)
  const placementOn = roster?.placementsOf(labels.user)
  const lines = new AutoMap((placement: Placement | undefined): Line => {
    const own = placement ? { ...labels, user: placement.person, team: placement.team || labels.team } : labels
    return { labels: own, placement, total: 0, days: [] }
  })
  for (const [step, value] of values) {
    const day = days[step] as string
    const line = lines.of(placementOn?.(day))
    line.total += value
    line.days.push([day, value])
  }
  return [...lines.values()]
}
