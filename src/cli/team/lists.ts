// The lists of cost that stand beside the groups of `--by`.
import type { Dimension } from './dimensions.ts'
import { isTeamOnly } from './people.ts'
import type { TeamReport } from './report.ts'
import { type Group, groupsOf } from './spend.ts'

/** `key` is its name in the JSON, and `section` in the CSV. */
export type CostList = { key: string; section: string; by: Dimension[]; groups: Group[] }

export function costLists(report: TeamReport): CostList[] {
  const { cost } = report.spend
  const list = (key: string, by: Dimension[], lines = cost): CostList => {
    return { key, section: by.at(-1) as string, by, groups: groupsOf({ cost: lines }, by) }
  }
  const inCi = cost.filter(({ labels }) => labels.ci === 'true')
  return [
    list('teams', ['team']),
    list('costCentres', ['costCentre'], report.roster ? cost : []),
    list('users', ['user'], isTeamOnly(report) ? [] : cost),
    list('repositories', ['repository']),
    list('models', ['model']),
    list('providers', ['provider']),
    { ...list('ci', ['repository', 'workflow'], inCi), section: 'ci' },
  ]
}
