import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createWorld } from '../../harness/world.ts'

/** A session on a machine that has had one before. */
async function laterSession(setup) {
  const world = createWorld()
  const first = world.start()
  await world.time(first.record(0.5))
  await world.pass(5000)
  first.isAlive = false
  world.requests.length = 0
  const session = world.start(setup)
  await world.time(session.exporter)
  const work = async (seconds) => {
    for (let second = 0; second < seconds; second++) {
      await session.record(1)
      await world.pass(1000)
    }
  }
  const timesSent = () => world.requests.flatMap(({ text }) => JSON.parse(text).resourceMetrics).length
  return { world, session, work, timesSent, arrived: () => Math.floor(world.store.total('input')) }
}

test("a busy session's first batch goes at once, and no later one waits a minute, though many share a post", async () => {
  const { world, work, arrived } = await laterSession()
  await work(1)
  assert.equal(arrived(), 1)
  for (let second = 2; second <= 200; second++) {
    await work(1)
    assert.ok(arrived() > second - 45, `${arrived()} after ${second} s`)
  }
  await world.pass(45_000)
  assert.deepEqual([arrived(), world.requests.length, world.spooled()], [200, 6, []])
})

test('batches that wait for a post outlast a kill, and an exit sends them', async () => {
  for (const isKilled of [true, false]) {
    const { world, session, work, arrived } = await laterSession()
    await work(20)
    assert.equal(arrived(), 1)
    if (!isKilled) await world.time((await session.exporter).exit.finish(1250))
    session.isAlive = false
    if (isKilled) world.start()
    await world.pass(2000)
    assert.equal(arrived(), 20)
  }
})

test('what a new session has sent for a running one is not sent again, and running ones leave each other alone', async () => {
  const { world, work, arrived, timesSent } = await laterSession()
  await work(20)
  const other = world.start()
  await world.pass(2000)
  assert.equal(arrived(), 20)
  await work(43)
  const before = arrived()
  await other.record(0.25)
  await world.pass(1000)
  assert.equal(arrived(), before)
  await world.pass(45_000)
  assert.deepEqual([arrived(), timesSent()], [63, 64])
})

test('nothing waits where the disk is full, or may end with the run', async () => {
  for (const isCi of [true, false]) {
    const { world, work, arrived } = await laterSession(isCi ? { machine: undefined } : {})
    world.isDiskFull = !isCi
    await work(10)
    assert.equal(arrived(), 10)
  }
})
