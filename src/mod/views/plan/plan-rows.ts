import { printable } from '../../../core/format/text.ts'
import { isSameWindow } from '../../../core/plan/reading.ts'
import { estimated, outlookText, windowLabel } from '../../../core/plan/wording.ts'
import { dim, type Row } from '../rows.ts'
import { type Column, table } from '../usage/table.ts'
import type { OwnOutlook } from './own-windows.ts'

type Share = { name: string; percent: number }

/** What the pane uses of a window in `turnmeter limits --json`. */
type MachineWindow = {
  window: string
  resetsAt: string | null
  elsewhere: { percent: number }
  rebuilds: { percent: number }
  sessions: Array<Share & { project: string }>
  projects: Share[]
  agentTypes: Share[]
}

/** The command's windows, or why there are none. */
export type MachineSplit = MachineWindow[] | string

export type PlanState = { outlooks: OwnOutlook[]; machine: MachineSplit; session: string; now: number }

const TOP = 4

const lastName = (path: string): string => path.replace(/.*[\\/]/, '')

/** A table with a column for each window, of the largest shares in any of them. */
function shareTable(title: string, outlooks: readonly OwnOutlook[], shares: Share[][], room: number): Row[] {
  const names = new Set(shares.flatMap((all) => all.slice(0, TOP).map(({ name }) => name)))
  const columns = outlooks.map(({ kind }, index): Column<string> => {
    const pointsOf = (name: string): number =>
      (shares[index] ?? []).reduce((sum, share) => sum + (share.name === name ? share.percent : 0), 0)
    return [windowLabel(kind).padStart('~100.0%'.length), (name) => estimated(pointsOf(name))]
  })
  return table(title, [...names], String, columns, room)
}

/** The usage pane's sections on a plan. Without the command, they have only what this session can see. */
export function planSections({ outlooks, machine, session, now }: PlanState, room: number): Row[][] {
  if (outlooks.length === 0) return []
  const levels: Row[] = outlooks.map((outlook) => ({
    spans: [[`${windowLabel(outlook.kind)} limit: `, 'bold'], outlookText(outlook, now)],
  }))
  const found = outlooks.map((outlook) =>
    (typeof machine === 'string' ? [] : machine).find(({ window, resetsAt }) =>
      isSameWindow(outlook, { kind: window, resetsAt: Date.parse(resetsAt ?? '') || undefined }),
    ),
  )
  if (!found.every((window) => window !== undefined)) {
    const shares = outlooks.map(({ own, percent }) => [
      { name: 'this session', percent: own },
      { name: 'other sessions, elsewhere', percent: percent - own },
    ])
    const why = typeof machine === 'string' && machine !== '' ? [{ spans: [dim(printable(machine))] }] : []
    return [levels, [...shareTable('Limits, estimated', outlooks, shares, room), ...why]]
  }
  const by = (title: string, sharesOf: (window: MachineWindow) => Share[]): Row[] =>
    shareTable(title, outlooks, found.map(sharesOf), room)
  return [
    levels,
    by('Limits, estimated', ({ sessions, rebuilds, elsewhere }) => [
      { name: 'this session', percent: sessions.find(({ name }) => name === session)?.percent ?? 0 },
      { name: 'this machine', percent: sessions.reduce((sum, { percent }) => sum + percent, 0) },
      { name: '  of it, rebuilds', ...rebuilds },
      { name: 'elsewhere', ...elsewhere },
    ]),
    by('Limits by session', ({ sessions }) =>
      sessions.map(({ name, project, percent }) => ({ name: `${name.slice(0, 8)} ${lastName(project)}`, percent })),
    ),
    by('Limits by project', ({ projects }) => projects.map(({ name, percent }) => ({ name: lastName(name), percent }))),
    by('Limits by agent', ({ agentTypes }) => agentTypes),
  ]
}
