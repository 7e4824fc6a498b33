/** Queries under the dashboards' filters and time range, or under those of `turnmeter team`. */
import { METRICS, type MetricKey } from '../../core/catalogue.ts'
import { added, BILLED, selector, series, sumOver } from '../promql.ts'
import { ROLLED_UP, rollupLabels, rollupName } from '../rollups.ts'
import { drillDownName, hasAttribute, promName, VERSION_REQUESTS } from '../store.ts'

export const RANGE = '[$__range]'

/** Grafana rounds the range's end down to the step, so a bar that looked back would leave out the newest data. */
export const BAR = '[$__interval] offset -$__interval'

export const filter = (label: string): string => `${label}=~"$${label}"`

export const SENDER_FILTERS = ['team', 'user', 'repository', 'ci'].map(filter)

/** A filter on a label that the metric lacks would match nothing, so it is left off. */
function filters(key: MetricKey): string[] {
  const own = (['model', 'agent.type'] as const).filter((attribute) => hasAttribute(key, attribute))
  return [...SENDER_FILTERS, ...own.map(promName).map(filter)]
}

export function filtered(key: MetricKey, ...matchers: string[]): string {
  return series(key, ...filters(key), ...matchers)
}

const labelOf = (matcher: string): string => matcher.replace(/[!=].*/s, '')

/**
 * What matches the points that a metric's roll-up does not stand for, or undefined if the roll-up cannot be used.
 *
 * A dashboard's filter on a label that the roll-up lacks does not rule it out. With "All", which is `.*`, the roll-up
 * passes that filter, and `rolled_up!~"true(.*)"` leaves out the points that it holds. With a value picked, the roll-up
 * does not pass, and `rolled_up!~"true(opus)"` leaves out none.
 */
function besideRollup(key: MetricKey, by: readonly string[], matchers: readonly string[]): string | undefined {
  const labels = rollupLabels(key)
  if (!labels || by.some((label) => !labels.includes(label))) return undefined
  const onOthers = matchers.filter((matcher) => !labels.includes(labelOf(matcher)))
  if (onOthers.some((matcher) => matcher !== filter(labelOf(matcher)))) return undefined
  return `${ROLLED_UP}!~"true${onOthers.map((matcher) => `($${labelOf(matcher)})`).join('')}"`
}

/** Gives the sum of any metric over one window, and under the filters that `filtersOf` gives for it. */
export function totalOver(window: string, filtersOf: (key: MetricKey) => string[]) {
  return (key: MetricKey, by: readonly string[] = [], ...own: string[]): string => {
    const matchers = [...filtersOf(key), ...own]
    const rest = besideRollup(key, by, matchers)
    if (!rest) return sumOver(series(key, ...matchers), window, by)
    return added({
      rollup: sumOver(selector(rollupName(key), ...matchers), window, by),
      rest: sumOver(series(key, ...matchers, rest), window, by),
    })
  }
}

export const total = totalOver(RANGE, filters)

export const perBar = totalOver(BAR, filters)

export function subagentTotal(key: MetricKey, by: readonly string[], ...matchers: string[]): string {
  return sumOver(selector(drillDownName(key), ...filters(key), ...matchers), RANGE, by)
}

/** Far fewer series than the requests metric, but not filtered by model or agent type. */
export function senderRequests(by: readonly string[], window = RANGE, matchers = SENDER_FILTERS): string {
  return sumOver(selector(VERSION_REQUESTS, ...matchers), window, by)
}

/** Prometheus keeps a histogram as one series, and other stores as `_bucket` series. This reads either. */
export function quantile(fraction: number, key: MetricKey, window: string, by: string): string {
  const buckets = `{__name__=~"${promName(METRICS[key].name)}(_bucket)?", ${filters(key).join(', ')}}`
  return `histogram_quantile(${fraction}, ${sumOver(buckets, window, [by, 'le'])})`
}

/** Sets labels on every series of a query. */
export function labelled(expr: string, labels: Record<string, string>): string {
  return Object.entries(labels).reduce(
    (inner, [name, text]) => `label_replace(${inner}, "${name}", "${text}", "", "")`,
    expr,
  )
}

/** Three kinds of dollars that must not be read as one bill. Together they are all of the cost metric. */
export const KINDS_OF_COST = {
  Billed: [BILLED, 'price!="unpriced"'],
  Subscription: ['billing="subscription"', 'price!="unpriced"'],
  Unpriced: ['price="unpriced"'],
}

/** Which of `KINDS_OF_COST` a series with these labels is, for a reader that gets all three from one query. */
export function kindOfCost({ billing, price }: { billing: string; price: string }): keyof typeof KINDS_OF_COST {
  if (price === 'unpriced') return 'Unpriced'
  return billing === 'subscription' ? 'Subscription' : 'Billed'
}

export const KINDS_OF_TOKEN = {
  Input: 'input',
  Output: 'output',
  'Cache read': 'cacheRead',
  'Cache write': 'cacheCreation',
} as const satisfies Record<string, MetricKey>
