// The stack command, without Docker: Compose itself reads the file, and what would run in a container runs here.

import assert from 'node:assert/strict'
import { execFile, spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, test } from 'node:test'
import { promisify } from 'node:util'
import { DAY_MS } from '../../../src/core/time.ts'
import { point, send, sender } from '../../harness/batches.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { composeServices, DEPLOY } from '../../harness/compose.ts'
import { eventually } from '../../harness/eventually.ts'
import { DASHBOARDS } from '../../harness/grafana.ts'
import { startGrafanaStandIn } from '../../harness/grafana-stand-in.ts'
import { freePort } from '../../harness/ports.ts'
import { earlierRelease } from '../../harness/rollout.ts'
import { serve } from '../../harness/serve.ts'
import { startStack } from '../../harness/stack.ts'
import { stackClone } from '../../harness/stack-command.ts'
import { startVictoria } from '../../harness/victoria.ts'

const DOCKER = `#!/bin/bash
echo "$2" >> "$RECORD/calls"
case "$2" in
  up) docker-compose config --format json > "$RECORD/config.json" ;;
  run) script="\${@: -1}"; sh -c "\${script/\\/prometheus/\${VOLUME:?}}" ;;
  exec) shift 5; busybox wget "\${@/127.0.0.1:????/\${INSIDE:?}}" ;;
esac
`

function admin(t, env = {}) {
  const record = writeFiles(scratchFolder(t), { docker: DOCKER })
  chmodSync(join(record, 'docker'), 0o755)
  const clone = stackClone(t, { PATH: record + delimiter + process.env.PATH, RECORD: record, ...env })
  const read = (name) => readFileSync(join(record, name), 'utf8')
  return {
    ...clone,
    calls: () => read('calls').trim().split('\n'),
    services: () => JSON.parse(read('config.json')).services,
  }
}

const tokens = (at, value) => [{ resource: sender(), at, points: [point('input', value)] }]

test('up makes the secrets once, and Compose accepts the file', async (t) => {
  const { deploy, succeed, settings, services } = admin(t, { INGEST_ADDRESS: '0.0.0.0' })
  const bare = spawnSync('docker-compose', ['config'], { cwd: deploy, encoding: 'utf8' })
  assert.ifError(bare.error)
  assert.match(bare.stderr, /run node dist\/stack\/stack.js up/)

  const output = await succeed('up')
  const first = settings()
  await succeed('up')
  assert.deepEqual(settings(), first)
  assert.match(output, /Grafana +http:\/\/127.0.0.1:3000/)
  assert.equal(new Set([first.INGEST_TOKEN, first.GRAFANA_PASSWORD, first.GRAFANA_SECRET_KEY, '']).size, 4)
  assert.ok(!output.includes('tm_'))
  assert.deepEqual(
    ['.env', 'local'].map((name) => statSync(join(deploy, name)).mode & 0o777),
    [0o600, 0o700],
  )
  const managed = readFileSync(join(deploy, 'local/managed-settings.json'), 'utf8')
  assert.ok(managed.includes(`Bearer ${first.INGEST_TOKEN}"`) && !managed.includes('turnmeter.example.com'))

  const published = Object.values(services()).flatMap(({ ports = [] }) =>
    ports.map((port) => `${port.host_ip}:${port.published}`),
  )
  assert.deepEqual(published.sort(), ['127.0.0.1:3000', '127.0.0.1:4318'])
  for (const [name, service] of Object.entries(services())) {
    assert.match(service.image, /:v?\d+\.\d+\.\d+/)
    for (const { type, source } of service.volumes) assert.ok(type === 'volume' || existsSync(source), source)
    if (name !== 'collector-setup') assert.ok(service.healthcheck && service.restart, name)
    // The other tests start the programs from this reading of the file.
    const { command = null, environment } = composeServices(first)[name]
    assert.deepEqual([service.command, service.environment], [command, environment])
  }
})

test('in a clone made under umask 027, every mount can be read by any user and is labelled for SELinux', async (t) => {
  const { root, deploy, succeed, services } = admin(t)
  spawnSync('chmod', ['-R', 'o-rwx', root])
  const umask = process.umask(0o027)
  await succeed('up').finally(() => process.umask(umask))
  const binds = Object.values(services()).flatMap(({ volumes }) => volumes.filter(({ type }) => type === 'bind'))
  assert.ok(binds.length >= 7 && binds.every(({ bind }) => bind.selinux === 'z'))
  const closed = (paths) =>
    String(spawnSync('find', [...paths, '!', '-perm', '-o=r', '-o', '-type', 'd', '!', '-perm', '-o=x']).stdout)
  assert.equal(closed(binds.map(({ source }) => source)), '')
  assert.notEqual(closed([join(deploy, 'collector')]), '', "the admin's own copies stay closed")
})

test("an admin's thresholds reach Prometheus from a file that git ignores, and a bad one stops nothing", async (t) => {
  const stack = await startStack(t, {
    files: { 'thresholds.yaml': 'team_usd_month:\n  platform: 12,000\n' },
    edit: { 'prometheus/prometheus.yaml': (config) => (config.global.evaluation_interval = '500ms') },
  })
  await eventually(async () =>
    assert.equal((await stack.query('turnmeter:threshold:team_usd_month{team="platform"}'))[0].value, 12_000),
  )
  assert.equal(spawnSync('git', ['check-ignore', 'thresholds.yaml'], { cwd: DEPLOY }).status, 0)
  const { deploy, run, calls } = admin(t)
  writeFiles(deploy, { 'thresholds.yaml': 'organization_usd_30d: 5' })
  assert.match(
    (await run('up')).stdout,
    /organization_usd_30d in deploy\/thresholds.yaml now holds for each calendar month/,
  )
  writeFiles(deploy, { 'thresholds.yaml': 'user_usd: 5' })
  assert.match((await run('up')).stderr, /In deploy\/thresholds.yaml, user_usd is no threshold/)
  assert.deepEqual([calls(), existsSync(join(deploy, 'local/prometheus/thresholds.yaml'))], [['up'], true])
})

test("with Docker's proxy set, health checks and the collector go past it, and alerts go through it", async (t) => {
  const asked = []
  const proxy = await serve((request, response) => asked.push(request.url) && response.end())
  t.after(proxy.close)
  const env = { http_proxy: proxy.url, HTTP_PROXY: proxy.url }
  const stack = await startStack(t, {
    alertmanager: true,
    settings: { ALERTS_URL: 'http://hooks.example.com/team' },
    edit: { 'local/alertmanager/alertmanager.yaml': (config) => (config.route.group_wait = '100ms') },
    env: { alertmanager: env },
  })
  const wget = (args) => promisify(execFile)('busybox', ['wget', ...args], { env: { ...env, PATH: process.env.PATH } })
  const services = composeServices({ INGEST_TOKEN: 't', GRAFANA_PASSWORD: 'p', GRAFANA_SECRET_KEY: 'k' })
  for (const { healthcheck } of Object.values(services)) {
    if (healthcheck) await wget([...healthcheck.test.slice(2, -1), `${stack.prometheus.url}/-/ready`])
  }
  assert.deepEqual(asked, [])
  await wget(['-qO-', `${stack.prometheus.url}/-/ready`])
  assert.equal(asked.splice(0).length, 1, 'without the flag, it uses the proxy')
  const { STORE_URL, NO_PROXY } = services.collector.environment
  assert.equal(new URL(STORE_URL).hostname, NO_PROXY)

  const body = JSON.stringify([{ labels: { alertname: 'Test' } }])
  await fetch(`${stack.alertmanager.url}/api/v2/alerts`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  })
  await eventually(() => assert.deepEqual(asked, ['http://hooks.example.com/team']))
})

test("up refuses to upgrade while release 0.1.0's collector holds data for the store", async (t) => {
  const stack = await startStack(t, { deploy: join(earlierRelease(t), 'deploy') })
  const { deploy, run } = admin(t, { INSIDE: `127.0.0.1:${stack.ports[8888]}` })
  writeFiles(deploy, { 'local/collector/ingest.yaml': '{}' })
  await stack.prometheus.kill()
  await send(stack, tokens(Date.now(), 7))
  assert.match((await run('up')).stderr, /still holds \d+ bytes/)
  await stack.prometheus.start()
  await eventually(async () => assert.equal((await run('up')).code, 0))
  assert.equal(await stack.total('input'), 7)
})

test('a rotation keeps the old token valid until it is finished', async (t) => {
  const { run, succeed, settings } = admin(t)
  await succeed('up')
  const old = settings().INGEST_TOKEN
  async function statuses() {
    const stack = await startStack(t, { settings: settings() })
    return [await send({ ...stack, token: old }, []), await send(stack, [])]
  }
  await succeed('rotate')
  assert.notEqual(settings().INGEST_TOKEN, old)
  assert.deepEqual(await statuses(), [200, 200])
  assert.match((await run('rotate')).stderr, /Two tokens are valid already/)
  await succeed('rotate', '--finish')
  assert.deepEqual(await statuses(), [401, 200])
})

test('a backup restores every total on another server, and a bad archive costs nothing', async (t) => {
  const [from, to] = [await startStack(t), await startStack(t)]
  const [source, target] = [from, to].map((stack) => admin(t, { VOLUME: join(stack.project, 'volumes/prometheus') }))
  await send(from, tokens(Date.now(), 1))
  await send(from, tokens(Date.now() - 9 * DAY_MS, 20))
  await send(to, tokens(Date.now(), 300))
  await eventually(async () => assert.deepEqual([await from.total('input'), await to.total('input')], [21, 300]))
  await Promise.all([from.prometheus.kill('SIGTERM'), to.prometheus.kill('SIGTERM')])

  const [archive, cut] = ['backup.tar', 'cut.tar'].map((name) => join(source.root, name))
  await source.succeed('backup', archive)
  assert.deepEqual(source.calls(), ['stop', 'run', 'start'])
  assert.match((await source.run('backup', archive)).stderr, /already exists/)

  // Cut between two entries, where tar itself sees nothing wrong.
  const bytes = readFileSync(archive)
  writeFileSync(cut, bytes.subarray(0, bytes.indexOf('wal/0')))
  assert.match((await target.run('restore', cut, '--replace')).stderr, /could not be unpacked/)
  assert.match((await target.run('restore', archive)).stderr, /--replace/)
  await to.prometheus.start()
  assert.equal(await to.total('input'), 300)

  await to.prometheus.kill('SIGTERM')
  await target.succeed('restore', archive, '--replace')
  await to.prometheus.start()
  assert.equal(await to.total('input'), 21)
})

describe('smoke names what is wrong with a store', { concurrency: true }, () => {
  async function failures(t, options) {
    const stack = await startStack(t, options)
    const { run, configure } = admin(t)
    configure((await startGrafanaStandIn(t, stack)).settings)
    const { stdout } = await run('smoke')
    return stdout.match(/^FAILED +the store.*/gm)?.join('\n') ?? ''
  }
  const onVictoria = async (t, dedup) =>
    failures(t, await startVictoria(t, (flags) => [...flags.filter((flag) => !flag.includes('dedup')), ...dedup]))

  test('a window of 2 hours', async (t) => {
    const edit = { 'prometheus/prometheus.yaml': (config) => (config.storage.tsdb.out_of_order_time_window = '2h') }
    assert.match(await failures(t, { edit }), /^.*21 days late: The test points add up to 1, not 2\..*30 days\.$/)
  })
  test('no deduplication', async (t) => {
    assert.match(await onVictoria(t, []), /^.*one of two equal points: The test points add up to 4, not 2\..*$/)
  })
  test('deduplication by the second', async (t) => {
    assert.match(await onVictoria(t, ['-dedup.minScrapeInterval=1s']), /^.*a millisecond apart: .* 1, not 3\..*$/)
  })
  test('and nothing with one that is set up as the docs say', async (t) => {
    assert.equal(await failures(t, await startVictoria(t)), '')
  })
})

test('smoke asks for every panel, sends a test alert to each receiver, and fails when a part is down', async (t) => {
  const paths = []
  const hooks = await serve((request, response) => paths.push(request.url) && response.end())
  const receivers = { ALERTS_URL: `${hooks.url}/team`, PERSONAL_ALERTS_URL: `${hooks.url}/person` }
  const edit = { 'local/alertmanager/alertmanager.yaml': (config) => (config.route.group_wait = '100ms') }
  const stack = await startStack(t, { alertmanager: true, settings: receivers, edit })
  t.after(hooks.close)
  const { asked, settings } = await startGrafanaStandIn(t, stack)
  // As in a container that Docker has given a proxy, which here is a closed port.
  const env = { INSIDE: new URL(stack.alertmanager.url).host, http_proxy: `http://127.0.0.1:${await freePort()}` }
  const { configure, run, succeed } = admin(t, env)

  configure({ ...settings, ...receivers })
  assert.match(await succeed('smoke'), /^(ok .*\n){13}$/)
  assert.deepEqual(paths, ['/team', '/person'])
  assert.equal(asked.length, DASHBOARDS.flatMap(({ panels }) => panels.flatMap(({ targets = [] }) => targets)).length)
  assert.deepEqual([...new Set(asked)].sort(), ['turnmeter', 'turnmeter-pipeline'])

  configure(settings)
  await Promise.all([stack.prometheus.kill(), stack.collector.kill()])
  const { code, stdout } = await run('smoke')
  assert.equal(code, 1)
  assert.match(stdout, /FAILED +ingest.*ECONNREFUSED/)
  assert.match(stdout, /FAILED +every panel of Spend: Cost:/)
})
