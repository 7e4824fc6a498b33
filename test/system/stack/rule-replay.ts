// Runs the shipped rules over stored history, which Prometheus itself does only for the present.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { DAY_MS, MINUTE_MS } from '../../../src/core/time.ts'
import { remoteWrite } from '../../harness/remote-write.ts'
import { promApi } from '../../harness/stack.ts'
import { groupBy } from '../../harness/workload.ts'

const minutesIn = (duration) => Number.parseInt(duration, 10)

/** A rule's results from `from` until before `to`, as `[{ labels, values: [[ms, value]] }]`. */
async function resultsOf(url, rule, from, to, step) {
  const parts = []
  // A day at a time, as a query has a limit of steps.
  for (let start = from; start < to; start += DAY_MS) {
    const range = { start: start / 1000, end: (Math.min(start + DAY_MS, to) - MINUTE_MS) / 1000, step }
    parts.push(...(await promApi(url, 'query_range', { query: rule.expr, ...range })).result)
  }
  return [...groupBy(parts, ({ metric }) => JSON.stringify(metric)).values()].map((days) => ({
    labels: days[0].metric,
    values: days.flatMap(({ values }) => values.map(([seconds, value]) => [seconds * 1000, Number(value)])),
  }))
}

/** One for each unbroken run of minutes that lasts as long as the rule asks. */
function firingsOf(rule, { labels, values }) {
  const runs = groupBy(values.entries(), ([index, [at]]) => at - index * MINUTE_MS)
  return [...runs.values()].flatMap((run) => {
    const firing = run.slice(minutesIn(rule.for ?? '0m')).map(([, sample]) => sample)
    if (firing.length === 0) return []
    const [[at], [until]] = [firing[0], firing.at(-1)]
    return { alert: [rule.alert, ...Object.values(labels)].join(' '), audience: rule.labels.audience, at, until }
  })
}

/**
 * Each group runs at its own interval, with the thresholds that the stack was started with. Answers each time that an
 * alert would have fired, as `[{ alert, audience, at, until }]`. `alert` is its name and its labels' values.
 */
export async function replayRules({ queryUrl, project }, from, to) {
  const groups = ['thresholds.yaml', 'generated/alerts.yaml'].flatMap(
    (name) => parse(readFileSync(join(project, 'local/prometheus', name), 'utf8')).groups,
  )
  const firings = []
  for (const { interval = '1m', rules } of groups) {
    for (const rule of rules) {
      const results = await resultsOf(queryUrl, rule, from, to, interval)
      if (rule.alert) firings.push(...results.flatMap((series) => firingsOf(rule, series)))
      else
        await remoteWrite(
          queryUrl,
          results.map((series) => recordedAs(rule, series)),
        )
    }
  }
  return firings
}

function recordedAs(rule, { labels, values }) {
  return { labels: { ...labels, ...rule.labels, __name__: rule.record }, samples: values.flat() }
}
