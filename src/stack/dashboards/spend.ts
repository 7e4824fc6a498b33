import {
  type DashboardBuilder,
  DashboardLinkBuilder,
  DashboardLinkType,
} from '@grafana/grafana-foundation-sdk/dashboard'
import { hitRatio } from '../promql.ts'
import { framed, inView, RANGES } from './frame.ts'
import { bars, type Figure, lines, type Panel, stat } from './panels.ts'
import { KINDS_OF_COST, KINDS_OF_TOKEN, labelled, perBar, total } from './queries.ts'
import { costliestSessions } from './sessions.ts'
import { table } from './table.ts'

export function costs(sum: typeof total, by: string[] = []): Figure[] {
  return Object.entries(KINDS_OF_COST).map(([name, matchers]) => ({
    name,
    expr: sum('cost', by, ...matchers),
    unit: 'usd',
  }))
}

export function tokens(sum: typeof total, by: string[] = []): Figure[] {
  return Object.entries(KINDS_OF_TOKEN).map(([name, key]) => ({ name, expr: sum(key, by), unit: 'count' }))
}

function costTable(title: string, by: string[], description: string, span = 12): Panel {
  return table({ title, description, span }, by, ...costs(total, by))
}

function ciTable(): Panel {
  const by = ['repository', 'workflow']
  const ofJobs: typeof total = (key, labels, ...matchers) => total(key, labels, 'ci="true"', ...matchers)
  const description = 'A job names its workflow only where it names its repository, which needs the repository option.'
  return table({ title: 'CI cost', description, span: 24 }, by, ...costs(ofJobs, by))
}

/** One query for all three kinds of cost, because Grafana's Download CSV saves only a panel's first. */
function exportTable(): Panel {
  const byKind = costs(total, ['team']).map(({ name, expr }) => labelled(expr, { kind: name }))
  return table(
    {
      title: 'Cost by team, to export',
      description:
        'For a calendar month, use the links at the top. Then the panel menu, Inspect, Data, Download CSV. Add up each kind apart: only Billed is a bill.',
      span: 24,
    },
    ['team', 'kind'],
    { name: 'Cost (USD)', expr: byKind.join(' or '), unit: 'plainUsd' },
  )
}

const KINDS =
  "Billed: API and cloud accounts and a plan's overage, estimated. Subscription: what a plan's use would have cost at list prices. Unpriced: Claude Code's guess for models that nobody has priced."
const HIT_RATIO = 'Cache reads as a share of all prompt tokens.'

export function spend(): DashboardBuilder {
  const toExport = exportTable()
  const builder = framed('spend', 'Spend', 'What Claude Code costs, and who and what costs most.', [
    stat({ title: 'Cost', description: KINDS, span: 9 }, ...costs(total)),
    stat({ title: 'Tokens', description: 'Input leaves out what the cache read or wrote.', span: 9 }, ...tokens(total)),
    stat(
      { title: 'Hit ratio', description: HIT_RATIO, span: 3 },
      { name: 'Hit ratio', expr: hitRatio(total), unit: 'ratio' },
    ),
    stat(
      { title: 'Active users', description: 'Users with a request in the range. CI jobs are not counted.', span: 3 },
      { name: 'Users', expr: `count(${total('requests', ['user'], 'ci!="true"')})`, unit: 'count' },
    ),
    bars({ title: 'Cost over time', description: KINDS, span: 8 }, ...costs(perBar)),
    bars(
      { title: 'Tokens over time', description: 'Click a name in the legend to see it alone.', span: 8 },
      ...tokens(perBar),
    ),
    lines(
      { title: 'Hit ratio over time', description: HIT_RATIO, span: 8 },
      { name: 'Hit ratio', expr: hitRatio(perBar), unit: 'ratio' },
    ),
    costliestSessions(),
    costTable('Cost by team', ['team'], 'For a calendar month or a CSV, use the links at the top.'),
    costTable('Cost by user', ['user'], 'A random id stands for a user who is not identified.'),
    costTable(
      'Cost by repository',
      ['repository'],
      '"(none)" where the repository option is off, or outside a repository.',
      8,
    ),
    costTable('Cost by model', ['model', 'effort'], 'The model that answered, and the effort that was asked for.', 8),
    costTable(
      'Cost by source',
      ['source'],
      'Ordinary steps, compaction, the advisor, and other spend that Claude Code reports.',
      8,
    ),
    ciTable(),
    toExport,
  ])
  for (const { display, from, to } of [RANGES.month, RANGES.lastMonth]) {
    const url = `/d/turnmeter-spend?${new URLSearchParams({ viewPanel: `${toExport.build().id}`, from, to })}`
    builder.link(
      inView(new DashboardLinkBuilder(`${display} by team`).type(DashboardLinkType.Link).url(url).includeVars(true)),
    )
  }
  return builder
}
