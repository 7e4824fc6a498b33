import type { DashboardBuilder } from '@grafana/grafana-foundation-sdk/dashboard'
import { thresholdSeries } from '../alerts/alert.ts'
import { dailyPace, forecast, monthSoFar, PACE_DAYS } from '../month.ts'
import { ahead } from '../promql.ts'
import { framed } from './frame.ts'
import { bars, type Figure, type Panel, stat } from './panels.ts'
import { filter, filtered, perBar, RANGE, total } from './queries.ts'
import { table } from './table.ts'

const MONTH = `The present calendar month in UTC, or with fixed dates the month up to their end. Spent is all but subscriptions, with Claude Code's guess for unpriced models. The forecast adds the days left at the pace of the last ${PACE_DAYS}. Budgets are set in deploy/thresholds.yaml.`
const READINGS =
  "A reading covers the person's whole account, and comes only while they work. Not filtered by model or agent type."

const NEAR_PERCENT = 90

function month(budget: string, by: string[]): Figure[] {
  const matchers = by.map(filter)
  const spent = `sum by (${by}) (${monthSoFar(by, ...matchers)})`
  return [
    { name: 'Spent', expr: spent, unit: 'usd' },
    { name: 'Forecast', expr: forecast(spent, dailyPace(by, ...matchers)), unit: 'usd' },
    { name: 'Budget', expr: `max by (${by}) (${thresholdSeries(budget, ...matchers)})`, unit: 'usd' },
  ]
}

function budgetStops(): Panel[] {
  const by = ['user', 'repository', 'budget']
  const description =
    "Times that a machine's sessionBudget, dailyBudget or monthlyBudget held a request, and whether the work then stopped or went on. Not filtered by model or agent type."
  const count = (name: string): Figure => ({
    name,
    expr: total('budgetReached', by, `decision="${name.toLowerCase()}"`),
    unit: 'count',
  })
  return [
    table({ title: 'Budget stops', description, span: 12 }, by, count('Stopped'), count('Continued')),
    bars(
      { title: 'Budget stops over time', description, span: 12 },
      { name: 'Times', expr: perBar('budgetReached', ['decision']), unit: 'count', legend: 'decision' },
    ).height(9),
  ]
}

function planLimits(): Panel[] {
  const by = ['user', 'window']
  // Every machine and session of a person reads the same account, so readings are never added up.
  const highest = (window: string): string => `max by (${by}) (max_over_time(${filtered('planUsed')}${window}))`
  const hoursNear = `count_over_time((${highest(ahead(3600))} >= ${NEAR_PERCENT})[$__range:1h])`
  return [
    table(
      {
        title: 'Who runs into plan limits',
        description: `Clock hours with a reading of at least ${NEAR_PERCENT}%, and the highest reading. ${READINGS}`,
        span: 12,
      },
      by,
      { name: 'Hours near', expr: hoursNear, unit: 'count' },
      { name: 'Highest', expr: highest(RANGE), unit: 'percent' },
    ),
    table(
      { title: 'Plan use now', description: `The highest of the last 15 minutes. ${READINGS}`, span: 6, isOfNow: true },
      by,
      { name: 'Used', expr: highest('[15m]'), unit: 'percent' },
    ),
    table(
      { title: 'Paid on top of a plan', description: "Use past a plan's limit, and fast mode.", span: 6 },
      ['user'],
      { name: 'Cost', expr: total('cost', ['user'], 'billing="overage"'), unit: 'usd' },
    ),
  ]
}

export function budgets(): DashboardBuilder {
  return framed('budgets', 'Budgets and limits', "The month against its budgets, budget stops, and plans' limits.", [
    stat(
      { title: 'This month', description: `${MONTH} No filter applies.`, span: 24, isOfNow: true },
      ...month('organization_usd_month', []),
    ),
    table(
      { title: 'This month by team', description: `${MONTH} Only the team filter applies.`, span: 24, isOfNow: true },
      ['team'],
      ...month('team_usd_month', ['team']),
    ),
    ...budgetStops(),
    ...planLimits(),
  ])
}
