// The erase command, on the real Prometheus and forwarder.

import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { gunzipSync } from 'node:zlib'
import { DAY_MS, HOUR_MS } from '../../../src/core/time.ts'
import { point, send, sender } from '../../harness/batches.ts'
import { writeFiles } from '../../harness/claude.ts'
import { composeServices } from '../../harness/compose.ts'
import { commandFor } from '../../harness/docker.ts'
import { eventually } from '../../harness/eventually.ts'
import { earlierRelease } from '../../harness/rollout.ts'
import { promApi, startStack } from '../../harness/stack.ts'

const ADDRESS = 'Leaver+x@example.com'
const LOGIN = 'EXAMPLE\\leaver"}|.*'
const SESSION = '0badc0de-1111-4222-8333-444444444444'
const THEIRS = [
  { user: ADDRESS, 'service.instance.id': 'leavers-laptop', repository: 'leaver/dotfiles' },
  { user: LOGIN, 'service.instance.id': 'leavers-desktop' },
  { user: 'unattended', 'service.instance.id': 'leavers-server' },
].map((resource) => sender({ team: 'web', ...resource }))
const NAMES = [ADDRESS.toLowerCase(), LOGIN, 'leavers-server']
const TRACES = /leaver|0badc0de/i

/** The first would match if a name were read as a pattern, and the second shares its user with their server. */
const OTHERS = ['EXAMPLE-stayer', 'unattended'].map((user) => sender({ user, team: 'web' }))

function batch(resource, at, dollars) {
  const isTheirs = THEIRS.includes(resource)
  const loop = { 'agent.id': isTheirs ? 'a0badc0de' : 'a1', 'agent.type': 'Explore' }
  const session = point('sessionCost', dollars, { 'session.id': isTheirs ? SESSION : 'another' })
  return { resource, at, points: [point('cost', dollars, loop), point('requestDuration', 4), session] }
}

const edit = {
  'prometheus/prometheus.yaml': (config) => (config.global.evaluation_interval = '300ms'),
}
/** So that a name can be seen in the log. */
const flags = { prometheus: (given) => [...given, '--no-storage.tsdb.wal-compression'] }

/** Everyone has a point now, late ones of the same series, and one series that has only a late point. */
async function fill(stack, now = Date.now()) {
  const before = await stack.total('cost')
  const senders = [...THEIRS, ...OTHERS]
  for (const [index, ago] of [0, 5000, 5 * HOUR_MS, 20 * DAY_MS].entries()) {
    const batches = senders.map((resource) => batch(resource, now - ago, 40 + index))
    if (ago > DAY_MS) for (const one of batches) one.points[0].attributes.model = 'only-late'
    await send(stack, batches)
  }
  await eventually(async () => assert.equal(await stack.total('cost'), before + 166 * senders.length))
}

/** The paths in the stack's volumes that hold anything of theirs. */
function filesWithTraces({ project }) {
  const folder = join(project, 'volumes')
  return readdirSync(folder, { recursive: true }).filter((name) => {
    if (name.endsWith('.erase-v1/prometheus') || !statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
      return false
    const bytes = readFileSync(join(folder, name))
    return TRACES.test((name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('latin1'))
  })
}

/** Every raw point of senders: `{ theirs, others }`. */
async function stored(stack) {
  const { result } = await promApi(stack.queryUrl, 'query', { query: '{job="turnmeter"}[500d] offset -1h' })
  const texts = result.filter(({ metric }) => metric.__name__ !== 'target_info').map((one) => JSON.stringify(one))
  return { theirs: texts.filter((one) => TRACES.test(one)), others: texts.filter((one) => !TRACES.test(one)).sort() }
}

async function seriesNamesOfTheirs(stack) {
  const all = await promApi(stack.queryUrl, 'series', { 'match[]': '{__name__=~".+"}' })
  return [...new Set(all.filter((labels) => TRACES.test(JSON.stringify(labels))).map(({ __name__ }) => __name__))]
}

async function assertErased(stack, others) {
  assert.deepEqual(await stored(stack), { theirs: [], others })
  assert.deepEqual(await seriesNamesOfTheirs(stack), [])
  assert.doesNotMatch(await (await fetch(`${stack.queryUrl}/api/v1/label/user/values`)).text(), TRACES)
  assert.deepEqual(filesWithTraces(stack), [])
}

async function restart(stack) {
  await stack.prometheus.kill('SIGTERM')
  await stack.prometheus.start()
}

test('delete_series alone leaves late points, and the name on the disk', async (t) => {
  const stack = await startStack(t, {
    flags: { prometheus: (given) => [...flags.prometheus(given), '--web.enable-admin-api'] },
  })
  await fill(stack)
  for (const call of ['delete_series?match[]={user=~"(?i).*leaver.*"}', 'clean_tombstones']) {
    assert.equal((await fetch(`${stack.queryUrl}/api/v1/admin/tsdb/${call}`, { method: 'POST' })).status, 204)
  }
  await restart(stack)
  assert.notDeepEqual((await stored(stack)).theirs, [])
  assert.ok(filesWithTraces(stack).some((name) => name.startsWith('prometheus/')))
})

test('a person is erased', async (t) => {
  const stack = await startStack(t, { edit, flags, settings: { SERIES_LIMIT: '12' } })
  const admin = await commandFor(t, stack)
  const erase = (...args) => admin.run('erase', ...args)
  await fill(stack)

  await t.test('nothing goes without a yes, for a name that is not there, or for one that many share', async () => {
    const before = await stored(stack)
    const asked = await erase(...NAMES, 'typo@example.com')
    assert.match(
      asked.stdout,
      /^leaver\+x@example.com: user Leaver\+x@example.com, team web, 1 installation, \$166.00/m,
    )
    assert.match(asked.stdout, /^leavers-server: user unattended, .* \$166.00/m)
    assert.match(asked.stdout, /^typo@example.com: nothing/m)
    for (const part of ['backups', 'other store', 'Alertmanager', 'goes on sending'])
      assert.match(asked.stdout, RegExp(part))
    const refusals = [
      [asked, /Add --yes/],
      [await erase('.*', '--yes'), /Check the spelling/],
      [await erase('forwarder', '--yes'), /Check the spelling/],
      [await erase('leavers-laptop', '--yes'), /Name the user of each installation too: Leaver\+x@example.com/],
      [await erase('ci', '--yes'), /no one person/],
      [await erase('', '--yes'), /empty/],
    ]
    for (const [{ code, stderr }, reason] of refusals) assert.deepEqual([code, reason.test(stderr)], [1, true], stderr)
    assert.deepEqual(await stored(stack), before)
  })

  await t.test('the eraser does not start beside a running Prometheus', async () => {
    const { code, stdout } = await admin.runInside('erase-store', admin.laidOut('erase-store').args, '["a"]')
    assert.deepEqual([code, String(stdout)], [1, ''])
  })

  await t.test('from blocks, memory, logs, alerts and shelves, and everyone else keeps every point', async () => {
    // Erasing somebody else moves what is there into blocks.
    assert.equal((await erase('nobody', '--force', '--yes')).code, 0)
    await fill(stack)
    const many = Array.from({ length: 30 }, (_, index) => point('input', 1, { model: `model-${index}` }))
    await send(stack, [{ resource: THEIRS[0], at: Date.now(), points: many }])
    await eventually(async () => {
      const names = await seriesNamesOfTheirs(stack)
      for (const name of [
        'ALERTS',
        'ALERTS_FOR_STATE',
        'target_info',
        'turnmeter_agent_cost',
        'turnmeter_tokens_input',
      ])
        assert.ok(names.includes(name), name)
      const files = filesWithTraces(stack).join(' ')
      for (const place of ['/index', '/wal/', '/sent/', '/excess/']) assert.ok(files.includes(place), place)
    })
    const { others } = await stored(stack)

    const { code, stdout, stderr } = await erase(...NAMES, '--yes')
    assert.deepEqual([code, stderr], [0, ''])
    assert.match(stdout, /^Erased\. /m)
    await assertErased(stack, others)
  })

  await t.test(
    'what arrives afterwards outlasts a restart, and a resend of the last hours brings nobody back',
    async () => {
      const total = await stack.total('cost')
      await send(stack, [batch(OTHERS[0], Date.now(), 1), batch(OTHERS[0], Date.now() - DAY_MS, 2)])
      await eventually(async () => assert.equal(await stack.total('cost'), total + 3))
      await stack.forwarder.kill()
      await restart(stack)
      assert.equal(await stack.total('cost'), total + 3)

      const { others } = await stored(stack)
      await stack.prometheus.kill()
      await admin.runInside('prometheus', ['rm', '-r', join(stack.project, 'volumes/prometheus')])
      await Promise.all([stack.prometheus.start(), stack.forwarder.start()])
      await eventually(() => assertErased(stack, others))
    },
  )

  await t.test('with a store outside the stack, it fails, and says what to delete there', async () => {
    const outside = await commandFor(t, stack, {
      settings: { STORE_URL: 'https://user:secret@store.example.com/api/v1/otlp' },
    })
    const { code, stdout, stderr } = await outside.run('erase', 'dev-9@example.com', '--yes')
    assert.deepEqual([code, /^Erased\. |secret/m.test(stdout + stderr)], [1, false])
    assert.match(stderr, /NOT from the store at store.example.com.*\n +\{user=~"\(\?i:dev-9@example/)
  })

  await t.test("the stack's Prometheus has no admin API, and the eraser's no network", async () => {
    const reply = await fetch(`${stack.queryUrl}/api/v1/admin/tsdb/clean_tombstones`, { method: 'POST' })
    assert.match(await reply.text(), /admin APIs disabled/)
    const services = composeServices(admin.settings())
    for (const name of ['erase-store', 'erase-shelves']) {
      const { network_mode, ports, profiles, image } = services[name]
      assert.deepEqual([network_mode, ports, profiles, image], ['none', undefined, ['erase'], services.forwarder.image])
    }
  })
})

test("a store that the release before wrote is erased from too, all but its collector's queue file", async (t) => {
  const before = await startStack(t, { deploy: join(earlierRelease(t), 'deploy'), flags })
  await fill(before)
  const { others } = await stored(before)
  for (const server of [before.collector, before.prometheus]) await server.kill('SIGTERM')

  const stack = await startStack(t, { volumes: before.project, flags })
  const { code, stdout } = await (await commandFor(t, stack)).run('erase', ...NAMES, '--yes')
  assert.equal(code, 0)
  assert.match(stdout, /queue file that release 0.1.0 left/)
  assert.deepEqual([...new Set(filesWithTraces(stack).map(dirname))], ['collector/queue'])
  rmSync(join(stack.project, 'volumes/collector/queue'), { recursive: true })
  await assertErased(stack, others)
})

test('an erase that ends badly says so, costs nobody else a point, and is finished by the next', async (t) => {
  const stack = await startStack(t, { flags })
  const admin = await commandFor(t, stack)
  await fill(stack)
  const { others } = await stored(stack)
  const work = join(stack.project, 'volumes/prometheus/.erase-v1')

  /** Runs the eraser with `body` in place of `fs.renameSync(from, to)`. `rename()` is the real one. */
  async function assertFails(body, reason) {
    const source = `const fs = require('node:fs'), real = fs.renameSync
      fs.renameSync = (from, to) => { const rename = () => real(from, to); ${body} }
      require('node:module').syncBuiltinESMExports()`
    const hook = join(writeFiles(admin.root, { 'hook.cjs': source }), 'hook.cjs')
    admin.wrap = (service, command) =>
      service === 'erase-store' ? command.flatMap((word) => (word === 'node' ? [word, '-r', hook] : word)) : command
    const { code, stdout, stderr } = await admin.run('erase', ...NAMES, '--yes')
    assert.deepEqual([code, /^Erased\. /m.test(stdout)], [1, false])
    assert.match(stderr, /NOT erased/)
    if (reason) assert.match(stderr, reason)
    assert.ok(stack.forwarder.isRunning())
    assert.deepEqual((await stored(stack)).others, others)
  }
  const dieAfter = (test) => `rename(); if (${test}) process.kill(0, 'SIGKILL')`

  await t.test('when the copy lacks points of others', () =>
    assertFails(
      `rename()
      if (!to.includes('/copy/') || !to.endsWith('/index')) return
      if (global.last) fs.rmSync(global.last, { recursive: true })
      global.last = require('node:path').dirname(to)`,
      /Everyone else's cost would change/,
    ),
  )
  await t.test('when a name is left in a block', () =>
    assertFails(`if (!from.endsWith('index.tmp')) rename()`, /still has the names of deleted series/),
  )
  await t.test('when it is killed', async () => {
    await fill(stack)
    others.splice(0, Infinity, ...(await stored(stack)).others)
    await assertFails(dieAfter(`from.includes('/copy/') && !to.includes('/copy/') && !to.endsWith('index')`))
    await assertFails(dieAfter(`to.endsWith('/bin/chunks_head')`))
    await assertFails(dieAfter(`to.endsWith('/bin/wal')`))
    assert.deepEqual([(await stored(stack)).theirs, filesWithTraces(stack).length > 0], [[], true])
  })

  admin.wrap = (_, command) => command
  assert.equal((await admin.run('erase', ...NAMES, '--yes')).code, 0)
  await assertErased(stack, others)
  assert.equal(existsSync(work), false)
})
