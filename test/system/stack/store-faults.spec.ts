// Faults between the collector and the store. What the mod was told is safe arrives once each is lifted.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { DAY_MS } from '../../../src/core/time.ts'
import { exportRequest, point, post, send, sender } from '../../harness/batches.ts'
import { eventually } from '../../harness/eventually.ts'
import { spooled } from '../../harness/exporting.ts'
import { freePorts } from '../../harness/ports.ts'
import { startRelay } from '../../harness/relay.ts'
import { serve } from '../../harness/serve.ts'
import { startStack } from '../../harness/stack.ts'
import { team } from '../../harness/team.ts'

const tokens = (user, at, value) => ({ resource: sender({ user }), at, points: [point('input', value)] })
const holds = (stack, expected) =>
  eventually(async () => assert.deepEqual(await stack.total('input', { by: ['user'] }), expected))
const shelf = (stack, name) => readdirSync(join(stack.project, 'volumes/forwarder/shelves-v1', name))

/** Options for a stack whose alerts go to `received`, and come quickly. */
async function alerting(t, settings = {}) {
  const received = []
  const hook = await serve((_, response, body) => received.push(...JSON.parse(body).alerts) && response.end())
  t.after(hook.close)
  const edit = {
    'local/alertmanager/alertmanager.yaml': (config) => (config.route.group_wait = '100ms'),
    'local/prometheus/prometheus.yaml': ({ global }) =>
      Object.assign(global, { scrape_interval: '1s', evaluation_interval: '1s' }),
  }
  const fires = (name) =>
    eventually(() => {
      const alert = received.find(({ labels }) => labels.alertname === name)
      assert.ok(alert, `${name} has not fired`)
      return alert.annotations
    }, 120_000)
  return { options: { alertmanager: true, edit, settings: { ALERTS_URL: hook.url, ...settings } }, fires }
}

/** Puts one of the stack's volumes, or all of them, on a small disk. Answers a way to fill it and to free it. */
function smallDisk(t, volume = '') {
  let ballast
  return {
    async wrap(project) {
      const volumes = join(project, 'volumes', volume)
      const mount = 'mount -t tmpfs -o size=16m tmpfs "$0" && cd "$0" && mkdir forwarder prometheus alertmanager'
      mkdirSync(volumes, { recursive: true })
      const holder = spawn('unshare', ['--mount', 'sh', '-c', `${mount} && echo && exec sleep 900`, volumes])
      t.after(() => holder.kill())
      await once(holder.stdout, 'data')
      ballast = `/proc/${holder.pid}/root${volumes}/ballast`
      return ['nsenter', '--mount', '--target', String(holder.pid)]
    },
    fill: () => assert.throws(() => writeFileSync(ballast, Buffer.alloc(16 * 2 ** 20)), /ENOSPC/),
    free: () => rmSync(ballast),
  }
}

async function workOnFullDisk(t, volume) {
  const disk = smallDisk(t, volume)
  const { options, fires } = await alerting(t)
  const { stack, dev, isExact } = await team(t, { stack: { ...options, wrap: disk.wrap } })
  await dev.ask('before')
  await isExact()
  disk.fill()
  for (let run = 0; run < 12; run++) await dev.ask('while it is full')
  return { stack, dev, isExact, disk, fires }
}

describe('between the collector and the store', { concurrency: true }, () => {
  test('the store answers 401 for a while, and gets STORE_AUTHORIZATION', async (t) => {
    const ports = await freePorts([9090])
    const gate = await startRelay(t, `http://127.0.0.1:${ports[9090]}`)
    const login = { STORE_URL: `${gate.url}/api/v1/otlp`, STORE_AUTHORIZATION: 'Basic a2V5' }
    const { options, fires } = await alerting(t, login)
    const { dev, isExact } = await team(t, { stack: { ...options, ports } })
    gate.fault = 401
    await dev.ask('one')
    await dev.ask('two')
    assert.deepEqual(spooled(dev), [])
    const { summary, runbook_url } = await fires('StoreFailing')
    assert.equal(summary, 'The store takes no data: it answers 401')
    assert.match(runbook_url, /^http:\/\/localhost:3000\/d\/turnmeter-runbooks\?viewPanel=\d+$/)
    gate.fault = (response, { headers }) => headers.authorization !== 'Basic a2V5' && response.writeHead(401).end()
    await isExact()
  })

  test("the server's disk is full", async (t) => {
    const { stack, dev, isExact, disk, fires } = await workOnFullDisk(t)
    const session = dev.converse()
    await session.say('and a session that keeps trying')
    assert.match((await fires('StoreFailing')).summary, /forwarder fails \(ENOSPC\)/)
    disk.free()
    await dev.converse().say('after')
    await isExact()
    await stack.prometheus.kill()
    await stack.prometheus.start()
    await isExact()
  })

  test("only the store's disk is full, and the store then drops what came after from its log", async (t) => {
    const { stack, dev, isExact, disk, fires } = await workOnFullDisk(t, 'prometheus')
    assert.deepEqual(spooled(dev), [])
    assert.match((await fires('StoreFailing')).summary, /answers 200 and stores nothing/)
    disk.free()
    await isExact()
    await Promise.all([stack.prometheus.kill(), stack.forwarder.kill()])
    await Promise.all([stack.prometheus.start(), stack.forwarder.start()])
    await isExact()
    assert.match(stack.forwarder.log, /The store has lost what it took/)
  })

  test('a store with a window of 2 hours gets a late point and a fresh one in one post', async (t) => {
    const { options, fires } = await alerting(t)
    options.edit['prometheus/prometheus.yaml'] = (config) => (config.storage.tsdb.out_of_order_time_window = '2h')
    const stack = await startStack(t, options)
    assert.equal(await send(stack, [tokens('late', Date.now() - DAY_MS, 1), tokens('fresh', Date.now(), 2)]), 200)
    await holds(stack, { fresh: 2 })
    // The late point, and its copy in the roll-up.
    assert.equal((await fires('DataRefused')).summary, 'The store refused 2 points in 15 minutes')
    assert.match(stack.forwarder.log, /Set aside 2 points, the first of late .*too old sample/)

    await Promise.all([stack.forwarder.kill(), stack.prometheus.kill()])
    const config = join(stack.project, 'mounts/local/prometheus/prometheus.yaml')
    writeFileSync(config, readFileSync(config, 'utf8').replace('window: 2h', 'window: 30d'))
    await Promise.all([stack.forwarder.start(), stack.prometheus.start()])
    await holds(stack, { late: 1, fresh: 2 })
    await eventually(() => assert.deepEqual(shelf(stack, 'refused'), []))
  })

  test('a point that Prometheus answers with 500, or that clashes, costs no other and blocks no queue', async (t) => {
    const stack = await startStack(t)
    const now = Date.now()
    await send(stack, [tokens('a', now, 1)])
    await holds(stack, { a: 1 })
    for (let index = 0; index < 8; index++) {
      const request = exportRequest([tokens('bad', now, 1), tokens('a', now, 2), tokens('b', now + index, 1)])
      request.resourceMetrics[0].scopeMetrics[0].metrics[0].sum.aggregationTemporality = 0
      await post(stack, request)
    }
    await holds(stack, { a: 1, b: 8 })
    await eventually(() => assert.match(stack.forwarder.log, /the store says "500 /))
  })

  test("a firewall that answers 403 to one sender's name holds up nobody else", async (t) => {
    const ports = await freePorts([9090])
    const firewall = await startRelay(t, `http://127.0.0.1:${ports[9090]}`)
    firewall.fault = (response, { body }) =>
      body.length > 0 && gunzipSync(body).includes('../') && response.writeHead(403).end()
    const stack = await startStack(t, { ports, settings: { STORE_URL: `${firewall.url}/api/v1/otlp` } })
    for (const user of ['../odd', 'next']) await send(stack, [tokens(user, Date.now(), 1)])
    await holds(stack, { next: 1 })
    firewall.fault = undefined
    await holds(stack, { '../odd': 1, next: 1 })
  })

  test('an empty Prometheus that is sent days of old points at once has nothing to compact', async (t) => {
    const edit = {
      'prometheus/prometheus.yaml': (config) => Object.assign(config, { scrape_configs: [], rule_files: [] }),
    }
    const stack = await startStack(t, { edit })
    const start = Date.now() - 5 * DAY_MS
    for (let day = 0; day < 5; day++) {
      await send(
        stack,
        Array.from({ length: 1440 }, (_, minute) => tokens('a', start + day * DAY_MS + minute * 60_000, 1)),
      )
    }
    await holds(stack, { a: 7200 })
    await sleep(1000)
    const own = await (await fetch(`${stack.prometheus.url}/metrics`)).text()
    assert.match(own, /^prometheus_tsdb_compactions_triggered_total 0$/m)
  })

  test('one sender makes 100,000 series', async (t) => {
    const { options, fires } = await alerting(t)
    const stack = await startStack(t, options)
    const now = Date.now()
    const flood = (from, at) => {
      const points = Array.from({ length: 10_000 }, (_, index) => point('input', 1, { model: `m${from + index}` }))
      return send(stack, [{ resource: sender({ user: 'flood' }), at, points }])
    }
    await flood(0, now)
    await holds(stack, { flood: 10_000 })
    const [rolledUp] = await stack.query('sum(sum_over_time(turnmeter_rollup_tokens_input[1h]))')
    assert.equal(rolledUp?.value, 10_000, "the limit's last series still have their roll-up")
    for (let from = 10_000; from < 100_000; from += 10_000) assert.equal(await flood(from, now), 200)
    await eventually(() => assert.equal(shelf(stack, 'excess').length, 9))
    await Promise.all([flood(0, now + 1), send(stack, [tokens('colleague', now, 1)])])
    await holds(stack, { flood: 20_000, colleague: 1 })
    await fires('TooManySeries')
    assert.match(stack.forwarder.log, /the first of flood .*series limit/)
  })

  test('the forwarder is killed again and again while a session runs', async (t) => {
    const { stack, dev, isExact } = await team(t)
    const session = dev.converse()
    for (let turn = 0; turn < 4; turn++) {
      await session.say('go')
      await stack.forwarder.kill()
      await session.say('go on')
      await stack.forwarder.start()
    }
    await isExact()
  })
})
