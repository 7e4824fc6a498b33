import { CAUSES, type Cause, remediesFor } from '../../core/cache/causes.ts'
import type { MetricKey } from '../../core/catalogue.ts'
import { hitRatio, selector, series, sumOver, UNEXPECTED } from '../promql.ts'
import { VERSION_REQUESTS } from '../store.ts'
import { type Alert, each, own, PERCENT, TEAM, threshold, USD, WHOLE } from './alert.ts'
import { recorded, VERSION } from './baselines.ts'

function rebuilds(key: MetricKey, window: string, by: string[], ...matchers: string[]): string {
  return sumOver(series(key, UNEXPECTED, ...matchers), window, by)
}

function whyAndHowMuch(window: string, ...labels: string[]): string {
  const mine = labels.map(own)
  const causes = each(rebuilds('rebuilds', window, ['cause'], ...mine), `{{ .Labels.cause }} (${WHOLE('.Value')})`)
  const cost = each(rebuilds('rebuildCost', window, [], ...mine), ` They cost ${USD('.Value')} more than cache hits.`)
  return `Rebuilds by cause: ${causes}.${cost}`
}

const REMEDY = Object.entries(CAUSES)
  .map(([name]) => `{{ if eq $labels.cause "${name}" }}${remediesFor(name as Cause)}{{ end }}`)
  .join('')

const PERSON = ['user', 'team']

const personsHour = (key: MetricKey): string => rebuilds(key, '[1h]', PERSON, 'ci!="true"')
const personsCostliest = `max by (${PERSON}) (max_over_time(${series('rebuildCost', UNEXPECTED, 'ci!="true"')}[1h]))`

const requests = (window: string, by: string[]): string => sumOver(selector(VERSION_REQUESTS), window, by)
const teamRatio = hitRatio((key) => sumOver(series(key), '[30m]', ['team']), `0 * ${requests('[30m]', ['team'])}`)

/** For each version that has reported, the sum over all the others. */
function ofOthers(name: 'version_rebuilds:7d' | 'version_requests:7d'): string {
  const all = `scalar(sum(${recorded(name)}) or vector(0))`
  return `(${all} - (sum by (${VERSION}) (${recorded(name)}) or 0 * ${requests('[1h]', VERSION)}))`
}

const othersRate = `${ofOthers('version_rebuilds:7d')} / ${ofOthers('version_requests:7d')}`

export const CACHE_ALERTS: Alert[] = [
  {
    name: 'RepeatedRebuilds',
    audience: 'person',
    // The costliest is left out, or one long conversation after a break would make any few small ones an alert.
    // The rebuilds of an unpriced model have no cost, and are judged by their tokens.
    expr: `${personsHour('rebuilds')} >= ${threshold('repeated_rebuilds')}
unless ${personsHour('rebuildCost')} - ${personsCostliest} < ${threshold('repeated_rebuilds_usd')}
unless (${personsHour('rebuiltTokens')} < ${threshold('repeated_rebuilds_tokens')} unless ${personsHour('rebuildCost')})`,
    summary: `{{ $labels.user }} rebuilt the prompt cache ${WHOLE('$value')} times in an hour`,
    description: whyAndHowMuch('[1h]', ...PERSON),
    dashboard: ['rebuilds', 'user'],
  },
  {
    name: 'CostlyRebuild',
    audience: 'person',
    expr: `max by (user, team, model, cause) (max_over_time(${series('rebuildCost', UNEXPECTED)}[1h])) >= ${threshold('one_rebuild_usd')}`,
    summary: `One cache rebuild cost {{ $labels.user }} ${USD('$value')}`,
    description: `Cause: {{ $labels.cause }}, on {{ $labels.model }}. ${REMEDY}`,
    dashboard: ['rebuilds', 'user'],
  },
  {
    name: 'HitRatioFalling',
    audience: 'team',
    expr: `${teamRatio} < ${recorded('hit_ratio:7d')} - ${threshold('hit_ratio_fall')}
and ${requests('[30m]', ['team'])} >= ${threshold('hit_ratio_requests')}
and count by (team) (${requests('[30m]', PERSON)}) >= ${threshold('hit_ratio_users')}`,
    for: '10m',
    summary: `The cache hit ratio of ${TEAM} fell to ${PERCENT('$value')}`,
    description: `It is usually ${each(recorded('hit_ratio:7d', own('team')), PERCENT('.Value'))}. ${whyAndHowMuch('[30m]', 'team')}`,
    dashboard: ['rebuilds', 'team'],
  },
  {
    name: 'VersionRebuildsMore',
    audience: 'team',
    expr: `${rebuilds('rebuilds', '[1h]', VERSION)} / ${requests('[1h]', VERSION)} > ${threshold('version_rate_factor')} * ${othersRate}
and ${rebuilds('rebuilds', '[1h]', VERSION)} >= ${threshold('version_rebuilds')}
and count by (${VERSION}) (${rebuilds('rebuilds', '[1h]', [...VERSION, 'user'])}) >= ${threshold('version_users')}
and ${ofOthers('version_requests:7d')} >= ${threshold('version_other_requests')}`,
    for: '10m',
    summary: `Claude Code {{ $labels.claude_code_version }} rebuilds the cache on ${PERCENT('$value')} of requests`,
    description: `Other versions: ${each(`(${othersRate}) and ${sumOver(selector(VERSION_REQUESTS, own('claude_code_version')), '[1h]', VERSION)}`, PERCENT('.Value'))}. ${whyAndHowMuch('[1h]', ...VERSION)}`,
    dashboard: ['rebuilds'],
  },
]
