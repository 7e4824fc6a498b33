// Runs a dashboard's queries on a store as Grafana's Prometheus data source does, since Grafana is not run.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fillVariables } from '../../src/stack/dashboard-queries.ts'
import { DEPLOY } from './compose.ts'
import { promApi } from './stack.ts'

const FOLDER = join(DEPLOY, 'grafana/generated')
export const DASHBOARDS = readdirSync(FOLDER).map((file) => JSON.parse(readFileSync(join(FOLDER, file), 'utf8')))

const SCRAPE_SECONDS = 30

/** Grafana's steps in minutes. It takes the nearest, but a day for anything from a day to a week. */
const STEPS = [1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 360, 720]

export function stepOf(panel, { from, to }) {
  const minutes = (to - from) / 60_000 / (panel.maxDataPoints ?? 1000)
  if (minutes >= 1440) return 86_400
  return 60 * (STEPS.find((step, index) => minutes <= (step + STEPS[index + 1]) / 2) ?? 720)
}

/** `range` is `{ from, to }` in milliseconds. Answers `[{ labels, values: [[seconds, value]] }]`. */
export async function runQuery(url, panel, query, range) {
  const step = stepOf(panel, range)
  const expr = query.expr
    .replaceAll('$__interval', `${step}s`)
    .replaceAll('$__rate_interval', `${Math.max(step + SCRAPE_SECONDS, 4 * SCRAPE_SECONDS)}s`)
    .replaceAll('$__range', `${Math.round((range.to - range.from) / 1000)}s`)
  const aligned = (ms) => Math.floor(ms / 1000 / step) * step
  const { result } = query.instant
    ? await promApi(url, 'query', { query: expr, time: range.to / 1000 })
    : await promApi(url, 'query_range', { query: expr, start: aligned(range.from), end: aligned(range.to), step })
  return result.map(({ metric, value, values = [value] }) => ({
    labels: metric,
    values: values.map(([at, text]) => [at, Number(text)]),
  }))
}

export async function variableValues(url, dashboard, variable, range, picked) {
  const [, match, label] = /^label_values\((.+), (\w+)\)$/.exec(fillVariables(variable.query, dashboard, picked))
  const parameters = new URLSearchParams({ 'match[]': match, start: range.from / 1000, end: range.to / 1000 })
  return (await (await fetch(`${url}/api/v1/label/${label}/values?${parameters}`)).json()).data
}
