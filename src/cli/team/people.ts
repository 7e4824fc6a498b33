// What the period's spend shows of the people behind it.
import { UNATTENDED } from '../../core/catalogue.ts'
import type { Line } from './reader.ts'
import type { TeamReport } from './report.ts'
import { type Group, groupsOf } from './spend.ts'

/** A CI job or a throwaway machine is nobody. */
export const isPerson = ({ labels }: Line): boolean =>
  labels.user !== '' && labels.user !== UNATTENDED && labels.ci !== 'true'

/** In the stack's team-only mode, the store has no `user` label. */
export const isNameless = ({ labels }: Line): boolean => labels.user === '' && labels.ci !== 'true'

export function isTeamOnly({ spend: { cost } }: TeamReport): boolean {
  return cost.some(({ labels }) => labels.user === '') && !cost.some(isPerson)
}

export function peopleCount(report: TeamReport): number | undefined {
  const people = new Set(report.spend.cost.filter(isPerson).map(({ labels }) => labels.user))
  return isTeamOnly(report) ? undefined : people.size
}

/** By user and team, what was spent by people whom the roster lacks, or on days that none of their rows covers. */
export function offRoster({ spend, roster }: TeamReport): Group[] {
  const cost = roster ? spend.cost.filter((line) => isPerson(line) && !line.placement?.isDated) : []
  return groupsOf({ cost }, ['user', 'team'])
}
