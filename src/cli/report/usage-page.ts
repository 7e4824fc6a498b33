import { compact, plural, whole } from '../../core/format/numbers.ts'
import { callCount } from '../../core/tally.ts'
import { named, SPEND, tokenFigures, usdOf } from './columns.ts'
import { partTable } from './cost-parts.ts'
import { groupTable, modelTable } from './group-table.ts'
import type { Grouping } from './groups.ts'
import type { Item } from './item.ts'
import { missingNotes } from './missing-subagents.ts'
import type { Query } from './query.ts'
import { costLessRebuilds } from './skills.ts'
import { costText, rebuildsFigure } from './spend.ts'
import type { Rankings, Usage } from './usage.ts'
import { type Column, ifAnyCell, type Page, type Table, tableOf } from './view.ts'

const callsOf = ({ calls }: Item): number => callCount(calls)
const addedBy = ({ calls }: Item): number => calls.resultSize

const CALLS: Column<Item> = { heading: 'Calls', cell: ({ calls }) => whole(callCount(calls)) }
const ERRORS: Column<Item> = { heading: 'Errors', cell: ({ calls }) => whole(calls.error + calls.denied), spare: 2 }
const RESULTS: Array<Column<Item>> = [
  { heading: 'Tokens added', cell: ({ calls }) => `~${compact(calls.resultSize)}` },
  { heading: 'Per call', cell: ({ calls }) => `~${compact(calls.resultSize / callCount(calls))}`, spare: 3 },
]

/** An item that made no request of its own has no cost to show, which is not to say that it was free. */
function own({ cell, ...column }: Column<Item>): Column<Item> {
  return { ...column, cell: (item) => (item.spend.requests === 0 ? '-' : (item.isGuessed ? '~' : '') + cell(item)) }
}

const OWN_WORK = [CALLS, own({ ...SPEND.requests, spare: 2 }), own(SPEND.tokens)]
const OWN_SPEND = [
  ...OWN_WORK,
  own({ heading: 'Cost', cell: ({ spend, callsWithoutTranscript }) => costText(spend, callsWithoutTranscript > 0) }),
]
const MISSING: Column<Item> = {
  heading: 'No transcript',
  cell: ({ callsWithoutTranscript: count }) => (count === 0 ? '' : plural(count, 'call')),
  spare: 1,
}
const SKILL_COST = own({ heading: 'Cost', cell: (skill) => costText(costLessRebuilds(skill)) })
const SKILL_REBUILDS: Column<Item> = {
  heading: 'Plus rebuilds',
  cell: ({ rebuilds, isGuessed }) => (rebuilds.rebuilds === 0 ? '' : (isGuessed ? '~' : '') + costText(rebuilds)),
}

function skillTable(title: string, heading: string, skills: Item[], top: number): Table {
  const size = (skill: Item): number => costLessRebuilds(skill).usd
  const rebuilds = ifAnyCell(SKILL_REBUILDS, skills.slice(0, top))
  return tableOf(title, skills, [named(heading), ...OWN_WORK, SKILL_COST, ...rebuilds], { top, size })
}

export function callTables(usage: Rankings, top: number): Table[] {
  const missing = ifAnyCell(MISSING, usage.subagents.slice(0, top))
  const mostCalled = usage.tools.toSorted((a, b) => callsOf(b) - callsOf(a))
  return [
    tableOf('Tools by calls', mostCalled, [named('Tool'), CALLS, ERRORS], { top, size: callsOf }),
    { ...tableOf('Tools by tokens', usage.tools, [named('Tool'), ...RESULTS], { top, size: addedBy }), isBeside: true },
    skillTable('Skills', 'Skill', usage.skills, top),
    skillTable('Skills by plugin', 'Plugin', usage.plugins, top),
    tableOf<Item>('Subagents', usage.subagents, [named('Type'), ...OWN_SPEND, ...missing], { top, size: usdOf }),
    tableOf('MCP servers', usage.mcpServers, [named('Server'), CALLS, ERRORS, ...RESULTS], { top, size: addedBy }),
    tableOf('Server tools', usage.serverTools, [named('Tool'), ...OWN_SPEND], { top }),
  ]
}

export function usageFigures({ totals: { spend, rebuilds }, toolCalls, sessions }: Rankings): Page['figures'] {
  return [
    ['Cost', costText(spend)],
    ['Requests', whole(spend.requests)],
    ['Tool calls', whole(toolCalls)],
    ['Sessions', whole(sessions)],
    ['Cache rebuilds', rebuildsFigure(rebuilds)],
    ...tokenFigures(spend),
  ]
}

export function usagePage({ label, top }: Query, usage: Usage, by: Grouping | undefined): Page {
  const { rebuilds } = usage.totals
  const estimates = !by && usage.toolCalls + usage.skills.length > 0
  return {
    title: `Claude Code usage, ${label}`,
    figures: usageFigures(usage),
    tables: by
      ? [groupTable(by, usage.groups, top)]
      : [partTable(usage.totals, usage.missing), modelTable(usage.models), ...callTables(usage, top)],
    notes: [
      ...usage.totals.notes(),
      ...(by ? [] : missingNotes(usage.missing)),
      ...(estimates ? ['~ marks an estimate.'] : []),
      ...(rebuilds.rebuilds > 0 ? ['"turnmeter rebuilds" gives the cause of each rebuild.'] : []),
    ],
  }
}
