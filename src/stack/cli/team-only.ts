/** Alerts and dashboards for team-only mode, in which no series has a user, an installation or a version. */
import type { Dashboard, Panel } from '@grafana/grafana-foundation-sdk/dashboard'
import { UNATTENDED } from '../../core/catalogue.ts'
import { TEAM, threshold, USD } from '../alerts/alert.ts'
import { recorded } from '../alerts/baselines.ts'
import { links } from '../alerts/rules.ts'
import { BILLED, series, sumOver } from '../promql.ts'

/** These hold whatever an admin's file says. All users count as one, whom a personal alert would take for a person. */
export const TEAM_ONLY_THRESHOLDS = {
  repeated_rebuilds: 'off',
  one_rebuild_usd: 'off',
  version_rate_factor: 'off',
  user_usd_5m: 'off',
  user_usd_1h: 'off',
  user_usd_24h: 'off',
  hit_ratio_users: '1',
}

/** In place of the shipped ones. With one expected user, a single person's night off would be an outage. */
export const TEAM_ONLY_DEFAULTS = { expected_users: 'off', team_usd_1h: '100' }

const HOURLY_USD = sumOver(series('cost', BILLED, 'ci!="true"', `user!="${UNATTENDED}"`, 'backfill!="true"'), '[1h]', [
  'team',
])

const RUNAWAY = {
  name: 'UserSpendingFast',
  audience: 'team',
  summary: `${TEAM} spent ${USD('$value')} in an hour`,
  description: 'That is more than it spends on an average day. The stack does not know who: ask the team.',
} as const

/** What is left of catching one person's runaway. It links to the steps for that. */
export const TEAM_SPENDING_FAST = {
  alert: 'TeamSpendingFast',
  expr: `${HOURLY_USD} > ${threshold('team_usd_1h')} unless ${HOURLY_USD} < on (team) ${recorded('billed_usd:daily_pace')}`,
  labels: { audience: RUNAWAY.audience },
  annotations: {
    summary: RUNAWAY.summary,
    description: RUNAWAY.description,
    ...links({ ...RUNAWAY, dashboard: ['spend', 'team'] }, '{{ $externalLabels.grafana_url }}'),
  },
}

/** They would be empty, or count everyone as one. */
const PERSONAL_PANELS = [
  'Active users',
  'Costliest sessions',
  'Cost by user',
  'Who runs into plan limits',
  'Plan use now',
  'By user',
  'By Claude Code version',
  'Costliest subagent runs',
  'One subagent',
  'Claude Code versions',
  'turnmeter versions',
  'Backlog',
]
const PERSONAL_VARIABLES = ['user', 'agent_id']
const HIDDEN = 2

const WHY_EMPTY = 'The stack is in team-only mode. It stores no users, machines, versions, sessions or subagent runs.'

/** A note takes the place of each personal panel, so that the layout and the links to other panels hold. */
export function withoutPeople(json: string): string {
  const dashboard: Dashboard = JSON.parse(json)
  const panels = (dashboard.panels as Panel[]).map((panel) => {
    const { id, title = '', gridPos } = panel
    if (!PERSONAL_PANELS.includes(title)) return panel
    return { id, title, gridPos, type: 'text', options: { mode: 'markdown', content: WHY_EMPTY } }
  })
  for (const { id, options } of (panels as Panel[]).flatMap(({ transformations = [] }) => transformations)) {
    if (id === 'organize') options.excludeByName['Value #Installations'] = true
  }
  for (const variable of dashboard.templating?.list ?? []) {
    if (PERSONAL_VARIABLES.includes(variable.name)) variable.hide = HIDDEN
  }
  return JSON.stringify({ ...dashboard, panels }, null, 2)
}
