import { PIPELINE, selector, series, sumOver } from '../promql.ts'
import { VERSION_REQUESTS } from '../store.ts'
import { type Alert, TEAM, threshold, WHOLE } from './alert.ts'

/** The collector starts an error counter at its first error, which `increase` alone would miss. */
function growth(counter: string, by = ''): string {
  return `sum by (${by}) ((${counter} unless last_over_time(${counter}[1h] offset 15m)) or increase(${counter}[15m]))`
}

const usersIn = (window: string): string => `count(${sumOver(selector(VERSION_REQUESTS), window, ['user'])})`

const COUNT = WHOLE('$value')

const ALERTS: Omit<Alert, 'audience' | 'dashboard'>[] = [
  {
    name: 'DataDropped',
    expr: `${sumOver(series('dropped'), '[1h]', ['team', 'reason'])} >= ${threshold('dropped_batches')}`,
    summary: `Machines of ${TEAM} dropped ${COUNT} batches in an hour`,
    description: 'Reason: {{ $labels.reason }}. Their requests are missing from every total.',
  },
  {
    name: 'SendersBehind',
    expr: `count(max by (instance) (max_over_time(${series('backlog')}[1h])) >= ${threshold('behind_batches')}) >= ${threshold('behind_installations')}`,
    summary: `${COUNT} installations came back with a backlog in an hour`,
    description: 'They could not reach the collector for a while. What they kept is being delivered.',
  },
  {
    name: 'SendersRefused',
    expr: `${growth(PIPELINE.errorReplies, 'http_response_status_code')} >= ${threshold('error_replies')}`,
    summary: `The collector answered ${COUNT} posts with status {{ $labels.http_response_status_code }} in 15 minutes`,
    description: '401 is a wrong token, 400 a payload that it cannot read, and 503 a forwarder that is down or full.',
  },
  {
    name: 'DataNotAdmitted',
    expr: `${growth(PIPELINE.notAdmitted)} >= ${threshold('not_admitted_points')}`,
    summary: `The collector discarded ${COUNT} points in 15 minutes`,
    description: "They came from another program, or their times were too far from the server's clock.",
  },
  {
    name: 'DataRefused',
    expr: `${growth(PIPELINE.refusedByStore)} >= ${threshold('refused_points')}`,
    summary: `The store refused ${COUNT} points in 15 minutes`,
    description:
      "They wait on the server for 30 days, and are tried again. The forwarder's log has the store's reason.",
  },
  {
    name: 'QueueStuck',
    expr: `max(min_over_time(${PIPELINE.queueBytes}[15m]) and ${PIPELINE.queueBytes} offset 15m) >= ${threshold('queue_bytes')}`,
    summary: `The forwarder's queue has held at least ${COUNT} bytes for 15 minutes`,
    description: 'The store is down or too slow. Dashboards and alerts lack this data until it is taken.',
  },
  {
    name: 'IngestStopped',
    expr: `${usersIn('[1h] offset 7d')} >= ${threshold('expected_users')} unless ${usersIn('[1h]')}`,
    for: '30m',
    summary: 'Nobody has reported for an hour and a half',
    description: `In the same hour a week ago, ${COUNT} users did.`,
  },
  {
    name: 'ProgramDown',
    expr: `sum by (job) (count_over_time(${PIPELINE.up}[10m]) - sum_over_time(${PIPELINE.up}[10m])) >= ${threshold('missed_scrapes')}`,
    summary: `{{ $labels.job }} missed ${COUNT} scrapes in 10 minutes`,
    description: 'It is stopped, or restarts again and again.',
  },
  {
    name: 'TooManySeries',
    expr: `${growth(PIPELINE.overSeriesLimit)} >= ${threshold('excess_points')}`,
    summary: `${COUNT} points were over the series limit in 15 minutes`,
    description: "They wait on the server for 30 days. The forwarder's log names the sender.",
  },
]

export const DELIVERY_ALERTS = ALERTS.map((alert): Alert => ({ ...alert, audience: 'team', dashboard: ['fleet'] }))
