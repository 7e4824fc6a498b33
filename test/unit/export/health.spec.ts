import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createWorld } from '../../harness/world.ts'

test('a session that ends at any moment of noting a failure leaves the last success for the next to show', async () => {
  const hasNoted = new Set()
  for (let lifeMs = 0; lifeMs < 80; lifeMs += 2) {
    const world = createWorld()
    const session = world.start()
    await world.time(session.record(1))
    await world.pass(5000)
    const { client, exit } = await session.exporter
    assert.ok(client.health.lastSuccessAt)
    world.collector = 401
    await session.record(1)
    void exit.finish(1250)
    await world.pass(lifeMs)
    session.isAlive = false

    world.collector = 'hang'
    const next = world.start()
    await world.time(next.exporter)
    const { health } = (await next.exporter).client
    assert.ok(health.lastSuccessAt, `after ${lifeMs} ms`)
    hasNoted.add(health.lastProblem !== undefined)
  }
  assert.deepEqual([...hasNoted], [false, true])
})
