/** What the containers mount: copies of the release's files, and those that depend on an admin's settings. */
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'yaml'
import type { Settings } from './settings.ts'
import { withoutPeople } from './team-only.ts'
import { thresholdRules } from './thresholds.ts'

const MOUNTED = ['collector', 'forwarder', 'prometheus', 'grafana']

const SLACK_HOSTS = ['hooks.slack.com', 'hooks.slack-gov.com']

/** Names come from senders, so in Slack they must not become mentions or links. */
const slackText = (field: string): string =>
  `{{ ${field} | reReplaceAll "&" "&amp;" | reReplaceAll "<" "&lt;" | reReplaceAll ">" "&gt;" }}`

function receiver(name: string, url: string | undefined): object {
  if (!url) return { name }
  const http_config = { proxy_from_environment: true }
  if (!SLACK_HOSTS.includes(new URL(url).hostname)) return { name, webhook_configs: [{ url, http_config }] }
  const links = '<{{ .Annotations.runbook_url }}|Runbook> · <{{ .Annotations.dashboard_url }}|Dashboard>'
  const message = {
    api_url: url,
    http_config,
    title: '{{ .CommonLabels.alertname }}',
    title_link: '{{ (index .Alerts 0).Annotations.dashboard_url }}',
    text: `{{ range .Alerts.Firing }}${slackText('.Annotations.summary')}\n${slackText('.Annotations.description')}\n${links}\n{{ end }}`,
    fallback: '{{ .CommonLabels.alertname }}',
  }
  return { name, slack_configs: [message] }
}

function alertmanager(settings: Settings): object {
  return {
    route: {
      receiver: 'team',
      group_by: ['alertname', 'team'],
      group_wait: '10s',
      // How long an alert waits if its group has been sent before, as a team's second runaway does.
      group_interval: '1m',
      repeat_interval: '24h',
      routes: [{ matchers: ['audience="person"'], receiver: 'person', group_by: ['alertname', 'user'] }],
    },
    receivers: [receiver('team', settings.ALERTS_URL), receiver('person', settings.PERSONAL_ALERTS_URL)],
  }
}

function copies(deploy: string, isTeamOnly: boolean): Record<string, string> {
  const names = MOUNTED.flatMap((folder) =>
    readdirSync(join(deploy, folder), { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
  )
  const files = names.filter((name) => statSync(join(deploy, name)).isFile())
  const copyOf = (name: string): string => {
    const text = readFileSync(join(deploy, name), 'utf8')
    return isTeamOnly && /^grafana.generated.+\.json$/.test(name) ? withoutPeople(text) : text
  }
  return Object.fromEntries(files.map((name) => [name, copyOf(name)]))
}

/** Answers each file's content by its path in deploy/local. */
export function localFiles(deploy: string, settings: Settings): Record<string, string> {
  const isTeamOnly = settings.TEAM_ONLY === 'true'
  const files = {
    ...copies(deploy, isTeamOnly),
    'prometheus/thresholds.yaml': thresholdRules(deploy, isTeamOnly),
    'alertmanager/alertmanager.yaml': stringify(alertmanager(settings)),
  }
  if (!settings.INGEST_CERT || !settings.INGEST_KEY) return { ...files, 'collector/ingest.yaml': '{}\n' }
  const tls = { cert_file: '/etc/turnmeter/collector/cert.pem', key_file: '/etc/turnmeter/collector/key.pem' }
  return {
    ...files,
    'collector/ingest.yaml': stringify({ receivers: { otlp: { protocols: { http: { tls } } } } }),
    // Copies, because the collector's user cannot read a key that is kept as a key should be.
    'collector/cert.pem': readFileSync(settings.INGEST_CERT, 'utf8'),
    'collector/key.pem': readFileSync(settings.INGEST_KEY, 'utf8'),
  }
}
