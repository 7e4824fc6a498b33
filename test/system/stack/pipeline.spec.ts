import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { get } from 'node:https'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { DAY_MS, HOUR_MS } from '../../../src/core/time.ts'
import { MAX_AGE_DAYS } from '../../../src/export/limits.ts'
import { exportRequest, point, post, send, sender } from '../../harness/batches.ts'
import { eventually } from '../../harness/eventually.ts'
import { startRelay } from '../../harness/relay.ts'
import { pointsOf, startSink } from '../../harness/sink.ts'
import { startStack } from '../../harness/stack.ts'

const batch = (user, at, ...points) => ({ resource: sender({ user }), at, points })
const tokens = (user, at, value) => batch(user, at, point('input', value))
const subagent = (id) => ({ 'agent.id': id, 'agent.type': 'Explore' })
const tokensOf = async (stack, user) => (await stack.total('input', { by: ['user'] }))[user]
const reaches = (stack, user, expected) => eventually(async () => assert.equal(await tokensOf(stack, user), expected))

test('through the collector', async (t) => {
  const stack = await startStack(t, { settings: { INGEST_TOKEN_PREVIOUS: 'tm_previous' } })
  const now = Date.now()

  await t.test('an empty export is answered with the time', async () => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${stack.token}` }
    const response = await fetch(`${stack.endpoint}/v1/metrics`, { method: 'POST', headers, body: '{}' })
    assert.equal(response.status, 200)
    assert.ok(Date.parse(response.headers.get('date')) > 0)
  })

  await t.test('both tokens write, no other does, and neither reads', async () => {
    const statuses = []
    for (const [index, token] of [stack.token, 'tm_previous', 'tm_wrong', ''].entries()) {
      statuses.push(await send({ ...stack, token }, [tokens('rotating', now + index, 10 ** index)]))
    }
    assert.deepEqual(statuses, [200, 200, 401, 401])
    await reaches(stack, 'rotating', 11)
    const headers = { authorization: `Bearer ${stack.token}` }
    assert.equal((await fetch(`${stack.endpoint}/api/v1/query?query=up`, { headers })).status, 404)
  })

  await t.test('agent.id is summed out for the team and kept for the drill-down', async () => {
    const at = (stamp, scale) =>
      batch(
        'a',
        stamp,
        point('output', scale),
        point('output', 2 * scale, subagent('a1')),
        point('output', 4 * scale, subagent('a2')),
      )
    await send(stack, [at(now - 1000, 1), at(now, 10)])
    await eventually(async () =>
      assert.deepEqual(await stack.total('output', { by: ['agent.type', 'agent.id'] }), {
        'main ': 11,
        'Explore ': 66,
      }),
    )
    assert.deepEqual(await stack.total('output', { by: ['agent.id'], drillDown: true }), { main: 11, a1: 22, a2: 44 })
    const [atFirstStamp] = await stack.query('turnmeter_tokens_output{agent_type="Explore"}', now - 1)
    assert.equal(atFirstStamp.value, 6)
  })

  await t.test('points without agent.id count for the team only', async () => {
    await send(stack, [batch('b', now, point('cacheRead', 5, subagent(undefined)))])
    await eventually(async () => assert.equal(await stack.total('cacheRead'), 5))
    assert.equal(await stack.total('cacheRead', { drillDown: true }), 0)
  })

  await t.test("a plan's readings stay as they were read, a fall to 0 and a repeat among them", async () => {
    const readings = [40, 100, 0].map((percent, index) =>
      batch('plan', now - 3000 + 1000 * index, point('planUsed', percent, { window: 'five_hour' })),
    )
    for (const batches of [readings, readings.slice(1)]) await send(stack, batches)
    const over = async (name) =>
      (await stack.query(`${name}_over_time(turnmeter_plan_used{window="five_hour"}[1h])`))[0].value
    await eventually(async () => assert.deepEqual(await Promise.all(['count', 'max', 'last'].map(over)), [3, 100, 0]))
  })

  await t.test('durations arrive, late and repeated ones too, and are counted once', async () => {
    const durations = [now, now - 3 * DAY_MS, now].map((at) => batch('c', at, point('requestDuration', 4)))
    for (const one of durations) await send(stack, [one])
    await send(stack, [tokens('c', now, 1)])
    await reaches(stack, 'c', 1)
    await eventually(async () => assert.equal(await stack.total('requestDuration'), 2))
  })

  await t.test("a point as old as the spool's limit is stored; one too old or too new goes alone", async () => {
    const stamps = [now - 40 * DAY_MS, now - MAX_AGE_DAYS * DAY_MS, now, now + HOUR_MS / 2]
    await send(
      stack,
      stamps.map((at, index) => tokens('late', at, 10 ** index)),
    )
    await reaches(stack, 'late', 110)
  })

  await t.test("other programs' metrics and unknown resource attributes are not stored", async () => {
    const foreign = exportRequest([
      tokens('stranger', now, 1),
      tokens('stranger', now + 1, 2),
      tokens('stranger', now + 2, 4),
    ])
    foreign.resourceMetrics[0].scopeMetrics[0].metrics[0].name = 'claude_code.token.usage'
    foreign.resourceMetrics[1].scopeMetrics[0].metrics[0].name = 'up'
    foreign.resourceMetrics[2].resource.attributes.push({ key: 'host.name', value: { stringValue: 'laptop' } })
    // OTEL_SERVICE_NAME can rename the mod.
    foreign.resourceMetrics[2].resource.attributes[0].value.stringValue = 'renamed'
    await post(stack, foreign)
    await reaches(stack, 'stranger', 4)
    assert.deepEqual(await stack.query('up{user="stranger"} or claude_code_token_usage or {host_name="laptop"}'), [])
  })

  await t.test('sessions of one machine on two versions and in two repositories stay apart', async () => {
    const session = (lane, resource) => ({
      resource: sender({ user: 'd', ...resource }),
      at: now + lane,
      points: [point('requests', 1)],
    })
    await send(stack, [
      session(0, { repository: 'x/a' }),
      session(1, { repository: 'x/b' }),
      session(2, { repository: 'x/b', 'claude_code.version': '2.1.400' }),
    ])
    await eventually(async () =>
      assert.deepEqual(await stack.total('requests', { by: ['repository'] }), { 'x/a': 1, 'x/b': 2 }),
    )
    const versions = await stack.query(
      'sum by (claude_code_version) (sum_over_time(turnmeter_version_requests[1h]))',
      now + 9,
    )
    assert.deepEqual(Object.fromEntries(versions.map((row) => [row.labels.claude_code_version, row.value])), {
      '2.1.358': 2,
      '2.1.400': 1,
    })
  })

  await t.test('any batches, resent in any groups and order, are counted once', async () => {
    const costs = fc.array(fc.double({ min: 1e-6, max: 9, noNaN: true }), { minLength: 1, maxLength: 6 })
    const cases = fc
      .array(costs, { minLength: 1, maxLength: 30 })
      .chain((all) => fc.tuple(fc.constant(all), fc.array(fc.subarray([...all.keys()]), { maxLength: 4 })))
    let run = 0
    const property = fc.asyncProperty(cases, async ([all, resends]) => {
      const user = `property-${run++}`
      const batches = all.map((values, index) =>
        batch(
          user,
          now - (all.length - index) * 1000,
          ...values.map((value, id) => point('cost', value, subagent(`a${id}`))),
          point('input', 1),
        ),
      )
      for (const indexes of [...resends, [...all.keys()], ...resends])
        await send(
          stack,
          indexes.map((index) => batches[index]),
        )
      await send(stack, [tokens(user, now, 1000)])
      await reaches(stack, user, 1000 + all.length)
      const expected = all.flat().reduce((sum, value) => sum + value)
      assert.ok(Math.abs((await stack.total('cost', { by: ['user'] }))[user] - expected) < 1e-9)
    })
    await fc.assert(property, { seed: 5, numRuns: 15, endOnFailure: true })
    // A float that differed in its last bit would have been refused as another value for the same time.
    assert.doesNotMatch(stack.forwarder.log, /Set aside/)
  })

  await t.test(
    "what the collector has answered survives its death, the forwarder's and an outage of the store",
    async () => {
      await stack.prometheus.kill()
      assert.equal(await send(stack, [tokens('outage', now, 7)]), 200)
      for (const server of [stack.collector, stack.forwarder]) await server.kill().then(server.start)
      await stack.prometheus.start()
      await reaches(stack, 'outage', 7)
      assert.equal(await tokensOf(stack, 'late'), 110)
    },
  )
})

test('Prometheus itself', async (t) => {
  const stack = await startStack(t)
  const direct = { endpoint: `${stack.prometheus.url}/api/v1/otlp` }
  const now = Date.now()
  assert.equal(await send(direct, [tokens('a', now, 1)]), 200)

  await t.test('accepts a repeat and counts it once', async () => {
    assert.equal(await send(direct, [tokens('a', now, 1)]), 200)
    assert.equal(await tokensOf(stack, 'a'), 1)
  })

  const refused = {
    'another value at the newest time': tokens('a', now, 2),
    'a point older than the window': tokens('a', now - 401 * DAY_MS, 2),
    'a point over ten minutes ahead': tokens('a', now + HOUR_MS / 4, 2),
  }
  for (const [name, bad] of Object.entries(refused)) {
    await t.test(`refuses a whole request for ${name}`, async () => {
      assert.equal(await send(direct, [tokens('bystander', now, 5), bad]), 400)
      assert.equal(await tokensOf(stack, 'bystander'), undefined)
    })
  }
})

test('ingest is served over TLS with a certificate that the admin names', async (t) => {
  const stack = await startStack(t, { tls: true })
  const status = (options) =>
    new Promise((resolve) =>
      get(stack.endpoint, options, (reply) => resolve(reply.resume().statusCode)).on('error', (error) =>
        resolve(error.code),
      ),
    )
  assert.equal(await status({ ca: readFileSync(stack.caFile) }), 401)
  assert.equal(await status({}), 'UNABLE_TO_VERIFY_LEAF_SIGNATURE')
})

test("for a back end of the team's own, points go on as they came, with its headers", async (t) => {
  // A second collector turns the protobuf that it gets into JSON for the sink.
  const backEnd = await startSink(t)
  const toSink = ({ exporters }) => Object.assign(exporters.otlp_http, { endpoint: backEnd.url, encoding: 'json' })
  const second = await startStack(t, { settings: { STORE: 'otlp' }, edit: { 'collector/collector.yaml': toSink } })
  const relay = await startRelay(t, second.endpoint)
  const tenants = []
  const noteTenant = (_, { headers }) => tenants.push(headers['x-scope-orgid']) < 0
  relay.fault = noteTenant
  const settings = { STORE: 'otlp', STORE_URL: relay.url, STORE_AUTHORIZATION: `Bearer ${second.token}` }
  const addHeader = (config) => (config.exporters = { otlp_http: { headers: { 'X-Scope-OrgID': 'ours' } } })
  const stack = await startStack(t, { settings, edit: { 'collector/stores/otlp.yaml': addHeader } })
  const request = exportRequest([
    batch('a', Date.now(), point('output', 3, subagent('a1')), point('requestDuration', 2)),
  ])
  await post(stack, request)
  await eventually(() => assert.deepEqual(backEnd.points(), pointsOf(JSON.stringify(request))))
  relay.fault = 503
  await send(stack, [tokens('queued', Date.now(), 1)])
  await stack.forwarder.kill()
  relay.fault = noteTenant
  await stack.forwarder.start()
  await eventually(() => assert.equal(backEnd.total('input'), 1))
  assert.deepEqual(tenants, ['ours', 'ours'])
})

test('readings and budget stops count against the series limit once for each series, not for each point', async (t) => {
  const stack = await startStack(t, { settings: { SERIES_LIMIT: '2' } })
  const reading = (percent, window) => point('planUsed', percent, { window })
  const stop = point('budgetReached', 1, { budget: 'daily', decision: 'stopped' })
  const now = Date.now()
  const batches = Array.from({ length: 20 }, (_, index) =>
    batch('a', now - 50 + index, reading(index, 'five_hour'), stop),
  )
  await send(stack, batches)
  await send(stack, [batch('a', now, reading(5, 'seven_day'), stop)])
  await eventually(async () => assert.equal(await stack.total('budgetReached'), 21))
  assert.deepEqual(await stack.total('planUsed', { by: ['window'] }), { five_hour: 190 })
  await eventually(() => assert.match(stack.forwarder.log, /series limit/))
})

test('while the forwarder is down, senders are told to try again', async (t) => {
  const stack = await startStack(t)
  await stack.forwarder.kill()
  assert.equal(await send(stack, [tokens('a', Date.now(), 1)]), 503)
})
