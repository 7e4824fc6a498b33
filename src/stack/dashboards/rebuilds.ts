import type { DashboardBuilder } from '@grafana/grafana-foundation-sdk/dashboard'
import { CAUSES, type Cause, remediesFor } from '../../core/cache/causes.ts'
import { series, sumOver } from '../promql.ts'
import { framed } from './frame.ts'
import { bars, type Figure, type Panel, stat, text } from './panels.ts'
import { perBar, RANGE, SENDER_FILTERS, senderRequests, total } from './queries.ts'
import { table } from './table.ts'

const causes = Object.entries(CAUSES)
const AVOIDABLE = `cause=~"${causes.flatMap(([name, { avoidable }]) => (avoidable ? name : [])).join('|')}"`

const REMEDIES = [
  '| Cause | Meaning | Avoidable | Remedy |',
  '|---|---|---|---|',
  ...causes.map(
    ([name, cause]) =>
      `| \`${name}\` | ${cause.label} | ${cause.avoidable ? 'yes' : 'no'} | ${remediesFor(name as Cause)} |`,
  ),
].join('\n')

const OVER_A_HIT =
  "What rebuilds cost beyond a cache hit. A subscription's are at list prices, and those of an unpriced model are counted but not priced."

function figures(by: string[], ...names: ('Cost' | 'Avoidable' | 'Rebuilds' | 'Tokens')[]): Figure[] {
  const all = {
    Cost: { expr: total('rebuildCost', by), unit: 'usd' },
    Avoidable: { expr: total('rebuildCost', by, AVOIDABLE), unit: 'usd' },
    Rebuilds: { expr: total('rebuilds', by), unit: 'count' },
    Tokens: { expr: total('rebuiltTokens', by), unit: 'count' },
  } as const
  return names.map((name) => ({ name, ...all[name] }))
}

function breakdown(title: string, by: string[]): Panel {
  return table({ title, description: OVER_A_HIT, span: 12 }, by, ...figures(by, 'Cost', 'Avoidable', 'Rebuilds'))
}

function byVersion(): Panel {
  const by = ['claude_code_version']
  const sum = (key: 'rebuilds' | 'rebuildCost'): string => sumOver(series(key, ...SENDER_FILTERS), RANGE, by)
  const description = 'Compare versions by the share of requests that rebuilt. Not filtered by model or agent type.'
  return table(
    { title: 'By Claude Code version', description, span: 12 },
    by,
    { name: 'Cost', expr: sum('rebuildCost'), unit: 'usd' },
    { name: 'Requests', expr: senderRequests(by), unit: 'count' },
    { name: 'Rebuild rate', expr: `${sum('rebuilds')} / ${senderRequests(by)}`, unit: 'ratio' },
  )
}

export function rebuilds(): DashboardBuilder {
  return framed('rebuilds', 'Cache rebuilds', 'Where the prompt cache is lost, why, and at what price.', [
    stat({ title: 'Rebuild cost', description: OVER_A_HIT, span: 10 }, ...figures([], 'Cost', 'Avoidable')),
    stat(
      { title: 'Share of spend', description: 'Rebuild cost over all priced cost.', span: 4 },
      { name: 'Share', expr: `${total('rebuildCost')} / ${total('cost', [], 'price!="unpriced"')}`, unit: 'ratio' },
    ),
    stat(
      { title: 'Rebuilds', description: 'Requests that wrote cached tokens again, and those tokens.', span: 10 },
      ...figures([], 'Rebuilds', 'Tokens'),
    ),
    bars(
      { title: 'Rebuild cost over time', description: OVER_A_HIT, span: 24 },
      { name: 'Cost', expr: perBar('rebuildCost', ['cause']), unit: 'usd', legend: 'cause' },
    ),
    breakdown('By cause', ['cause']),
    text(
      { title: 'Remedies', description: 'Avoidable: a person can prevent it by working differently.', span: 12 },
      9,
      REMEDIES,
    ),
    breakdown('By user', ['user', 'cause']),
    breakdown('By repository', ['repository']),
    byVersion(),
    breakdown('By model and agent type', ['model', 'agent_type']),
  ])
}
