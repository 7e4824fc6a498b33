// What a reader must know to trust the figures.
import { dollars, plural } from '../../../core/format/numbers.ts'
import { lateStartText } from '../invoice/gap.ts'
import { isNameless, isTeamOnly, offRoster } from '../people.ts'
import { sumOf } from '../reader.ts'
import type { TeamReport } from '../report.ts'
import { allUsd } from '../spend.ts'

function namelessNote(report: TeamReport): string {
  const usd = sumOf(report.spend.cost.filter(isNameless))
  if (isTeamOnly(report)) {
    const roster = report.roster ? ' The roster has no effect.' : ''
    return `The store tells no people apart, as in team-only mode, so it cannot show users, their sessions or who has stopped reporting.${roster}`
  }
  const hides = report.silent ? '' : ', and hides who has stopped reporting'
  return usd > 0 ? `${dollars(usd)} has no user, as in team-only mode. It is in no person's figures${hides}.` : ''
}

function rosterNote(report: TeamReport): string {
  const groups = offRoster(report)
  const people = plural(new Set(groups.map(({ names }) => names[0])).size, 'person', 'people')
  const usd = dollars(groups.reduce((sum, group) => sum + allUsd(group), 0))
  const whose = `such as ${groups[0]?.names[0]}`
  return groups.length === 0
    ? ''
    : `${usd} is from ${people} whom the roster lacks on those days, ${whose}. It stays with the team that their machine sent, and has no cost centre.`
}

/** These go to standard error too, where the output has no place for them. */
export function warningsOf(report: TeamReport): string[] {
  const { losses, lateStart } = report
  const gaps = [...losses.map(({ text }) => text), lateStart ? lateStartText(lateStart) : '']
  return [...gaps, namelessNote(report), rosterNote(report)].filter(Boolean)
}

export function notesOf(report: TeamReport): string[] {
  const { totals, spend, invoice } = report
  const inInvoice = new Set(invoice?.causes.map(({ text }) => text))
  return [
    spend.cost.length + spend.requests.length === 0 ? 'The store has no requests in this period.' : '',
    ...warningsOf(report).filter((text) => !inInvoice.has(text)),
    totals.usd.Subscription > 0
      ? "Subscription is what a plan's use would have cost at list prices. It is on no bill."
      : '',
    totals.usd.Unpriced > 0 ? "Unpriced is Claude Code's guess for models that nobody has priced." : '',
  ].filter(Boolean)
}
