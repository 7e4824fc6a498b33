/** Queries under the dashboards' filters and time range, or under those of `turnmeter team`. */
import { METRICS, type MetricKey } from '../../core/catalogue.ts'
import { ROLLED_UP, rollupName } from '../../core/rollups.ts'
import { added, BILLED, selector, series, sumOver } from '../promql.ts'
import { drillDownName, hasAttribute, promName, rollupHas, VERSION_REQUESTS } from '../store.ts'

export const RANGE = '[$__range]'

/** Grafana rounds the range's end down to the step, so a bar that looked back would leave out the newest data. */
export const BAR = '[$__interval] offset -$__interval'

export const filter = (label: string): string => `${label}=~"$${label}"`

export const SENDER_FILTERS = ['team', 'user', 'repository', 'ci'].map(filter)

const LOOP_FILTERS = ['model', 'agent.type'] as const

/** A filter on a label that the metric lacks would match nothing, so it is left off. */
function filters(key: MetricKey): string[] {
  const own = LOOP_FILTERS.filter((attribute) => hasAttribute(key, attribute))
  return [...SENDER_FILTERS, ...own.map(promName).map(filter)]
}

export function filtered(key: MetricKey, ...matchers: string[]): string {
  return series(key, ...filters(key), ...matchers)
}

/**
 * Gives the sum of any metric over one window, and under the filters that `filtersOf` gives for it. Where a roll-up has
 * the labels that are asked for, the sum is the roll-up's and that of the points which `notInRollup` matches.
 */
export function totalOver(window: string, filtersOf: (key: MetricKey) => string[], notInRollup = `${ROLLED_UP}=""`) {
  return (key: MetricKey, by: readonly string[] = [], ...matchers: string[]): string => {
    const sum = (name: string, ...more: string[]): string =>
      sumOver(selector(name, ...filtersOf(key), ...matchers, ...more), window, by)
    const labels = [...by, ...matchers.map((matcher) => matcher.replace(/[!=].*/s, ''))]
    if (!rollupHas(key, labels)) return sum(METRICS[key].name)
    return added({ rollup: sum(rollupName(key)), rest: sum(METRICS[key].name, notInRollup) })
  }
}

/**
 * A roll-up has no model or agent type, so it passes those two filters only while both are "All", which is `.*`. This
 * is then `!~"true(.*)(.*)"`, and leaves out the points that the roll-up holds. With a model picked it is, for example,
 * `!~"true(opus)(.*)"`, and leaves out none.
 */
const NOT_IN_FILTERED_ROLLUP = `${ROLLED_UP}!~"true${LOOP_FILTERS.map((name) => `($${promName(name)})`).join('')}"`

export const total = totalOver(RANGE, filters, NOT_IN_FILTERED_ROLLUP)

export const perBar = totalOver(BAR, filters, NOT_IN_FILTERED_ROLLUP)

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
