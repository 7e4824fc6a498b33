import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { compose } from './compose.ts'
import { localFiles } from './local-files.ts'
import { checkReleasedQueue } from './released-queue.ts'
import { grafanaUrl, ingestUrl, newSecret, readSettings, type Settings, saveSettings } from './settings.ts'
import { renameNotices } from './thresholds.ts'

const SECRETS = ['INGEST_TOKEN', 'GRAFANA_PASSWORD', 'GRAFANA_SECRET_KEY'] as const

/** The shipped managed settings, with this stack's endpoint and token. */
function managedSettings(deploy: string, settings: Settings): string {
  const shipped = readFileSync(join(deploy, 'managed-settings.json'), 'utf8')
  const managed = JSON.parse(shipped.replaceAll('turnmeter.example.com', new URL(ingestUrl(settings)).hostname))
  Object.assign(managed.pluginConfigs['turnmeter@turnmeter'].options, {
    endpoint: ingestUrl(settings),
    headers: `Authorization=Bearer ${settings.INGEST_TOKEN}`,
  })
  return `${JSON.stringify(managed, null, 2)}\n`
}

/** The top folder keeps this machine's other users out. What is inside must be readable by the containers' users. */
function writeLocal(folder: string, files: Record<string, string>): void {
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { mode: 0o700 })
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
  }
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    chmodSync(join(folder, name), statSync(join(folder, name)).isFile() ? 0o644 : 0o755)
  }
}

/** Makes any secret that is missing, and writes deploy/local. */
export function prepare(deploy: string): Settings {
  const given = readSettings(deploy)
  checkReleasedQueue(deploy)
  saveSettings(deploy, Object.fromEntries(SECRETS.filter((name) => !given[name]).map((name) => [name, newSecret()])))
  const settings = readSettings(deploy)
  writeLocal(join(deploy, 'local'), {
    ...localFiles(deploy, settings),
    'managed-settings.json': managedSettings(deploy, settings),
  })
  return settings
}

export function start(deploy: string, settings: Settings): void {
  // Compose sees a changed variable, but not a changed file.
  compose(deploy, settings, ['up', '--detach', '--wait', '--force-recreate'])
}

export function up(deploy: string): void {
  const settings = prepare(deploy)
  start(deploy, settings)
  console.log(`
Grafana   ${grafanaUrl(settings)}  (user admin, password GRAFANA_PASSWORD in deploy/.env)
Ingest    ${ingestUrl(settings)}  (token INGEST_TOKEN in deploy/.env)
Rollout   deploy/local/managed-settings.json holds that endpoint and token. Put your own
          emailDomains and repositoryOwners in a copy of it: see docs/rollout.md
Check it  node dist/stack/stack.js smoke`)
  if (settings.TEAM_ONLY === 'true') console.log('Team-only mode is on. What was stored before it keeps its names.')
  for (const notice of renameNotices(deploy)) console.log(notice)
  for (const name of ['ALERTS_URL', 'PERSONAL_ALERTS_URL'] as const) {
    if (!settings[name]) console.log(`${name} is not set in deploy/.env, so its alerts show only in Grafana.`)
  }
  if (ingestUrl(settings).startsWith('http:') && !(settings.INGEST_ADDRESS ?? '127.').startsWith('127.')) {
    console.log('Ingest is open to the network without TLS. Set INGEST_CERT and INGEST_KEY in deploy/.env.')
  }
}

export function rotate(deploy: string, isFinishing: boolean): void {
  const { INGEST_TOKEN = '', INGEST_TOKEN_PREVIOUS } = readSettings(deploy)
  if (INGEST_TOKEN_PREVIOUS && !isFinishing) {
    throw new Error('Two tokens are valid already. Once every machine has the newer one, run "rotate --finish".')
  }
  saveSettings(
    deploy,
    isFinishing ? { INGEST_TOKEN_PREVIOUS: '' } : { INGEST_TOKEN: newSecret(), INGEST_TOKEN_PREVIOUS: INGEST_TOKEN },
  )
  up(deploy)
}
