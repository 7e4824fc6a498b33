/** The alerts as a Prometheus rule file. */
import type { Alert } from './alert.ts'
import { BASELINE_MINUTES, BASELINES } from './baselines.ts'
import { BUDGET_ALERTS } from './budget.ts'
import { CACHE_ALERTS } from './cache.ts'
import { DELIVERY_ALERTS } from './delivery.ts'
import { PRICE_ALERTS } from './prices.ts'
import { SPENDER_ALERTS } from './spenders.ts'

export const ALERTS = [...CACHE_ALERTS, ...SPENDER_ALERTS, ...BUDGET_ALERTS, ...PRICE_ALERTS, ...DELIVERY_ALERTS]

/** The forwarder raises this one itself, so it has no rule. */
export const STORE_FAILING: Omit<Alert, 'expr'> = {
  name: 'StoreFailing',
  audience: 'team',
  summary: 'The store takes no data',
  description: "Nothing is lost: it waits in the forwarder's queue, and then on the senders' machines.",
  dashboard: ['fleet'],
}

/** The runbooks dashboard has one panel for each, in this order. */
export const RUNBOOKS = [...ALERTS, STORE_FAILING].map(({ name }) => name)

export function links({ name, dashboard }: Omit<Alert, 'expr'>, grafanaUrl: string): Record<string, string> {
  const [page, ...filters] = dashboard
  const query = filters.map((label) => `{{ with $labels.${label} }}&var-${label}={{ . | urlquery }}{{ end }}`).join('')
  return {
    dashboard_url: `${grafanaUrl}/d/turnmeter-${page}?from=now-24h&to=now${query}`,
    runbook_url: `${grafanaUrl}/d/turnmeter-runbooks?viewPanel=${RUNBOOKS.indexOf(name) + 1}`,
  }
}

/**
 * Leaves backfilled points out of each selector of turnmeter's metrics in a query or a template. They are the past:
 * they must neither raise an alert, nor move a baseline, nor show that a machine still reports.
 */
function liveOnly(text: string): string {
  return text.replace(/\b(turnmeter_\w+)(\{?)/g, (_, name, brace) => `${name}{backfill!="true"${brace ? ', ' : '}'}`)
}

function rule(alert: Alert): object {
  const { name, audience, summary, description, dashboard: _, ...condition } = alert
  const annotations = {
    summary: liveOnly(summary),
    description: liveOnly(description),
    ...links(alert, '{{ $externalLabels.grafana_url }}'),
  }
  return { alert: name, ...condition, expr: liveOnly(alert.expr), labels: { audience }, annotations }
}

export const RULES = {
  groups: [
    {
      name: 'turnmeter-baselines',
      interval: `${BASELINE_MINUTES}m`,
      rules: Object.entries(BASELINES).map(([name, expr]) => ({ record: `turnmeter:${name}`, expr: liveOnly(expr) })),
    },
    { name: 'turnmeter-alerts', rules: ALERTS.map(rule) },
  ],
}
