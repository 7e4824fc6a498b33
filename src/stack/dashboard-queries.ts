/** Reads the queries out of a generated dashboard, with its variables filled in as Grafana's front end does. */
import type { Dashboard, Panel } from '@grafana/grafana-foundation-sdk/dashboard'
import type { Dataquery } from '@grafana/grafana-foundation-sdk/prometheus'

/** The values picked for some variables. The rest keep their defaults. */
export type Picked = Partial<Record<string, string[]>>

export type PanelQueries = { panel: Panel; queries: Dataquery[] }

const quoted = (text: string): string => JSON.stringify(text).slice(1, -1)
const literal = (text: string): string => quoted(text.replace(/[\\$^*{}[\]+?.()|]/g, '\\$&'))

export function fillVariables(text: string, dashboard: Dashboard, picked: Picked = {}): string {
  return text.replace(/\$(\w+)/g, (whole, name: string) => {
    const variable = dashboard.templating?.list?.find((candidate) => candidate.name === name)
    if (!variable) return whole
    const values = picked[name]
    if (!values) return variable.allValue ?? String(variable.current?.value ?? variable.query)
    if (!variable.multi) return quoted(values.join())
    return values.length > 1 ? `(${values.map(literal).join('|')})` : literal(values.join())
  })
}

export function panelQueries(dashboard: Dashboard, picked: Picked = {}): PanelQueries[] {
  const fill = (text = ''): string => fillVariables(text, dashboard, picked)
  return ((dashboard.panels ?? []) as Panel[])
    .filter((panel) => panel.targets)
    .map((panel) => ({
      panel,
      queries: (panel.targets as Dataquery[]).map((query) => ({
        ...query,
        expr: fill(query.expr),
        datasource: { ...query.datasource, uid: fill(query.datasource?.uid) },
      })),
    }))
}
