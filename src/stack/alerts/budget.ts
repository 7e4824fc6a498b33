/** A team's and the organization's budgets for the calendar month. */
import { forecast, ofThisMonth, PACE_DAYS } from '../month.ts'
import { type Alert, each, own, TEAM, threshold, thresholdSeries, USD } from './alert.ts'
import { recorded } from './baselines.ts'

type Owner = { name: string; who: string; by: string[]; budget: string }

const EACH_TEAM: Owner = { name: 'Team', who: TEAM, by: ['team'], budget: 'team_usd_month' }
const ORGANIZATION: Owner = { name: 'Organization', who: 'The organization', by: [], budget: 'organization_usd_month' }

function spent(by: string[], ...matchers: string[]): string {
  // The latest record can be from before midnight, and so of the month before.
  return `sum by (${by}) (${ofThisMonth(recorded('billed_usd:month', ...matchers))})`
}

function pace(by: string[], ...matchers: string[]): string {
  return `sum by (${by}) (${recorded('billed_usd:daily_pace', ...matchers)})`
}

const isOver = ({ by, budget }: Owner): string => `${spent(by)} > on (${by}) ${thresholdSeries(budget)}`

const theBudget = ({ by, budget }: Owner): string =>
  `The budget is ${each(thresholdSeries(budget, ...by.map(own)), USD('.Value'))}.`

function overBudget(owner: Owner): Alert {
  const { name, who, by } = owner
  const most = each(`topk(1, ${spent(['model'], ...by.map(own))})`, `{{ .Labels.model }}, ${USD('.Value')}`)
  return {
    name: `${name}OverBudget`,
    audience: 'team',
    expr: isOver(owner),
    summary: `${who} has spent ${USD('$value')} this month`,
    description: `${theBudget(owner)} The costliest model: ${most}.`,
    dashboard: ['budgets', ...by],
  }
}

function forecastOverBudget(owner: Owner): Alert {
  const { name, who, by, budget } = owner
  const dollars = (sum: typeof spent): string => each(`${sum([], ...by.map(own))} or vector(0)`, USD('.Value'))
  return {
    name: `${name}ForecastOverBudget`,
    audience: 'team',
    expr: `${forecast(spent(by), pace(by))} > on (${by}) ${thresholdSeries(budget)} * ${threshold('forecast_factor')}
unless ${isOver(owner)}`,
    summary: `${who} is on course to spend ${USD('$value')} this month`,
    description: `${theBudget(owner)} So far ${dollars(spent)} is spent, and the pace of the last ${PACE_DAYS} days is ${dollars(pace)} a day.`,
    dashboard: ['budgets', ...by],
  }
}

export const BUDGET_ALERTS = [EACH_TEAM, ORGANIZATION].flatMap((owner) => [
  overBudget(owner),
  forecastOverBudget(owner),
])
