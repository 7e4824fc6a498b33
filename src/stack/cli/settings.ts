/** deploy/.env: an admin's settings and the stack's secrets. Compose reads the same file. */
import { randomBytes } from 'node:crypto'
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { join, resolve } from 'node:path'
import { parse } from 'dotenv'

type Check = (value: string, deploy: string) => string | undefined

const url: Check = (value) =>
  URL.canParse(value) && /^https?:\/\//.test(value) ? undefined : 'must be a URL that begins with http:// or https://'
const address: Check = (value) => (isIP(value) === 4 ? undefined : 'must be an IPv4 address, such as 0.0.0.0')
const port: Check = (value) =>
  /^[1-9]\d*$/.test(value) && Number(value) < 65_536 ? undefined : 'must be a port number'
const file: Check = (value, deploy) =>
  existsSync(resolve(deploy, value)) ? undefined : 'names a file that does not exist'
const token: Check = (value) =>
  /^[a-z][\w-]{19,}$/i.test(value) ? undefined : 'must be a letter and then 19 or more letters, digits, "-" or "_"'
const count: Check = (value) => (/^[1-9]\d*$/.test(value) ? undefined : 'must be a whole number, such as 10000')
const flag: Check = (value) => (value === 'true' || value === 'false' ? undefined : 'must be true or false')
const text: Check = () => undefined

const store: Check = (value, deploy) => {
  const names = readdirSync(join(deploy, 'collector/stores')).map((name) => name.replace('.yaml', ''))
  return names.includes(value) ? undefined : `must be one of ${names.join(', ')}`
}

const CHECKS = {
  INGEST_TOKEN: token,
  INGEST_TOKEN_PREVIOUS: token,
  INGEST_ADDRESS: address,
  INGEST_PORT: port,
  INGEST_CERT: file,
  INGEST_KEY: file,
  INGEST_URL: url,
  GRAFANA_PASSWORD: text,
  GRAFANA_SECRET_KEY: text,
  GRAFANA_ADDRESS: address,
  GRAFANA_PORT: port,
  GRAFANA_URL: url,
  ALERTS_URL: url,
  PERSONAL_ALERTS_URL: url,
  STORE: store,
  STORE_URL: url,
  STORE_AUTHORIZATION: text,
  QUERY_URL: url,
  SERIES_LIMIT: count,
  TEAM_ONLY: flag,
  TEAM_ONLY_REPOSITORIES: text,
}

export type Settings = Partial<Record<keyof typeof CHECKS, string>>

export const SETTING_NAMES = Object.keys(CHECKS)

export function newSecret(): string {
  return `tm_${randomBytes(24).toString('hex')}`
}

function readText(deploy: string): string {
  return readFileSync(join(deploy, existsSync(join(deploy, '.env')) ? '.env' : 'env.example'), 'utf8')
}

export function readSettings(deploy: string): Settings {
  return checkSettings(parse(readText(deploy)), deploy, 'deploy/.env')
}

/** For a command that needs a stack that `up` has made. */
export function readSettingsAfterUp(deploy: string): Settings {
  const settings = readSettings(deploy)
  if (!settings.INGEST_TOKEN) throw new Error('The stack has not been set up: run "up" first.')
  return settings
}

/** `where` names the place that `given` comes from, for a message. */
export function checkSettings(given: Record<string, string | undefined>, deploy: string, where: string): Settings {
  const settings: Settings = {}
  for (const [name, value] of Object.entries(given)) {
    if (!value || name.startsWith('COMPOSE_')) continue
    const key = name as keyof Settings
    const problem = SETTING_NAMES.includes(name)
      ? CHECKS[key](value, deploy)
      : 'is not a setting: see deploy/env.example'
    if (problem) throw new Error(`In ${where}, ${name} ${problem}.`)
    settings[key] = CHECKS[key] === file ? resolve(deploy, value) : value
  }
  // Alerts add a path to it.
  if (settings.GRAFANA_URL) settings.GRAFANA_URL = settings.GRAFANA_URL.replace(/\/+$/, '')
  if (!settings.INGEST_CERT !== !settings.INGEST_KEY)
    throw new Error(`In ${where}, set both INGEST_CERT and INGEST_KEY.`)
  if ((settings.STORE ?? 'prometheus') !== 'prometheus' && !settings.STORE_URL) {
    throw new Error(`In ${where}, STORE=${settings.STORE} needs STORE_URL.`)
  }
  if (settings.TEAM_ONLY === 'true' && settings.STORE === 'otlp') {
    throw new Error(`In ${where}, TEAM_ONLY cannot add up the durations that STORE=otlp passes on. Use STORE=gauges.`)
  }
  if (settings.TEAM_ONLY_REPOSITORIES && settings.TEAM_ONLY !== 'true') {
    throw new Error(`In ${where}, TEAM_ONLY_REPOSITORIES needs TEAM_ONLY=true.`)
  }
  return settings
}

/** Changes those settings in place, and leaves the admin's other lines and comments as they are. */
export function saveSettings(deploy: string, changes: Settings): void {
  let content = readText(deploy)
  for (const [name, value] of Object.entries(changes)) {
    const line = new RegExp(`^[ \\t]*(export +)?${name}[ \\t]*=.*`, 'gm')
    content = line.test(content)
      ? content.replace(line, `${name}=${value}`)
      : `${content.trimEnd()}\n${name}=${value}\n`
  }
  writeFileSync(join(deploy, '.env'), content, { mode: 0o600 })
  // The admin may have made the file first.
  chmodSync(join(deploy, '.env'), 0o600)
}

/** Where this machine reaches a published port. */
function localHost(published = '127.0.0.1'): string {
  return published === '0.0.0.0' ? '127.0.0.1' : published
}

export function localGrafanaUrl(settings: Settings): string {
  return `http://${localHost(settings.GRAFANA_ADDRESS)}:${settings.GRAFANA_PORT ?? 3000}`
}

/** Grafana as people reach it. */
export function grafanaUrl(settings: Settings): string {
  return settings.GRAFANA_URL ?? localGrafanaUrl(settings)
}

export function ingestUrl(settings: Settings): string {
  const scheme = settings.INGEST_CERT ? 'https' : 'http'
  return settings.INGEST_URL ?? `${scheme}://${localHost(settings.INGEST_ADDRESS)}:${settings.INGEST_PORT ?? 4318}`
}
