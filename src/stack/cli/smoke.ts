/** Checks a running stack from outside: ingest, the store, every panel through Grafana, and a test alert to each receiver. */
import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard'
import { messageOf, printable } from '../../core/format/text.ts'
import { panelQueries } from '../dashboard-queries.ts'
import { type StorePorts, storeChecks } from './check-store.ts'
import { askInside } from './compose.ts'
import { grafanaUrl, ingestUrl, localGrafanaUrl, readSettingsAfterUp, type Settings } from './settings.ts'

type Client = (path: string, body?: object) => Promise<string>

const DELIVERY_SECONDS = 60

function post(url: string, authorization: string, body?: object): Promise<Response> {
  return fetch(url, {
    headers: { authorization, 'content-type': 'application/json' },
    signal: AbortSignal.timeout(120_000),
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  }).catch((error: Error) => {
    throw new Error(`${url}: ${messageOf(error.cause ?? error)}`)
  })
}

function grafanaOf(settings: Settings): Client {
  return async (path, body) => {
    const login = Buffer.from(`admin:${settings.GRAFANA_PASSWORD}`).toString('base64')
    const response = await post(localGrafanaUrl(settings) + path, `Basic ${login}`, body)
    const text = await response.text()
    if (response.status === 401) throw new Error("GRAFANA_PASSWORD in deploy/.env is not the admin's password.")
    if (!response.ok) throw new Error(`Grafana answered ${response.status}: ${text.slice(0, 300)}`)
    return text
  }
}

function alertmanagerOf(deploy: string, settings: Settings): Client {
  return async (path, body) => {
    const data = body ? ['--header', 'Content-Type: application/json', '--post-data', JSON.stringify(body)] : []
    return askInside(deploy, settings, 'alertmanager', ...data, `http://127.0.0.1:9093${path}`)
  }
}

async function ingest(settings: Settings, body: object, token = settings.INGEST_TOKEN, expected = 200): Promise<void> {
  const { status } = await post(`${ingestUrl(settings).replace(/\/+$/, '')}/v1/metrics`, `Bearer ${token}`, body)
  if (status !== expected) throw new Error(`The collector answered ${status}, not ${expected}.`)
}

type Results = Record<string, { error?: string; frames?: Array<{ data?: { values?: number[][] } }> }>

async function query(grafana: Client, queries: object[]): Promise<Results> {
  const { results }: { results: Results } = JSON.parse(
    await grafana('/api/ds/query', { from: 'now-24h', to: 'now', queries }),
  )
  for (const { error } of Object.values(results)) if (error) throw new Error(error)
  return results
}

/** The store is asked through Grafana, which has its login and a way to it. */
function storePorts(settings: Settings, grafana: Client): StorePorts {
  return {
    send: (request) => ingest(settings, request),
    async query(expr) {
      const { A } = await query(grafana, [{ refId: 'A', datasource: { uid: 'turnmeter' }, expr, instant: true }])
      // A frame's fields are the time and the value.
      return A?.frames?.[0]?.data?.values?.[1]?.[0] ?? 0
    },
  }
}

/** It runs the copy that Grafana holds, which also shows that it was provisioned. */
async function checkDashboard(grafana: Client, uid: string): Promise<void> {
  const { dashboard }: { dashboard: Dashboard } = JSON.parse(await grafana(`/api/dashboards/uid/${uid}`))
  const failures: string[] = []
  for (const { panel, queries } of panelQueries(dashboard)) {
    const sized = queries.map((query) => ({ ...query, intervalMs: 1_800_000, maxDataPoints: 60 }))
    await query(grafana, sized).catch((error) => failures.push(`${panel.title}: ${messageOf(error)}`))
  }
  if (failures.length > 0) throw new Error(failures.join('; '))
}

/** Requests to receivers that succeeded. */
async function deliveries(alertmanager: Client): Promise<number> {
  const metrics = await alertmanager('/metrics')
  const sum = (name: string): number =>
    [...metrics.matchAll(new RegExp(`^alertmanager_${name}_total\\{.*\\} (.+)`, 'gm'))].reduce(
      (total, [, value]) => total + Number(value),
      0,
    )
  return sum('notification_requests') - sum('notification_requests_failed')
}

async function checkAlert(alertmanager: Client, audience: string, link: string): Promise<void> {
  const before = await deliveries(alertmanager)
  // A group of its own each time, or a second run would wait for the first one's group.
  const id = `test-${randomUUID().slice(0, 8)}`
  const alert = {
    labels: { alertname: 'TurnmeterTest', audience, team: id, user: id },
    annotations: {
      summary: 'A test alert from turnmeter',
      description: 'Nothing is wrong.',
      runbook_url: link,
      dashboard_url: link,
    },
  }
  await alertmanager('/api/v2/alerts', [alert])
  for (let second = 0; second < DELIVERY_SECONDS; second++) {
    if ((await deliveries(alertmanager)) > before) return
    await sleep(1000)
  }
  throw new Error('The receiver did not take it. For the cause, run "docker compose logs alertmanager" in deploy/.')
}

export async function smoke(deploy: string): Promise<void> {
  const settings = readSettingsAfterUp(deploy)
  const grafana = grafanaOf(settings)
  const check = (name: string, work: Promise<void>): Promise<void> =>
    work.then(
      () => console.log(`ok      ${name}`),
      (error) => {
        console.log(`FAILED  ${name}: ${printable(messageOf(error))}`)
        process.exitCode = 1
      },
    )

  await check(
    'ingest takes its token and no other',
    ingest(settings, {}).then(() => ingest(settings, {}, 'wrong', 401)),
  )
  if (settings.STORE === 'otlp') console.log('skipped the store, since STORE=otlp answers no PromQL')
  else for (const [name, work] of storeChecks(storePorts(settings, grafana))) await check(name, work)
  const folder = join(deploy, 'grafana/generated')
  for (const file of readdirSync(folder)) {
    const { uid, title } = JSON.parse(readFileSync(join(folder, file), 'utf8'))
    await check(`every panel of ${title}`, checkDashboard(grafana, uid))
  }
  const alertmanager = alertmanagerOf(deploy, settings)
  const link = grafanaUrl(settings)
  for (const [audience, name] of [
    ['team', 'ALERTS_URL'],
    ['person', 'PERSONAL_ALERTS_URL'],
  ] as const) {
    if (settings[name]) await check(`a test alert reached ${name}`, checkAlert(alertmanager, audience, link))
    else console.log(`skipped ${name} is not set`)
  }
}
