/** The few shapes of PromQL that dashboards and alerts share. Points are raw deltas, so a total is a plain sum. */
import { METRICS, type MetricKey } from '../core/catalogue.ts'
import { promName } from './store.ts'

/** Gives the sum of a metric, by labels that the caller has already chosen. */
export type Sum = (key: MetricKey) => string

export function series(key: MetricKey, ...matchers: string[]): string {
  return selector(METRICS[key].name, ...matchers)
}

export function selector(name: string, ...matchers: string[]): string {
  return matchers.length > 0 ? `${promName(name)}{${matchers.join(', ')}}` : promName(name)
}

/** Matches a label that is exactly `text`, whatever is in it. PromQL reads every escape that JSON writes. */
export function equals(label: string, text: string): string {
  return `${label}=${JSON.stringify(text)}`
}

/** `window` is a range such as `[1h]`, with any offset. */
export function sumOver(selected: string, window: string, by: readonly string[] = []): string {
  return `sum${by.length > 0 ? ` by (${by.join(', ')}) ` : ''}(sum_over_time(${selected}${window}))`
}

/** The window from a subquery's step, itself included, until the next step. */
export function ahead(seconds: number): string {
  return `[${seconds}s] offset -${seconds * 1000 - 1}ms`
}

/** A count of zero is never sent, so any part may be absent, and "+" would then drop its group. */
export function added(parts: Record<string, string>): string {
  const tagged = Object.entries(parts).map(([name, expr]) => `label_replace(${expr}, "part", "${name}", "", "")`)
  return `sum without (part) (${tagged.join(' or ')})`
}

/**
 * Cache reads over all prompt tokens, reading each metric once. `zero` stands in for absent reads, with the labels of
 * every group.
 */
export function hitRatio(sum: Sum, zero = 'vector(0)'): string {
  const uncached = added({ input: sum('input'), cacheCreation: sum('cacheCreation') })
  return `1 / (1 + ${uncached} / (${sum('cacheRead')} or ${zero}))`
}

export const BILLED = 'billing!="subscription"'

/** A rebuild after compaction is expected, and never alerted on. */
export const UNEXPECTED = 'cause!="compaction"'

/** Any holder of the ingest token can send a session id, and it ends in a command that somebody runs. So it must be a UUID. */
export const SESSION_ID = '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}'

/** What the stack's programs say of themselves. */
export const PIPELINE = {
  up: 'up{job=~"turnmeter-.+"}',
  accepted: 'otelcol_receiver_accepted_metric_points{job="turnmeter-collector"}',
  notAdmitted: 'otelcol_processor_filter_datapoints_filtered{job="turnmeter-collector", filter="filter/admit"}',
  refusedByStore: 'forwarder_set_aside_points_total{job="turnmeter-forwarder", reason="refused"}',
  overSeriesLimit: 'forwarder_set_aside_points_total{job="turnmeter-forwarder", reason="excess"}',
  errorReplies: 'http_server_request_duration_count{job="turnmeter-collector", http_response_status_code=~"4..|5.."}',
  queueBytes: 'forwarder_queue_bytes{job="turnmeter-forwarder"}',
}
