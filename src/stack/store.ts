/** The catalogue as a store holds it, once the collector has reshaped it. */
import {
  type AttributeName,
  METRICS,
  type MetricKey,
  RESOURCE_ATTRIBUTES,
  type ResourceName,
} from '../core/catalogue.ts'

export const METRIC_KEYS = Object.keys(METRICS) as MetricKey[]

/** These change with every upgrade. As labels on every metric, they would start all of a user's series afresh. */
export const VERSION_ATTRIBUTES = ['claude_code.version', 'service.version'] as const satisfies ResourceName[]

/** The collector moves these from the resource to each point, so that a roll-up can leave them out. */
export const PLACE = ['repository', 'workflow'] as const satisfies ResourceName[]

/** The resource attributes that stay where they are, and so are labels of every series. */
export const KEPT_RESOURCE = Object.keys(RESOURCE_ATTRIBUTES).filter(
  (name) => ![...VERSION_ATTRIBUTES, ...PLACE].some((moved) => moved === name),
)

/** Requests again, with the versions and no other attribute. */
export const VERSION_REQUESTS = 'turnmeter.version.requests'

/** Rare enough to carry Claude Code's version themselves. */
export const REBUILD_METRICS = ['rebuilds', 'rebuiltTokens', 'rebuildCost'] as const satisfies MetricKey[]

/** Seconds. Fixed buckets, since not every store can sum exponential ones. */
export const DURATION_BUCKETS = [0.25, 0.5, 1, 1.5, 2, 3, 5, 7.5, 10, 15, 20, 30, 45, 60, 120, 300, 600]

export const DRILL_DOWN_PREFIX = 'turnmeter.agent.'

export function hasAttribute(key: MetricKey, attribute: AttributeName): boolean {
  return (METRICS[key].attributes as readonly AttributeName[]).includes(attribute)
}

/** The copy of a metric that holds subagents' points with their `agent.id`. */
export function drillDownName(key: MetricKey): string {
  return METRICS[key].name.replace('turnmeter.', DRILL_DOWN_PREFIX)
}

/** A metric's or attribute's name in PromQL. */
export function promName(name: string): string {
  return name.replaceAll('.', '_')
}
