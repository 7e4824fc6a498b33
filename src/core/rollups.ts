// A roll-up is a copy of a metric with fewer attributes, and so far fewer series. The stack's collector makes it,
// because a query over a month spends more time on series than on points.
import { type AttributeName, METRICS, type MetricKey, type ResourceName } from './catalogue.ts'

/** Of the sender's attributes, only these can be left out of a roll-up. The collector moves them to each point for that. */
export const PLACE = ['repository', 'workflow'] as const satisfies ResourceName[]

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

/** The attributes of the copy that the collector makes of this sender's points, or undefined if it makes none. */
export function rollupOf(key: MetricKey, resource: Partial<Record<string, string>>): readonly string[] | undefined {
  return Object.entries(NOT_ROLLED_UP).some(([name, value]) => resource[name] === value) ? undefined : ROLLUPS[key]
}

export function rollupName(key: MetricKey): string {
  return METRICS[key].name.replace('turnmeter.', 'turnmeter.rollup.')
}
