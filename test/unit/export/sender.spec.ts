import assert from 'node:assert/strict'
import { test } from 'node:test'
import { destinationOf } from '../../../src/core/settings/destination.ts'
import { EXIT_WAIT_MS } from '../../../src/export/delivery/exit.ts'
import { BLOCK_BYTES, MAX_AGE_DAYS, MAX_HELD_BATCHES, MAX_SPOOL_BYTES } from '../../../src/export/limits.ts'
import { trimToSize } from '../../../src/export/spool/backlog.ts'
import { leave, offline, reconnect } from '../../harness/offline.ts'
import { createWorld } from '../../harness/world.ts'

const DAY_MS = 86_400_000

/** Answers how long its exit waited. */
async function oneShot(world) {
  const process = world.start({ isInteractive: false })
  await world.time(process.record(1))
  const { exit } = await process.exporter
  const waitMs = await world.time(exit.afterTurn().then(() => exit.finish(1250)))
  process.isAlive = false
  return waitMs
}

test('backoff doubles with jitter up to a minute', async () => {
  const world = createWorld()
  world.collector = 503
  world.start()
  await world.pass(20 * 60_000)
  const gaps = world.requests.slice(1).map(({ at }, index) => at - world.requests[index].at)
  for (const [index, gap] of gaps.entries()) {
    const ceiling = Math.min(1000 * 2 ** index, 60_000)
    assert.ok(gap >= ceiling / 2 && gap <= ceiling + 20, `gap ${index} was ${gap}`)
  }
  assert.ok(new Set(gaps.slice(8)).size > 5)
})

for (const [form, header] of [
  ['seconds', () => '600'],
  ['a date', (now) => new Date(now + 600_000).toUTCString()],
]) {
  test(`Retry-After as ${form} is obeyed, by the next session too`, async () => {
    const world = createWorld()
    world.collector = { status: 429, headers: { 'retry-after': header(world.now) } }
    await leave(world, [5])
    await reconnect(world)
    await world.pass(590_000)
    assert.equal(world.requests.length, 1)
    await world.pass(10_000)
    assert.equal(world.store.total('input'), 5)
  })
}

test('a batch past the age limit is dropped and counted, and a younger one is sent', async () => {
  const world = await offline([1])
  world.now += 2 * DAY_MS
  await leave(world, [2])
  world.now += (MAX_AGE_DAYS - 1) * DAY_MS
  await reconnect(world)
  assert.deepEqual([world.store.total('input'), world.store.total('dropped', 'reason')], [2, { expired: 1 }])
})

test('past the size limit the oldest batches go', async () => {
  const world = await offline([1, 2, 4, 8])
  const { spool } = await (await reconnect(world, 'refuse')).exporter
  const trimmed = trimToSize(spool, world.now, 2 * BLOCK_BYTES)
  await world.time(trimmed)
  await reconnect(world)
  assert.deepEqual([await trimmed, world.store.total('input')], [2, 12])
})

test('an offline session enforces the size limit and counts what it drops', async () => {
  const world = await offline([1, 2])
  const oldest = world.disk.get(world.spooled()[0])
  oldest.text = { length: MAX_SPOOL_BYTES }
  world.now += DAY_MS
  await reconnect(world, 'refuse')
  await reconnect(world)
  assert.deepEqual([world.store.total('input'), world.store.total('dropped', 'reason')], [2, { spool_full: 1 }])
})

test('with the disk full and the collector down, batches wait in memory, and only the excess is lost and counted', async () => {
  const world = createWorld()
  world.collector = 'refuse'
  world.isDiskFull = true
  const process = world.start()
  await world.time(process.exporter)
  const made = MAX_HELD_BATCHES + 5
  for (let count = 0; count < made; count++) {
    await process.record(1)
    await world.pass(1000)
  }
  world.collector = 200
  await world.pass(120_000)
  assert.deepEqual(
    [world.store.total('input'), world.store.total('dropped', 'reason')],
    [MAX_HELD_BATCHES, { disk: 5 }],
  )
})

test('a batch that a full disk refused is written once there is room, and survives the session', async () => {
  const world = createWorld()
  world.collector = 'refuse'
  world.isDiskFull = true
  const process = world.start()
  await world.time(process.exporter)
  await process.record(7)
  await world.pass(3000)
  world.isDiskFull = false
  await world.pass(61_000)
  process.isAlive = false
  await reconnect(world)
  assert.equal(world.store.total('input'), 7)
})

test('an exit waits for a hung collector once, and hardly at all after that', async () => {
  const world = createWorld()
  world.collector = 'hang'
  const waits = []
  for (let run = 0; run < 3; run++) {
    const process = world.start()
    await world.time(process.exporter)
    await process.record(1)
    const { exit } = await process.exporter
    waits.push(await world.time(exit.afterTurn().then(() => exit.finish(1250))))
    process.isAlive = false
  }
  assert.ok(waits[0] > EXIT_WAIT_MS.usual - 300 && waits[0] <= EXIT_WAIT_MS.usual, `${waits}`)
  assert.ok(Math.max(waits[1], waits[2]) < 150, `${waits}`)
  await reconnect(world)
  assert.equal(world.store.total('input'), 3)
})

test('on a machine in use, the first run that meets a hung collector waits under a second, and loses nothing', async () => {
  for (const idleMs of [1000, 3_600_000]) {
    const world = createWorld()
    await oneShot(world)
    await world.pass(idleMs)
    world.collector = 'hang'
    const waitMs = await oneShot(world)
    assert.ok(waitMs > 700 && waitMs < 1000, `${waitMs}`)
    await reconnect(world)
    assert.equal(world.store.total('input'), 2)
  }
})

test('one-shot runs learn that a collector has become slow, and then wait for it', async () => {
  const world = createWorld()
  await leave(world, [1])
  world.replyMs = 7000
  for (let run = 0; run < 6; run++) {
    const process = world.start()
    await world.time(process.record(1))
    await world.time((await process.exporter).exit.afterTurn())
    process.isAlive = false
    await world.pass(45_000)
  }
  assert.deepEqual([world.store.total('input'), world.spooled().length], [7, 0])
})

test('a session that outlives a thousand others does not keep a lane that has come round again', async () => {
  const world = createWorld()
  const long = world.start()
  await world.time(long.exporter)
  await long.record(1)
  await world.pass(120_000)
  const counter = world.disk.get('/data/lane')
  counter.text = String((Number(counter.text) + 999) % 1000).padStart(3, '0')
  const short = world.start()
  await world.pass(1000)
  await Promise.all([long.record(2), short.record(4)])
  await world.pass(2000)
  assert.equal(world.store.total('input'), 7)
})

test("two tenants behind one URL each get only their own batches, and a new token gets the old one's", async () => {
  const world = createWorld()
  const as = (headers) =>
    world.start({ destination: destinationOf({ endpoint: 'http://collector.example.com', headers }, {}, assert.fail) })
  world.collector = 503
  const first = as('X-Scope-OrgID=a, Authorization=old')
  await world.time(first.record(7))
  await world.pass(3000)
  first.isAlive = false
  world.collector = 200
  as('X-Scope-OrgID=b, Authorization=old')
  await world.pass(70_000)
  assert.deepEqual([world.store.total('input'), world.spooled().length], [0, 1])
  as('X-Scope-OrgID=a, Authorization=new')
  await world.pass(70_000)
  assert.equal(world.store.total('input'), 7)
})
