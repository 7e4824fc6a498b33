/** What other settings would have saved, in PromQL. The mod sends how much more each would have cost. */
import type { MetricKey } from '../core/catalogue.ts'
import { added } from './promql.ts'

/** Sums a metric by labels, under the caller's own filters and range. */
export type Total = (key: MetricKey, by: readonly string[], ...matchers: string[]) => string

/** The labels that name one change. */
export const CHANGE = ['setting', 'setting_value']

/** Claude Code's own settings. A cheaper model is left out of the ranking, since it gives weaker answers. */
export const SETTINGS = 'setting!="routes"'
export const ROUTES = 'setting="routes"'
export const LIFETIMES = 'setting=~"promptCacheTtl|subagentPromptCacheTtl"'

/** Below zero, the change would have cost more. */
export function saving(total: Total, by: readonly string[], ...matchers: string[]): string {
  return `-${total('whatIfChange', by, ...matchers)}`
}

/** At the dear end of an estimate. For a lifetime, which is arithmetic, it is the saving itself. */
export function leastSaving(total: Total, by: readonly string[], ...matchers: string[]): string {
  const [change, margin] = [total('whatIfChange', by, ...matchers), total('whatIfMargin', by, ...matchers)]
  return `-${added({ change, margin })}`
}

/** For each group of `by`, the greatest saving at the dear end, if any setting has one. */
export function bestSaving(total: Total, by: readonly string[]): string {
  return `topk by (${by}) (1, ${leastSaving(total, [...by, ...CHANGE], SETTINGS)} > 0)`
}

/** What the lifetime that is not in force would have cost more, on the same requests. */
export function savingMade(total: Total, by: readonly string[]): string {
  return `(${total('whatIfChange', [...by, ...CHANGE], LIFETIMES)} > 0)`
}
