// The rows and columns that the page's tables of sessions, projects and the like have in common.
import { SPEND } from '../../report/columns.ts'
import { type Group, type Grouping, groupsOf } from '../../report/groups.ts'
import type { Column } from '../../report/view.ts'
import type { Held } from './held.ts'
import type { Selection } from './selection.ts'

export const FEW_FIGURES = [SPEND.requests, SPEND.tokens, SPEND.hit, SPEND.cost]

export function groupsIn({ sums }: Selection, by: Grouping): Group[] {
  return groupsOf(sums, by, { pullRequestOf: ({ pullRequest }) => pullRequest })
}

export function projectColumn({ projectNames }: Held): Column<{ project: string }> {
  return { heading: 'Project', cell: ({ project }) => projectNames.get(project) ?? project, isText: true }
}
