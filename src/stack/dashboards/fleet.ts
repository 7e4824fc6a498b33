import type { DashboardBuilder } from '@grafana/grafana-foundation-sdk/dashboard'
import { PIPELINE } from '../promql.ts'
import { framed, sourceVariable } from './frame.ts'
import { lines, type Panel, stat } from './panels.ts'
import { BAR, filtered, RANGE, SENDER_FILTERS, senderRequests, total } from './queries.ts'
import { table } from './table.ts'

const UNFILTERED = 'Not filtered by model or agent type.'
const LIVE = [...SENDER_FILTERS, 'backfill!="true"']

function senders(title: string, by: string[], span: number): Panel {
  return table(
    { title, description: `Each CI job is an installation. A backfill is no report. ${UNFILTERED}`, span },
    by,
    { name: 'Requests', expr: senderRequests(by, RANGE, LIVE), unit: 'count' },
    {
      name: 'Installations',
      expr: `count by (${by.join(', ')}) (${senderRequests([...by, 'instance'], RANGE, LIVE)})`,
      unit: 'count',
    },
  )
}

/** The default range ends at midnight, hours after the latest reading. */
const latest = (selected: string): string => `last_over_time(${selected}${RANGE})`

function pipeline(): Panel[] {
  const heading = (title: string, description: string, span: number) => ({ title, description, span, isPipeline: true })
  const perSecond = (counter: string): string => `sum(rate(${counter}[$__rate_interval]))`
  const own = (name: string): string => latest(`${name}{job="turnmeter-prometheus"}`)
  const disk = ['storage_blocks_bytes', 'wal_storage_size_bytes'].map((name) => own(`prometheus_tsdb_${name}`))
  return [
    stat(heading('Programs up', '1 if the latest scrape was answered.', 12), {
      name: 'Up',
      expr: `max by (job) (${latest(PIPELINE.up)})`,
      unit: 'count',
      legend: 'job',
    }),
    stat(heading('Active series', 'Series that Prometheus holds in memory.', 6), {
      name: 'Series',
      expr: `sum(${own('prometheus_tsdb_head_series')})`,
      unit: 'count',
    }),
    stat(heading('Disk', "Prometheus's blocks and write-ahead log.", 6), {
      name: 'Disk',
      expr: `sum(${disk.join(' + ')})`,
      unit: 'bytes',
    }),
    lines(
      heading('Points a second', 'Not admitted: from another program, too old or too new.', 8),
      { name: 'Received', expr: perSecond(PIPELINE.accepted), unit: 'count' },
      { name: 'Not admitted', expr: perSecond(PIPELINE.notAdmitted), unit: 'count' },
      { name: 'Refused by the store', expr: perSecond(PIPELINE.refusedByStore), unit: 'count' },
      { name: 'Over the series limit', expr: perSecond(PIPELINE.overSeriesLimit), unit: 'count' },
    ),
    lines(heading('Error replies a second', 'By status. 401 is a wrong token.', 8), {
      name: 'Replies',
      expr: `sum by (http_response_status_code) (rate(${PIPELINE.errorReplies}[$__rate_interval]))`,
      unit: 'count',
      legend: 'http_response_status_code',
    }),
    lines(heading('Queue', 'Data that has waited for the store for more than a few seconds.', 8), {
      name: 'Queue',
      expr: `max(max_over_time(${PIPELINE.queueBytes}${BAR}))`,
      unit: 'bytes',
    }),
    lines(heading('Alerts firing', 'By name, whether or not a receiver is set.', 24), {
      name: 'Alerts',
      expr: `count by (alertname) (max_over_time(ALERTS{alertstate="firing"}${BAR}))`,
      unit: 'count',
      legend: 'alertname',
    }),
  ]
}

export function fleet(): DashboardBuilder {
  const largest = (key: 'backlog' | 'backlogAge'): string =>
    `max by (user) (max_over_time(${filtered(key)}${RANGE})) > 0`
  return framed('fleet', 'Fleet', "Who reports, on which versions, and the pipeline's own health.", [
    senders('Who reports', ['user', 'team', 'provider', 'billing'], 12),
    senders('Claude Code versions', ['claude_code_version'], 6),
    senders('turnmeter versions', ['service_version'], 6),
    table(
      {
        title: 'Backlog',
        description: `Batches that waited on a machine, as told when it got through. ${UNFILTERED}`,
        span: 12,
      },
      ['user'],
      { name: 'Largest', expr: largest('backlog'), unit: 'count' },
      { name: 'Oldest', expr: largest('backlogAge'), unit: 'seconds' },
    ),
    table(
      {
        title: 'Dropped',
        description: `Batches that a machine gave up on, each up to a second of one session. ${UNFILTERED}`,
        span: 12,
      },
      ['user', 'reason'],
      { name: 'Batches', expr: total('dropped', ['user', 'reason']), unit: 'count' },
    ),
    ...pipeline(),
  ]).withVariable(sourceVariable('pipeline', 'Pipeline data source', 'turnmeter-pipeline'))
}
