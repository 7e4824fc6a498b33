import { callCount, knownUsd } from '../../core/tally.ts'
import { adviceLine } from '../advise/kept-advice.ts'
import { partsJson } from './cost-parts.ts'
import { type Group, type Grouping, isByTime } from './groups.ts'
import { type Item, ranked } from './item.ts'
import { missingCount, missingJson } from './missing-subagents.ts'
import { type Query, sumsOf, windowJson } from './query.ts'
import { costLessRebuilds } from './skills.ts'
import { flatSpend, rebuildsJson, rounded, SPEND_CSV, spendJson } from './spend.ts'
import { Totals } from './totals.ts'
import { type Usage, usageOf } from './usage.ts'
import { usagePage } from './usage-page.ts'
import type { CsvRow, View } from './view.ts'

// biome-ignore format: one short list
const CSV_COLUMNS = [
  'section', 'name', 'calls', 'errors', 'estimatedResultTokens', ...SPEND_CSV, 'isEstimate',
  'project', 'costUsdLessRebuilds', 'isIncomplete', 'callsWithoutTranscript',
]

type Fields = { spend?: boolean; calls?: boolean; rebuilds?: boolean; missing?: boolean }

const SPENDS = { spend: true }
const CALLS = { calls: true }
const BOTH = { spend: true, calls: true }
const SKILLS = { ...BOTH, rebuilds: true }

/** Each list's key in the JSON, its section in the CSV, and the figures that mean something for it. */
const LISTS = [
  ['models', 'model', SPENDS],
  ['tools', 'tool', CALLS],
  ['skills', 'skill', SKILLS],
  ['subagents', 'subagent', { ...BOTH, missing: true }],
  ['mcpServers', 'mcpServer', CALLS],
  ['serverTools', 'serverTool', BOTH],
  ['plugins', 'plugin', SKILLS],
] as const satisfies ReadonlyArray<readonly [keyof Usage, string, Fields]>

function itemJson(item: Item, fields: Fields): object {
  const { name, calls, spend, isGuessed } = item
  const failed = { errors: calls.error + calls.denied, denied: calls.denied }
  return {
    name,
    ...(fields.calls && { calls: callCount(calls), ...failed, estimatedResultTokens: calls.resultSize }),
    ...(fields.spend && (spendJson(spend) as object)),
    ...(fields.calls && fields.spend && { isEstimate: isGuessed }),
    ...(fields.rebuilds && {
      rebuilds: rebuildsJson(item.rebuilds),
      costUsdLessRebuilds: rounded(knownUsd(costLessRebuilds(item))),
    }),
    ...(fields.missing && missingJson(item.callsWithoutTranscript)),
  }
}

function csvRow(section: string, item: Item, fields: Fields): CsvRow {
  return { section, ...itemJson(item, fields), ...(fields.spend && flatSpend(item.spend)) }
}

const hasProject = (by: Grouping): boolean => by === 'session' || by === 'branch'
const modelsJson = ({ models }: Group): object[] => ranked(models.values()).map((model) => itemJson(model, SPENDS))

function groupJson(group: Group, by: Grouping): object {
  return {
    ...itemJson(group, SPENDS),
    ...(hasProject(by) && { project: group.project }),
    ...(isByTime(by) ? { models: modelsJson(group) } : { lastActive: new Date(group.lastAt).toISOString() }),
  }
}

function usageJson(query: Query, usage: Usage, by: Grouping = 'day'): object {
  const { totals, toolCalls, sessions, missing } = usage
  return {
    window: windowJson(query),
    totals: { ...totals.json(), toolCalls, sessions, callsWithoutTranscript: missingCount(missing) },
    costUsdByPart: partsJson(totals),
    days: usage.days.map((day) => ({ date: day.name, ...spendJson(day.spend), models: modelsJson(day) })),
    by,
    groups: usage.groups.map((group) => groupJson(group, by)),
    ...Object.fromEntries(LISTS.map(([key, , fields]) => [key, usage[key].map((item) => itemJson(item, fields))])),
  }
}

function usageCsv(usage: Usage, by: Grouping | undefined): CsvRow[] {
  if (by)
    return usage.groups.map((group) => ({
      ...csvRow(by, group, SPENDS),
      ...(hasProject(by) && { project: group.project }),
    }))
  const { totals, toolCalls, missing } = usage
  return [
    { section: 'total', calls: toolCalls, ...flatSpend(totals.spend), callsWithoutTranscript: missingCount(missing) },
    ...usage.days.map((day) => csvRow('day', day, SPENDS)),
    ...LISTS.flatMap(([key, section, fields]) => usage[key].map((item) => csvRow(section, item, fields))),
    ...Object.entries(partsJson(totals)).map(([name, costUsd]) => ({ section: 'part', name, costUsd })),
  ]
}

export function usageView(query: Query, by: Grouping | undefined): View {
  let known: Usage | undefined
  const usage = (): Usage => (known ??= usageOf(query, by))
  return {
    short: () => new Totals(sumsOf(query)).line(query.label),
    page: () => ({
      ...usagePage(query, usage(), by),
      closing: by || usage().sessions === 0 ? undefined : adviceLine(query),
    }),
    json: () => usageJson(query, usage(), by),
    csv: () => ({ columns: CSV_COLUMNS, rows: usageCsv(usage(), by) }),
  }
}
