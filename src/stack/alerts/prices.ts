/** Use whose dollars are a guess or are missing, so that every total and budget is off. */
import { series, sumOver } from '../promql.ts'
import { type Alert, threshold, USD, WHOLE } from './alert.ts'
import { recorded } from './baselines.ts'

export const PRICE_ALERTS: Alert[] = [
  {
    name: 'UnpricedSpend',
    audience: 'team',
    expr: `${sumOver(series('cost', 'price="unpriced"'), '[24h]', ['model'])} >= ${threshold('unpriced_usd_24h')}`,
    summary: `{{ $labels.model }} has no price, and Claude Code guesses ${USD('$value')} for 24 hours of it`,
    description: 'Budgets and alerts count the guess. Set the models or prices option.',
    dashboard: ['spend', 'model'],
  },
  {
    name: 'TokensWithoutCost',
    audience: 'team',
    expr: `${recorded('tokens_without_cost:24h')} >= ${threshold('tokens_without_cost_24h')}`,
    summary: `{{ $labels.model }} used ${WHOLE('$value')} tokens in 24 hours with no cost at all`,
    description: 'No budget and no alert on spend sees this use. Set the models or prices option.',
    dashboard: ['spend', 'model'],
  },
]
