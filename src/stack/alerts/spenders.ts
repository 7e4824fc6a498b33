/** Alerts on what one spender is billed within a day. They need no budget to be set, and so catch a runaway. */
import { UNATTENDED } from '../../core/catalogue.ts'
import { BILLED, series } from '../promql.ts'
import { type Alert, each, own, threshold, thresholdSeries, USD, WHOLE } from './alert.ts'

type Spender = {
  /** Begins the names of its alerts, and in lower case those of its thresholds. */
  name: string
  audience: Alert['audience']
  /** The series that match all of any one of these lists are of this kind of spender. */
  matchers: string[][]
  by: string[]
  who: string
  /** More for the description, given the query of the alert's own dollars by some labels. */
  detail?: (dollars: (by: string[]) => string) => string
}

const PEOPLE: Spender = {
  name: 'User',
  audience: 'person',
  matchers: [['ci!="true"', `user!="${UNATTENDED}"`]],
  by: ['user'],
  who: '{{ $labels.user }}',
}

/** All jobs are one user, and each is an installation that may last seconds, so they are added up by repository. */
const JOBS: Spender = {
  name: 'Jobs',
  audience: 'team',
  matchers: [['ci="true"'], [`user="${UNATTENDED}"`]],
  by: ['ci', 'team', 'repository'],
  who: '{{ if eq $labels.ci "true" }}CI jobs{{ else }}Unattended runs{{ end }}{{ with $labels.team }} of {{ . }}{{ end }}{{ with $labels.repository }} in {{ . }}{{ end }}',
  // The sums of team-only mode have no instance, and are no run.
  detail: (dollars) => each(`count(${dollars(['instance'])} unless vector(0))`, ` Runs: ${WHOLE('.Value')}.`),
}

type Window = '5m' | '1h' | '24h'

function billed(spender: Spender, window: Window, by: string[], ...more: string[]): string {
  const sums = spender.matchers.map((some) => `sum_over_time(${series('cost', BILLED, ...some, ...more)}[${window}])`)
  return `sum by (${by}) (${sums.join(' or ')})`
}

function ownBilled(spender: Spender, window: Window, by: string[] = []): string {
  return billed(spender, window, by, ...spender.by.map(own))
}

const limitOf = ({ name }: Spender, window: Window): string => `${name.toLowerCase()}_usd_${window}`

function isOver(spender: Spender, window: Window): string {
  return `${billed(spender, window, spender.by)} > ${threshold(limitOf(spender, window))}`
}

function whereItWent(spender: Spender, window: Window): string {
  const dollars = (by: string[]): string => ownBilled(spender, window, by)
  const largest = each(
    `topk(1, ${dollars(['repository', 'model', 'billing'])})`,
    `${USD('.Value')}{{ with .Labels.repository }} in {{ . }}{{ end }} on {{ .Labels.model }}, billed as {{ .Labels.billing }}`,
  )
  return `The largest part is ${largest}.${spender.detail?.(dollars) ?? ''}`
}

/** One alert for both windows, so that a loop is announced once. */
function spendingFast(spender: Spender): Alert {
  const { name, audience, who, by } = spender
  const within = (window: Window): string => each(`${ownBilled(spender, window)} or vector(0)`, USD('.Value'))
  return {
    name: `${name}SpendingFast`,
    audience,
    expr: `${isOver(spender, '5m')}\nor ${isOver(spender, '1h')}`,
    summary: `${who} spent ${within('5m')} in 5 minutes, and ${within('1h')} in an hour`,
    description: whereItWent(spender, '1h'),
    dashboard: ['spend', ...by],
  }
}

function spentOverBudget(spender: Spender): Alert {
  const { name, audience, who, by } = spender
  const budget = each(thresholdSeries(limitOf(spender, '24h')), USD('.Value'))
  return {
    name: `${name}OverBudget`,
    audience,
    expr: isOver(spender, '24h'),
    summary: `${who} spent ${USD('$value')} in 24 hours`,
    description: `The budget is ${budget}. ${whereItWent(spender, '24h')}`,
    dashboard: ['spend', ...by],
  }
}

export const SPENDER_ALERTS = [PEOPLE, JOBS].flatMap((spender) => [spendingFast(spender), spentOverBudget(spender)])
