/** The collector's processors, which turn what the mod sends into what store.ts describes. */
import { METRICS, type MetricKey } from '../core/catalogue.ts'
import { BACKFILL_DAYS, MAX_AGE_DAYS } from '../export/limits.ts'
import { NOT_ROLLED_UP, ROLLED_UP, ROLLUPS, rollupName } from './rollups.ts'
import {
  DRILL_DOWN_PREFIX,
  DURATION_BUCKETS,
  drillDownName,
  hasAttribute,
  KEPT_RESOURCE,
  METRIC_KEYS,
  PLACE,
  REBUILD_METRICS,
  VERSION_ATTRIBUTES,
  VERSION_REQUESTS,
} from './store.ts'

const PER_AGENT = METRIC_KEYS.filter((key) => hasAttribute(key, 'agent.id'))
const WITH_ROLLUP = METRIC_KEYS.filter((key) => ROLLUPS[key])

const isNamed = (name: string): string => `metric.name == "${name}"`
const isOneOf = (keys: readonly MetricKey[]): string => keys.map((key) => isNamed(METRICS[key].name)).join(' or ')
const isOlderThan = (days: number): string => `datapoint.time < Now() - Duration("${days * 24}h")`
const toPoint = (name: string): string => `set(datapoint.attributes["${name}"], resource.attributes["${name}"])`
const toPointIfSet = (name: string): string => `${toPoint(name)} where resource.attributes["${name}"] != nil`
const sumBy = (kept: readonly string[] | undefined, name: string): string =>
  `aggregate_on_attributes("sum", ${JSON.stringify(kept)}) where ${isNamed(name)}`

const IS_ROLLED_UP = Object.entries(NOT_ROLLED_UP)
  .map(([name, value]) => `resource.attributes["${name}"] != "${value}"`)
  .join(' and ')

function transform(...groups: object[]): object {
  return { error_mode: 'ignore', metric_statements: groups }
}

export const PROCESSORS = {
  // A store refuses a whole request for one point that is too old or too new, so those go here, alone.
  'filter/admit': {
    error_mode: 'ignore',
    metric_conditions: [
      'resource.attributes["service.instance.id"] == nil',
      'not HasPrefix(metric.name, "turnmeter.")',
      'datapoint.time > Now() + Duration("9m")',
      `${isOlderThan(MAX_AGE_DAYS + 1)} and resource.attributes["backfill"] != "true"`,
      isOlderThan(BACKFILL_DAYS + 1),
    ],
  },
  'transform/copy': transform({
    context: 'metric',
    statements: [
      ...PER_AGENT.map((key) => `copy_metric(name="${drillDownName(key)}") where ${isOneOf([key])}`),
      `copy_metric(name="${VERSION_REQUESTS}") where ${isOneOf(['requests'])}`,
      ...WITH_ROLLUP.map((key) => `copy_metric(name="${rollupName(key)}") where ${isOneOf([key])} and ${IS_ROLLED_UP}`),
    ],
  }),
  // The main loop is whole in the team's metrics, as agent.type="main". Copying it would double most samples.
  'filter/subagents': {
    error_mode: 'ignore',
    metric_conditions: [
      `HasPrefix(metric.name, "${DRILL_DOWN_PREFIX}") and (datapoint.attributes["agent.id"] == nil or datapoint.attributes["agent.id"] == "main")`,
    ],
  },
  // Points are summed only inside one batch and only at one stamp, so a resent batch gives the same values.
  'transform/shape': transform(
    { context: 'datapoint', statements: PLACE.map(toPointIfSet) },
    {
      context: 'metric',
      statements: [
        ...PER_AGENT.map((key) => {
          const kept = METRICS[key].attributes.filter((name) => name !== 'agent.id')
          return sumBy([...PLACE, ...kept], METRICS[key].name)
        }),
        sumBy(PLACE, VERSION_REQUESTS),
        ...WITH_ROLLUP.map((key) => sumBy(ROLLUPS[key], rollupName(key))),
        `convert_exponential_histogram_to_histogram("midpoint", [${DURATION_BUCKETS.map((bound) => bound.toFixed(2))}])`,
      ],
    },
    { context: 'datapoint', conditions: [isNamed(VERSION_REQUESTS)], statements: VERSION_ATTRIBUTES.map(toPoint) },
    { context: 'datapoint', conditions: [isOneOf(REBUILD_METRICS)], statements: [toPoint('claude_code.version')] },
    {
      context: 'datapoint',
      conditions: [`(${isOneOf(WITH_ROLLUP)}) and ${IS_ROLLED_UP}`],
      statements: [`set(datapoint.attributes["${ROLLED_UP}"], "true")`],
    },
    { context: 'resource', statements: [`keep_keys(resource.attributes, ${JSON.stringify(KEPT_RESOURCE)})`] },
  ),
  // For stores other than Prometheus: every label that the queries use, on the point itself.
  'transform/labels': transform({
    context: 'datapoint',
    statements: [
      ...KEPT_RESOURCE.filter((name) => !name.startsWith('service.')).map(toPointIfSet),
      'set(datapoint.attributes["instance"], resource.attributes["service.instance.id"])',
    ],
  }),
  // For stores that refuse deltas: the same values under a type that they keep as it comes.
  'transform/gauges': transform({
    context: 'metric',
    statements: [
      'convert_sum_to_gauge()',
      'set(metric.aggregation_temporality, AGGREGATION_TEMPORALITY_CUMULATIVE) where metric.type == METRIC_DATA_TYPE_HISTOGRAM',
      'set(metric.unit, "")',
    ],
  }),
}
