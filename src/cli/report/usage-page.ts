import { compact, whole } from '../../core/format/numbers.ts'
import { callCount } from '../../core/tally.ts'
import { dayOf, minuteOf, parseDay, startOfDay } from './calendar.ts'
import { projectName, SPEND, shortId, tokenFigures } from './columns.ts'
import type { Query } from './query.ts'
import { costText } from './spend.ts'
import type { Grouping, Item, Usage } from './usage.ts'
import { type Chart, type Column, type Page, rankChart, type Table, tableOf } from './view.ts'

const named = (heading: string): Column<Item> => ({ heading, cell: ({ name }) => name, isText: true })

const CALLS: Column<Item> = { heading: 'Calls', cell: ({ calls }) => whole(callCount(calls)) }
const RESULTS: Array<Column<Item>> = [
  CALLS,
  { heading: 'Errors', cell: ({ calls }) => whole(calls.error + calls.denied), spare: 2 },
  { heading: 'Tokens added', cell: ({ calls }) => `~${compact(calls.resultSize)}` },
  { heading: 'Per call', cell: ({ calls }) => `~${compact(calls.resultSize / callCount(calls))}`, spare: 3 },
]

/** An item that made no request of its own has no cost to show, which is not to say that it was free. */
function own({ cell, ...column }: Column<Item>): Column<Item> {
  return { ...column, cell: (item) => (item.spend.requests === 0 ? '-' : (item.isGuessed ? '~' : '') + cell(item)) }
}

const OWN_SPEND = [CALLS, own(SPEND.requests), own(SPEND.tokens), own(SPEND.cost)]

const SESSION: Array<Column<Item>> = [
  { heading: 'Session', cell: ({ name }) => shortId(name), isText: true },
  { heading: 'Project', cell: ({ project }) => projectName(project), isText: true, spare: 1 },
  { heading: 'Last active', cell: ({ lastAt }) => minuteOf(lastAt), spare: 3 },
]

function groupTable(by: Grouping, groups: Item[], top: number): Table {
  const heading = by.replace(/^./, (first) => first.toUpperCase())
  const { requests, input, output, read, written, hit, cost } = SPEND
  const columns = [
    ...(by === 'session' ? SESSION : [named(heading)]),
    requests,
    input,
    output,
    read,
    written,
    hit,
    cost,
  ]
  return tableOf(`${heading}s`, groups, columns, { top: by === 'session' || by === 'project' ? top : Infinity })
}

function callTables(usage: Usage, top: number): Table[] {
  return [
    tableOf('Tools', usage.tools, [named('Tool'), ...RESULTS], { top }),
    tableOf('Skills', usage.skills, [named('Skill'), ...OWN_SPEND], { top }),
    tableOf('Subagents', usage.subagents, [named('Type'), ...OWN_SPEND], { top }),
    tableOf('MCP servers', usage.mcpServers, [named('Server'), ...RESULTS], { top }),
    tableOf('Server tools', usage.serverTools, [named('Tool'), ...OWN_SPEND], { top }),
  ]
}

export function usagePage({ label, top }: Query, usage: Usage, by: Grouping | undefined): Page {
  const { spend, rebuilds } = usage.totals
  const estimates = !by && usage.toolCalls + usage.skills.length > 0
  return {
    title: `Claude Code usage, ${label}`,
    figures: [
      ['Cost', costText(spend)],
      ['Requests', whole(spend.requests)],
      ['Tool calls', whole(usage.toolCalls)],
      ['Sessions', whole(usage.sessions)],
      ['Cache rebuilds', `${whole(rebuilds.rebuilds)} (${costText(rebuilds)})`],
      ...tokenFigures(spend),
    ],
    tables: by
      ? [groupTable(by, usage.groups, top)]
      : [groupTable('model', usage.models, top), ...callTables(usage, top)],
    notes: [
      ...usage.totals.notes(),
      ...(estimates ? ['~ marks an estimate.'] : []),
      ...(rebuilds.rebuilds > 0 ? ['"turnmeter rebuilds" gives the cause of each rebuild.'] : []),
    ],
  }
}

/** Past this many, days without requests are left off a chart. */
const MAX_CHART_DAYS = 1000

/** Every day from the first to the last, so that a gap shows as one. */
function calendarOf(days: Item[]): string[] {
  const last = days.at(-1)?.name ?? ''
  const all: string[] = []
  for (let at = parseDay(days[0]?.name ?? ''); at !== undefined && dayOf(at) <= last; at = startOfDay(at, 1)) {
    if (all.push(dayOf(at)) > MAX_CHART_DAYS) return days.map(({ name }) => name)
  }
  return all
}

export function usageCharts({ top }: Query, { days, models, tools }: Usage): Chart[] {
  const labels = calendarOf(days)
  const spends = new Map(days.map(({ name, spend }) => [name, spend]))
  const daily = (name: string, value: (spend: Item['spend']) => number): Chart['series'][number] => ({
    name,
    values: labels.map((day) => spends.get(day)).map((spend) => (spend ? value(spend) : 0)),
  })
  const tokens = [
    daily('Cache read', (spend) => spend.tokens.cacheRead),
    daily('Cache write', (spend) => spend.tokens.cacheCreation),
    daily('Input', (spend) => spend.tokens.input),
    daily('Output', (spend) => spend.tokens.output),
  ]
  return [
    { title: 'Cost by day', shape: 'time', unit: 'usd', labels, series: [daily('Cost', (spend) => spend.usd)] },
    { title: 'Tokens by day', shape: 'time', unit: 'tokens', labels, series: tokens },
    rankChart('Cost by model', 'usd', models.slice(0, top), ({ name, spend }) => [name, spend.usd]),
    rankChart('Tokens added by tool (estimate)', 'tokens', tools.slice(0, top), (tool) => [
      tool.name,
      tool.calls.resultSize,
    ]),
  ]
}
