import assert from 'node:assert/strict'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { millisToHrTime } from '@opentelemetry/core'
import { ProtobufMetricsSerializer } from '@opentelemetry/otlp-transformer'
import { resourceFromAttributes } from '@opentelemetry/resources'
import { AggregationTemporality, DataPointType } from '@opentelemetry/sdk-metrics'
import * as fc from 'fast-check'
import { DAY_MS } from '../../../src/core/time.ts'
import { Alarm } from '../../../src/stack/forwarder/alarm.ts'
import { Forwarder } from '../../../src/stack/forwarder/forwarder.ts'
import { pointsIn, requestOf } from '../../../src/stack/forwarder/otlp.ts'
import { SeriesLimit } from '../../../src/stack/forwarder/series-limit.ts'
import { newName, Shelf } from '../../../src/stack/forwarder/shelf.ts'
import { openShelves } from '../../../src/stack/forwarder/shelves.ts'
import { StoreFailure } from '../../../src/stack/forwarder/store-client.ts'
import { scratchFolder } from '../../harness/claude.ts'

/** One point for each of `models`, as OpenTelemetry's own library encodes them. */
function points(models, resource = {}, name = 'turnmeter.cost') {
  const time = millisToHrTime(1000)
  const dataPoints = models.map((model) => ({ attributes: { model }, startTime: time, endTime: time, value: 1 }))
  const metric = {
    ...{ descriptor: { name, description: '', unit: 'USD', valueType: 1 }, dataPoints, isMonotonic: true },
    ...{ dataPointType: DataPointType.SUM, aggregationTemporality: AggregationTemporality.DELTA },
  }
  return pointsIn(
    ProtobufMetricsSerializer.serializeRequest({
      resource: resourceFromAttributes({ 'service.instance.id': 'one', user: 'dev', ...resource }),
      scopeMetrics: [{ scope: { name: 'turnmeter' }, metrics: [metric] }],
    }),
  )
}

const numbered = (count, prefix = 'm') => Array.from({ length: count }, (_, index) => prefix + index)
const whole = (point) => Buffer.from(requestOf([point])).toString('latin1')

async function on(shelf) {
  return (await Promise.all([...shelf.names()].map((name) => shelf.read(name)))).flat().map(whole)
}

function start(store, folder, { limit = 100, queueBytes } = {}) {
  const shelves = openShelves(folder)
  const forwarder = new Forwarder(store, new SeriesLimit(limit), shelves, () => {}, queueBytes)
  const settle = async () => {
    while ((await forwarder.forward()) || (await forwarder.retrySetAside()));
  }
  return { forwarder, shelves, settle }
}

/** Refuses a request with a model called "bad-…" in it. Each of `faults` spoils one request. */
function standInStore(faults = []) {
  let receipts = 0
  const store = {
    held: new Set(),
    async write(request) {
      const [fault, sent] = [faults.pop(), pointsIn(request).map(whole)]
      if (fault === 'fails') throw new StoreFailure('it answers 401')
      if (fault === 'refuses' || sent.some((text) => text.includes('bad-'))) return { isTaken: false, status: 400 }
      const receipt = store.since + receipts++
      for (const item of [...sent, receipt]) store.held.add(item)
      return { isTaken: true, rejected: 0, receipt }
    },
    since: Date.now(),
    check: async () => assert.ok((await store.write(new Uint8Array())).isTaken),
    lacks: async (receipt) => !store.held.has(receipt),
    points: () => new Set([...store.held].filter((item) => typeof item === 'string')),
  }
  return store
}

test('through any bad points, failures, restarts and losses in the store, a point ends up stored, or set aside if it is bad', async (t) => {
  const post = fc.record({ areBad: fc.array(fc.boolean(), { minLength: 1, maxLength: 5 }) })
  const moves = fc.array(
    fc.oneof(post, fc.constantFrom('forward', 'retrySetAside'), fc.constantFrom('forward', 'restart', 'forget')),
    { minLength: 5, maxLength: 25 },
  )
  const faults = fc.array(fc.constantFrom('none', 'none', 'none', 'fails', 'refuses'), { maxLength: 30 })
  const property = fc.asyncProperty(moves, faults, async (all, left) => {
    const [store, folder, sent] = [standInStore(left), scratchFolder(t), []]
    let running = start(store, folder)
    for (const [index, move] of all.entries()) {
      if (move === 'restart') running = start(store, folder)
      else if (move === 'forget') store.held.clear()
      else if (!move.areBad) await running.forwarder[move]().catch(() => {})
      else {
        const made = points(move.areBad.map((isBad, at) => `${isBad ? 'bad' : 'good'}-${index}-${at}`))
        sent.push(...made.map(whole))
        await running.forwarder.accept(made)
      }
    }
    left.length = 0
    running = start(store, folder)
    await running.settle()
    assert.deepEqual(store.points(), new Set(sent.filter((text) => text.includes('good-'))))
    assert.deepEqual(new Set(await on(running.shelves.refused)), new Set(sent.filter((text) => text.includes('bad-'))))
  })
  await fc.assert(property, { seed: 12, numRuns: Number(process.env.RUNS ?? 60), endOnFailure: true })
})

test('a request that the store took in part is kept, counted and never sent again', async (t) => {
  let writes = 0
  const { forwarder, shelves, settle } = start(
    { write: async () => ({ isTaken: ++writes > 0, rejected: 1 }) },
    scratchFolder(t),
  )
  await forwarder.accept(points(['a', 'b']))
  await settle()
  assert.deepEqual([writes, forwarder.setAside.refused, (await on(shelves.partial)).length], [1, 1, 2])
})

test('a full queue takes no more, and gives up nothing', async (t) => {
  const store = standInStore()
  const { forwarder, settle } = start(store, scratchFolder(t), { queueBytes: 4096 })
  await forwarder.accept(points(['a']))
  await assert.rejects(forwarder.accept(points(['b'])), /queue is full/)
  await settle()
  assert.deepEqual([...store.points()], points(['a']).map(whole))
})

test('a damaged file holds up nothing', async (t) => {
  const [store, folder] = [standInStore(), scratchFolder(t)]
  await start(store, folder).forwarder.accept(points(['a']))
  writeFileSync(join(folder, 'shelves-v1/queue/1-torn.pb.gz'), 'torn')
  const { shelves, settle } = start(store, folder)
  await settle()
  assert.deepEqual([store.points().size, shelves.queue.bytes], [1, 0])
})

test('what was over the series limit is stored after a start with a higher one', async (t) => {
  const [store, folder] = [standInStore(), scratchFolder(t)]
  const first = start(store, folder, { limit: 2 })
  await first.forwarder.accept(points(numbered(5)))
  await first.settle()
  assert.equal(store.points().size, 2)
  const { shelves, settle } = start(store, folder)
  await settle()
  assert.deepEqual([store.points().size, await on(shelves.excess)], [5, []])
})

test('series are bounded for an installation, a user, all jobs and everyone, for a day', () => {
  const admitted = (limit, sent, now = DAY_MS) => limit.split(sent, now).admitted.length
  const many = (count, resource) =>
    numbered(count).flatMap((id) => points(['m'], { 'service.instance.id': id, ...resource(id) }))
  const limit = new SeriesLimit(2)
  assert.equal(admitted(limit, points(numbered(9), {}, 'turnmeter.agent.cost')), 2)
  assert.equal(admitted(limit, points(numbered(9))), 2, 'the drill-down took nothing from the totals')
  assert.equal(admitted(limit, points(['m1', 'new'])), 1)
  assert.equal(admitted(limit, points(['new']), 2 * DAY_MS), 1)
  assert.equal(
    admitted(
      new SeriesLimit(2),
      many(300, () => ({})),
    ),
    10,
  )
  assert.equal(
    admitted(
      new SeriesLimit(2),
      many(300, () => ({ ci: 'true' })),
    ),
    100,
  )
  assert.equal(
    admitted(
      new SeriesLimit(2),
      many(300, (user) => ({ user })),
    ),
    200,
  )
})

test('a shelf gives up its oldest files past an age or a size', async (t) => {
  const folder = scratchFolder(t)
  const shelf = new Shelf(folder)
  await shelf.put(points(['old']), newName(Date.now() - 2 * DAY_MS))
  const names = []
  for (const model of ['a', 'b', 'c']) names.push(await shelf.put(points([model])))
  assert.deepEqual([await shelf.trim(Infinity, DAY_MS), await shelf.trim(2 * 4096, DAY_MS)], [1, 1])
  assert.deepEqual(readdirSync(folder).sort(), names.slice(1).sort())
})

test('an outage is reported after ten minutes, a refusal after half a minute, and neither once it is over', () => {
  for (const [isOutage, ms] of [
    [true, 600_000],
    [false, 30_000],
  ]) {
    const alarm = new Alarm('', () => {})
    alarm.failed(new StoreFailure('it fails', isOutage), 0)
    assert.deepEqual([alarm.alert(ms - 1), alarm.alert(ms).labels.alertname], [undefined, 'StoreFailing'])
    alarm.succeeded()
    assert.equal(alarm.alert(ms), undefined)
  }
})
