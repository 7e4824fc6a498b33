/** The alerts as a Prometheus rule file. */
import type { Alert } from './alert.ts'
import { BASELINE_MINUTES, BASELINES } from './baselines.ts'
import { BUDGET_ALERTS } from './budget.ts'
import { CACHE_ALERTS } from './cache.ts'
import { DELIVERY_ALERTS } from './delivery.ts'

export const ALERTS = [...CACHE_ALERTS, ...BUDGET_ALERTS, ...DELIVERY_ALERTS]

const DASHBOARDS = '{{ $externalLabels.grafana_url }}/d/turnmeter-'

/** The runbooks dashboard has one panel for each alert, in this order. */
function rule({ name, audience, summary, description, dashboard, ...condition }: Alert, index: number): object {
  const [page, ...filters] = dashboard
  const query = filters.map((label) => `{{ with $labels.${label} }}&var-${label}={{ . | urlquery }}{{ end }}`).join('')
  return {
    alert: name,
    ...condition,
    labels: { audience },
    annotations: {
      summary,
      description,
      dashboard_url: `${DASHBOARDS}${page}?from=now-24h&to=now${query}`,
      runbook_url: `${DASHBOARDS}runbooks?viewPanel=${index + 1}`,
    },
  }
}

export const RULES = {
  groups: [
    {
      name: 'turnmeter-baselines',
      interval: `${BASELINE_MINUTES}m`,
      rules: Object.entries(BASELINES).map(([name, expr]) => ({ record: `turnmeter:${name}`, expr })),
    },
    { name: 'turnmeter-alerts', rules: ALERTS.map(rule) },
  ],
}
