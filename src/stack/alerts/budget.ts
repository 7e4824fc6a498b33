import { BILLED, series, sumOver } from '../promql.ts'
import { type Alert, each, own, TEAM, threshold, USD } from './alert.ts'
import { recorded } from './baselines.ts'

function budgetAndModel(budget: string, byModel: string): string {
  const most = each(`topk(1, ${byModel})`, `{{ .Labels.model }}, ${USD('.Value')}`)
  return `The budget is ${each(`turnmeter:threshold:${budget}`, USD('.Value'))}. The costliest model: ${most}.`
}

const day = (by: string[], ...matchers: string[]): string =>
  sumOver(series('cost', BILLED, 'ci!="true"', ...matchers), '[24h]', by)

const month = (by: string, ...matchers: string[]): string =>
  `sum by (${by}) (${recorded('billed_usd:30d', ...matchers)})`

export const BUDGET_ALERTS: Alert[] = [
  {
    name: 'UserOverBudget',
    audience: 'person',
    expr: `${day(['user'])} > ${threshold('user_usd_24h')}`,
    summary: `{{ $labels.user }} spent ${USD('$value')} in 24 hours`,
    description: budgetAndModel('user_usd_24h', day(['model'], own('user'))),
    dashboard: ['spend', 'user'],
  },
  {
    name: 'TeamOverBudget',
    audience: 'team',
    expr: `${month('team')} > on (team) turnmeter:threshold:team_usd_30d`,
    summary: `${TEAM} spent ${USD('$value')} in 30 days`,
    description: budgetAndModel(`team_usd_30d{${own('team')}}`, month('model', own('team'))),
    dashboard: ['spend', 'team'],
  },
  {
    name: 'OrganizationOverBudget',
    audience: 'team',
    expr: `${month('')} > ${threshold('organization_usd_30d')}`,
    summary: `The organization spent ${USD('$value')} in 30 days`,
    description: budgetAndModel('organization_usd_30d', month('model')),
    dashboard: ['spend'],
  },
]
