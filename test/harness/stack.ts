// The team stack as native programs on loopback, from deploy/compose.yaml's own flags and files.
import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { METRICS } from '../../src/core/catalogue.ts'
import { localFiles } from '../../src/stack/cli/local-files.ts'
import { drillDownName, promName } from '../../src/stack/store.ts'
import { makeCertificates } from './certificates.ts'
import { scratchFolder, writeFiles } from './claude.ts'
import { composeServices, DEPLOY, isAdmins, layOut } from './compose.ts'
import { native } from './native.ts'
import { freePorts } from './ports.ts'
import { program } from './programs.ts'

/** Asks a Prometheus API. `time`, `start` and `end` are in seconds. */
export async function promApi(url, path, parameters) {
  const response = await fetch(`${url}/api/v1/${path}`, { method: 'POST', body: new URLSearchParams(parameters) })
  const answer = await response.json()
  assert.equal(answer.status, 'success', `${answer.error}\n${parameters.query}`)
  return answer.data
}

/**
 * Starts the collector, the forwarder and Prometheus. Of the options:
 *
 *   tls           serve ingest over TLS, from the private authority in `caFile`
 *   alertmanager  start it too
 *   settings      what an admin would put in deploy/.env
 *   ports         { port in the containers: port here }, for those that must not be any free one
 *   deploy        another release's deploy/ to run from
 *   volumes       the `project` of a stack that has stopped, whose data to go on with
 *   edit          { 'path in deploy/': (parsed YAML) => void }, to change a file first
 *   files         { 'path in deploy/': text }, an admin's own
 *   wrap          given the project's folder, answers a command to start each program under
 *   env           { service: variables }, as Docker would add them
 *   flags         { service: (flags) => flags }, to change a command line
 *   queryUrl      where `query` and `total` ask, when `settings` name another store
 */
export async function startStack(t, options = {}) {
  const servers = {}
  // Registered first, so that the programs are gone before their folder is removed.
  t.after(() => Promise.all(Object.values(servers).map((server) => server.kill())))
  const project = scratchFolder(t)
  if (options.volumes) cpSync(join(options.volumes, 'volumes'), join(project, 'volumes'), { recursive: true })
  cpSync(options.deploy ?? DEPLOY, project, {
    recursive: true,
    filter: (path) => !isAdmins(path),
  })
  const { caFile, cert, key } = options.tls ? makeCertificates(project) : {}
  const settings = {
    INGEST_TOKEN: `tm_${randomBytes(16).toString('hex')}`,
    GRAFANA_PASSWORD: 'unused',
    GRAFANA_SECRET_KEY: 'unused',
    INGEST_CERT: cert,
    INGEST_KEY: key,
    ...options.settings,
  }
  const applyEdits = (areLocal) => {
    for (const [name, edit] of Object.entries(options.edit ?? {})) {
      if (name.startsWith('local/') !== areLocal) continue
      const content = parse(readFileSync(join(project, name), 'utf8'))
      edit(content)
      writeFiles(project, { [name]: stringify(content) })
    }
  }
  writeFiles(project, options.files ?? {})
  applyEdits(false)
  writeFiles(join(project, 'local'), localFiles(options.deploy ? DEPLOY : project, settings))
  applyEdits(true)

  const binaries = { collector: await program('otelcol'), prometheus: await program('prometheus') }
  if (options.alertmanager) binaries.alertmanager = await program('alertmanager')
  const ports = { ...(await freePorts([4318, 8888, 13133, 4319, 9090, 9093])), ...options.ports }
  const services = composeServices(settings, project)
  const wrap = (await options.wrap?.(project)) ?? []
  // Its command begins with "node".
  if (services.forwarder) binaries.forwarder = undefined
  for (const [name, binary] of Object.entries(binaries)) {
    const { args, env, readyUrl } = layOut(services[name], project, ports)
    const flags = options.flags?.[name]?.(args) ?? args
    const [file, ...rest] = [...wrap, ...(binary ? [binary, ...flags] : [process.execPath, ...flags.slice(1)])]
    servers[name] = native(file, rest, { ...env, ...options.env?.[name] }, readyUrl)
  }
  await Promise.all(Object.values(servers).map((server) => server.start()))

  const queryUrl = options.queryUrl ?? servers.prometheus.url

  /** An instant query, now or at `atMs`: `[{ labels, value }]`. */
  async function query(promql, atMs = Date.now()) {
    const { result } = await promApi(queryUrl, 'query', { query: promql, time: atMs / 1000 })
    return result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }))
  }

  /**
   * A metric of the catalogue over all time; for a histogram, its count. With `by`, an object keyed by those
   * attributes' values, joined with a space. `drillDown` reads subagents from the family that keeps `agent.id`,
   * and the main loop, as `main`, from the team's.
   */
  async function total(metricKey, { by, drillDown } = {}) {
    const over = (name, matchers = '') => `sum_over_time(${promName(name)}{${matchers}}[401d])`
    const { name, kind } = METRICS[metricKey]
    const main = `label_replace(${over(name, 'agent_type="main"')}, "agent_id", "main", "", "")`
    const points = drillDown ? `${over(drillDownName(metricKey))} or ${main}` : over(name)
    const labels = (by ?? []).map((attribute) =>
      attribute === 'service.instance.id' ? 'instance' : promName(attribute),
    )
    const sum = `sum by (${labels}) (${points})`
    const rows = await query(kind === 'histogram' ? `histogram_count(${sum})` : sum, Date.now() + 3_600_000)
    if (!by) return rows[0]?.value ?? 0
    return Object.fromEntries(rows.map((row) => [labels.map((label) => row.labels[label] ?? '').join(' '), row.value]))
  }

  const endpoint = `${settings.INGEST_CERT ? 'https' : 'http'}://127.0.0.1:${ports[4318]}`
  const token = settings.INGEST_TOKEN
  /** The mod's options for sending here. */
  const destination = { endpoint, headers: `Authorization=Bearer ${token}` }
  return { ...servers, endpoint, token, destination, caFile, project, ports, queryUrl, query, total }
}
