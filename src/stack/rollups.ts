// A roll-up is a copy of a metric with fewer attributes, and so far fewer series. The collector makes it, because
// a query over a month spends more time on series than on points.
import { type AttributeName, METRICS, type MetricKey, type ResourceName } from '../core/catalogue.ts'
import { KEPT_RESOURCE, PLACE, promName } from './store.ts'

export const ROLLUP_PREFIX = 'turnmeter.rollup.'

/** The metrics that have one, and the attributes that it keeps. */
export const ROLLUPS: Partial<Record<MetricKey, ReadonlyArray<AttributeName | (typeof PLACE)[number]>>> = {
  input: PLACE,
  output: PLACE,
  cacheRead: PLACE,
  cacheCreation: PLACE,
  cost: [...PLACE, 'model', 'price'],
  rebuilds: [...PLACE, 'cause'],
  rebuildCost: [...PLACE, 'cause'],
  whatIfChange: METRICS.whatIfChange.attributes,
  whatIfMargin: METRICS.whatIfMargin.attributes,
}

/** The label on each point that has a copy in its roll-up. A total is the roll-up, and the points without this label. */
export const ROLLED_UP = 'rolled_up'

/**
 * A sender with any of these gets no roll-up. A CI job has too few series to gain by one. A batch of release 0.1.0 may
 * have been stored by that release's stack, and would count twice if it came again and got the label.
 */
export const NOT_ROLLED_UP: Partial<Record<ResourceName, string>> = { ci: 'true', 'service.version': '0.1.0' }

export function rollupName(key: MetricKey): string {
  return METRICS[key].name.replace('turnmeter.', ROLLUP_PREFIX)
}

/** The PromQL labels of a metric's roll-up, or undefined if it has none. */
export function rollupLabels(key: MetricKey): string[] | undefined {
  const kept = ROLLUPS[key]
  return kept && [...KEPT_RESOURCE, ...kept].map(promName)
}
