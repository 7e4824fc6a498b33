import { callCount } from '../../core/tally.ts'
import { type Query, sumsOf, windowJson } from './query.ts'
import { flatSpend, SPEND_CSV, spendJson } from './spend.ts'
import { Totals } from './totals.ts'
import { type Grouping, type Item, type Usage, usageOf } from './usage.ts'
import { usageCharts, usagePage } from './usage-page.ts'
import type { CsvRow, View } from './view.ts'

const CSV_COLUMNS = ['section', 'name', 'calls', 'errors', 'estimatedResultTokens', ...SPEND_CSV, 'isEstimate']

type Fields = { spend?: boolean; calls?: boolean }

const SPENDS = { spend: true }
const CALLS = { calls: true }
const BOTH = { spend: true, calls: true }

/** Each list's key in the JSON, its section in the CSV, and the figures that mean something for it. */
const LISTS = [
  ['models', 'model', SPENDS],
  ['tools', 'tool', CALLS],
  ['skills', 'skill', BOTH],
  ['subagents', 'subagent', BOTH],
  ['mcpServers', 'mcpServer', CALLS],
  ['serverTools', 'serverTool', BOTH],
] as const satisfies ReadonlyArray<readonly [keyof Usage, string, Fields]>

function itemJson(item: Item, fields: Fields): object {
  const { name, calls, spend, isGuessed } = item
  const failed = { errors: calls.error + calls.denied, denied: calls.denied }
  return {
    name,
    ...(fields.calls && { calls: callCount(calls), ...failed, estimatedResultTokens: calls.resultSize }),
    ...(fields.spend && (spendJson(spend) as object)),
    ...(fields.calls && fields.spend && { isEstimate: isGuessed }),
  }
}

function csvRows(section: string, items: Item[], fields: Fields): CsvRow[] {
  return items.map((item) => ({ section, ...itemJson(item, fields), ...(fields.spend && flatSpend(item.spend)) }))
}

function usageJson(query: Query, usage: Usage, by: Grouping | undefined): object {
  const where = ({ project, lastAt }: Item): object => ({ project, lastActive: new Date(lastAt).toISOString() })
  return {
    window: windowJson(query),
    totals: { ...usage.totals.json(), toolCalls: usage.toolCalls, sessions: usage.sessions },
    days: usage.days.map(({ name, spend }) => ({ date: name, ...spendJson(spend) })),
    by: by ?? 'day',
    groups: usage.groups.map((item) => ({ ...itemJson(item, SPENDS), ...(by === 'session' && where(item)) })),
    ...Object.fromEntries(LISTS.map(([key, , fields]) => [key, usage[key].map((item) => itemJson(item, fields))])),
  }
}

function usageCsv(usage: Usage, by: Grouping | undefined): CsvRow[] {
  if (by) return csvRows(by, usage.groups, SPENDS)
  return [
    { section: 'total', calls: usage.toolCalls, ...flatSpend(usage.totals.spend) },
    ...csvRows('day', usage.days, SPENDS),
    ...LISTS.flatMap(([key, section, fields]) => csvRows(section, usage[key], fields)),
  ]
}

export function usageView(query: Query, by: Grouping | undefined): View {
  let known: Usage | undefined
  const usage = (): Usage => (known ??= usageOf(query, by))
  return {
    short: () => new Totals(sumsOf(query)).line(query.label),
    page: () => usagePage(query, usage(), by),
    charts: () => usageCharts(query, usage()),
    json: () => usageJson(query, usage(), by),
    csv: () => ({ columns: CSV_COLUMNS, rows: usageCsv(usage(), by) }),
  }
}
