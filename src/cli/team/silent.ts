// Who has stopped reporting. What `turnmeter backfill` sent is spend, but no sign that the mod still runs.
import { senderRequests } from '../../stack/dashboards/queries.ts'
import { dayOf, startOfDay } from '../report/calendar.ts'
import { isNameless, isPerson } from './people.ts'
import type { Period } from './period.ts'
import type { Line, Reader } from './reader.ts'
import { inOrder } from './spend.ts'

/** `lastDay` is undefined for somebody who is on the roster, or sent a backfill, but has no live report. */
export type Silent = { user: string; team: string; lastDay: string | undefined }

/** Whole days without a report, before the day on which the period ends. A weekend or a short leave is less. */
export const SILENT_DAYS = 7
/** People are known from this many days before the period's end, and from the week before its start. */
const KNOWN_DAYS = 35

const lastMoment = ({ until }: Period): number => Math.min(until - 1, Date.now())

/** Requests by person and day, in the weeks before the period. */
export function readEarlier(reader: Reader): Promise<Line[]> {
  const { since } = reader.period
  const from = Math.min(startOfDay(lastMoment(reader.period), -KNOWN_DAYS), startOfDay(since, -SILENT_DAYS))
  return reader.over({ since: from, until: since }).lines({
    by: ['user', 'team', 'ci', 'backfill'],
    isDaily: true,
    query: (_, by, { window, matchers }) => senderRequests(by, window, matchers),
  })
}

const lastLiveDay = ({ labels, days }: Line): string | undefined =>
  labels.backfill === 'true' ? undefined : days.at(-1)?.[0]

/**
 * `lines` are the period's cost and those of `readEarlier`. The latest to stop come first. Undefined if the last week
 * has reports with no user, as those may be anybody's.
 */
export function silentIn(lines: readonly Line[], { period, roster, filters }: Reader): Silent[] | undefined {
  const end = lastMoment(period)
  const quietSince = dayOf(startOfDay(end, -SILENT_DAYS))
  if (lines.some((line) => isNameless(line) && (lastLiveDay(line) ?? '') >= quietSince)) return undefined

  const people = new Map<string, Silent>()
  // The roster does not say who works in which repository, or with which provider.
  const { team, ...others } = filters
  for (const { person, ...place } of Object.keys(others).length === 0 ? (roster?.placedOn(dayOf(end)) ?? []) : []) {
    if (team === undefined || team === place.team)
      people.set(person, { user: person, team: place.team, lastDay: undefined })
  }
  const machines = new Set<string>()
  for (const line of lines) {
    const { user, team } = line.labels
    if (!isPerson(line)) machines.add(user)
    const [known, lastDay] = [people.get(user), lastLiveDay(line)]
    if (isPerson(line) && (!known || (lastDay ?? '') > (known.lastDay ?? ''))) people.set(user, { user, team, lastDay })
  }
  // Before the mod was rolled out, nobody could have reported.
  if (![...people.values()].some(({ lastDay }) => lastDay)) return []

  /** Somebody whom the roster shows to have left, or to be in another team now, is not missed. */
  const isExpected = (user: string): boolean => {
    const placement = roster?.placementsOf(user)?.(dayOf(end))
    return !placement || (placement.isDated && (team === undefined || (placement.team || team) === team))
  }
  return [...people.values()]
    .filter(({ user, lastDay }) => (lastDay ? lastDay < quietSince : !machines.has(user)) && isExpected(user))
    .sort((a, b) => inOrder(b.lastDay ?? '', a.lastDay ?? '') || inOrder(a.user, b.user))
}
