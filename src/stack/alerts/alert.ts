/** What an alert is made of, and the pieces of PromQL and Go template that the alerts share. */
import { selector } from '../promql.ts'

export type Alert = {
  name: string
  /** An alert that names a person goes to a receiver of its own. */
  audience: 'person' | 'team'
  expr: string
  for?: string
  summary: string
  description: string
  /** The dashboard to open, and the alert's labels to filter it by. */
  dashboard: [name: string, ...filters: string[]]
}

/** Set in deploy/prometheus/thresholds.yaml. */
export function thresholdSeries(name: string, ...matchers: string[]): string {
  return selector(`turnmeter:threshold:${name}`, ...matchers)
}

/** An absent one is NaN, which no comparison passes. */
export function threshold(name: string): string {
  return `scalar(${thresholdSeries(name)})`
}

export const TEAM = '{{ or $labels.team "(no team)" }}'
export const USD = (value: string): string => `\${{ ${value} | printf "%.2f" }}`
export const WHOLE = (value: string): string => `{{ ${value} | printf "%.0f" }}`
export const PERCENT = (value: string): string => `{{ ${value} | humanizePercentage }}`

/** A matcher for the alert's own value of a label, in a query given to `each`. */
export function own(label: string): string {
  return `${label}=<${label}>`
}

/** Template text that runs a query and prints `body` for each row. `%q` keeps a label's value a string. */
export function each(query: string, body: string): string {
  const labels: string[] = []
  const format = query.replace(/=<(\w+)>/g, (_, label: string) => {
    labels.push(` $labels.${label}`)
    return '=%q'
  })
  return `{{ range $i, $_ := printf \`${format}\`${labels.join('')} | query | sortByLabel "cause" }}{{ if $i }}, {{ end }}${body}{{ end }}`
}
