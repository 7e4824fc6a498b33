/** The collector's processors, which turn what the mod sends into what store.ts describes. */
import { METRICS, type MetricKey, RESOURCE_ATTRIBUTES } from '../core/catalogue.ts'
import { BACKFILL_DAYS, MAX_AGE_DAYS } from '../export/limits.ts'
import {
  DRILL_DOWN_PREFIX,
  DURATION_BUCKETS,
  drillDownName,
  hasAttribute,
  METRIC_KEYS,
  REBUILD_METRICS,
  VERSION_ATTRIBUTES,
  VERSION_REQUESTS,
} from './store.ts'

const PER_AGENT = METRIC_KEYS.filter((key) => hasAttribute(key, 'agent.id'))
const VERSIONS: readonly string[] = VERSION_ATTRIBUTES
const KEPT_RESOURCE = Object.keys(RESOURCE_ATTRIBUTES).filter((name) => !VERSIONS.includes(name))

const isNamed = (name: string): string => `metric.name == "${name}"`
const isOneOf = (keys: readonly MetricKey[]): string => keys.map((key) => isNamed(METRICS[key].name)).join(' or ')
const isOlderThan = (days: number): string => `datapoint.time < Now() - Duration("${days * 24}h")`
const toPoint = (name: string): string => `set(datapoint.attributes["${name}"], resource.attributes["${name}"])`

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
    {
      context: 'metric',
      statements: [
        ...PER_AGENT.map((key) => {
          const kept = METRICS[key].attributes.filter((name) => name !== 'agent.id')
          return `aggregate_on_attributes("sum", ${JSON.stringify(kept)}) where ${isOneOf([key])}`
        }),
        `aggregate_on_attributes("sum", []) where ${isNamed(VERSION_REQUESTS)}`,
        `convert_exponential_histogram_to_histogram("midpoint", [${DURATION_BUCKETS.map((bound) => bound.toFixed(2))}])`,
      ],
    },
    { context: 'datapoint', conditions: [isNamed(VERSION_REQUESTS)], statements: VERSIONS.map(toPoint) },
    { context: 'datapoint', conditions: [isOneOf(REBUILD_METRICS)], statements: [toPoint('claude_code.version')] },
    { context: 'resource', statements: [`keep_keys(resource.attributes, ${JSON.stringify(KEPT_RESOURCE)})`] },
  ),
  // For stores other than Prometheus: every label that the queries use, on the point itself.
  'transform/labels': transform({
    context: 'datapoint',
    statements: [
      ...KEPT_RESOURCE.filter((name) => !name.startsWith('service.')).map(
        (name) => `${toPoint(name)} where resource.attributes["${name}"] != nil`,
      ),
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
