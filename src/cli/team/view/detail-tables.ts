// The tables of savings, rebuilds, sessions and silent people.
import { dollars, whole } from '../../../core/format/numbers.ts'
import { type Column, ifAnyCell, type Table, tableOf } from '../../report/view.ts'
import { type CauseTotal, causesOf } from '../causes.ts'
import { NONE } from '../dimensions.ts'
import type { TeamReport } from '../report.ts'
import { bestByTeam, isRoute, type Saving } from '../savings.ts'
import type { CostlySession } from '../sessions.ts'
import { SILENT_DAYS, type Silent } from '../silent.ts'

function text<Row>(heading: string, cell: (row: Row) => string, spare?: number): Column<Row> {
  return { heading, cell, isText: true, spare }
}

const settingText = (one: Saving): string =>
  isRoute(one) ? `${one.agentType} on ${one.value}` : `${one.setting} ${one.value}`

export function savingTables({ savings, totals }: TeamReport, top: number): Table[] {
  const billed: Column<Saving> = { heading: 'Billed', cell: ({ billedUsd }) => dollars(billedUsd), spare: 2 }
  const columns: Array<Column<Saving>> = [
    { ...text('Setting', settingText), fairWidth: 26 },
    { heading: 'Saves', cell: ({ usd }) => dollars(usd) },
    { heading: 'At least', cell: ({ leastUsd }) => dollars(leastUsd), spare: 1 },
    ...(totals.usd.Subscription > 0 ? [billed] : []),
  ]
  const size = ({ usd }: Saving): number => Math.max(0, usd)
  const notes = [
    'The same requests, replayed under one other setting. Savings overlap, so do not add them up. Below zero, the setting would have cost more. "At least" is the poor end of an estimate.',
  ]
  const best = bestByTeam(savings).filter(() => savings.byTeam.some(({ team }) => team))
  const team = text<Saving>('Team', (one) => one.team || NONE)
  return [
    tableOf('What each setting would save', savings.everybody, columns, { top, size, notes }),
    tableOf('Best setting by team', best, [team, ...columns], { top, size }),
  ]
}

export function causeTable({ spend }: TeamReport, top: number): Table {
  const causes = causesOf(spend)
  const columns: Array<Column<CauseTotal>> = [
    text('Cause', ({ label }) => label),
    text('Avoidable', ({ isAvoidable }) => (isAvoidable ? 'yes' : 'no'), 1),
    { heading: 'Rebuilds', cell: ({ count }) => whole(count) },
    { heading: 'Cost', cell: ({ usd }) => dollars(usd) },
  ]
  const worst = causes.find(({ isAvoidable }) => isAvoidable)
  const notes = worst ? [`Against "${worst.label}": ${worst.remedy}`] : []
  return tableOf('Cache rebuilds', causes, columns, { top, notes, size: ({ usd }) => usd })
}

export function sessionTable({ sessions }: TeamReport, top: number): Table {
  const label = (heading: string, name: 'user' | 'team' | 'repository', spare?: number): Array<Column<CostlySession>> =>
    ifAnyCell(
      text<CostlySession>(heading, ({ labels }) => labels[name], spare),
      sessions.slice(0, top),
    )
  const columns: Array<Column<CostlySession>> = [
    ...label('User', 'user'),
    ...label('Team', 'team', 3),
    ...label('Repository', 'repository', 2),
    text('Day', ({ day }) => day, 1),
    // Not as text, which a narrow window would shorten.
    { heading: 'Command', cell: ({ command }) => command },
    { heading: 'Cost', cell: ({ usd }) => dollars(usd) },
  ]
  const notes = ["Send the command to the session's owner. On their machine, it says why the session cost what it did."]
  return tableOf('Costliest sessions', sessions, columns, { top, notes, size: ({ usd }) => usd })
}

export function silentTable({ silent = [] }: TeamReport, top: number): Table {
  const columns: Array<Column<Silent>> = [
    text('User', ({ user }) => user),
    text('Team', ({ team }) => team || NONE, 1),
    { heading: 'Last report', cell: ({ lastDay }) => lastDay ?? 'none seen' },
  ]
  const notes = [
    `No report in the ${SILENT_DAYS} days before the period's end; a backfill does not count. They are away, or "turnmeter doctor" on their machine says why.`,
  ]
  return tableOf('Not reporting', silent, columns, { top, notes })
}
