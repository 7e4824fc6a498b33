// What stands between a real Claude Code and the real collector answers in its place. Totals are exact once it stops.
import assert from 'node:assert/strict'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { writeFiles } from '../../harness/claude.ts'
import { eventually } from '../../harness/eventually.ts'
import { spooled, status } from '../../harness/exporting.ts'
import { team } from '../../harness/team.ts'
import { YEAR_OLD } from '../../harness/world.ts'

const FAULTS = {
  'a portal that answers 200 with plain text': (response) => response.end('Please sign in'),
  'a proxy that answers 500 to all data': (response, { body }) => body.length > 50 && response.writeHead(500).end(),
  'an error page whose Date is a year old': (response) => response.writeHead(503, YEAR_OLD).end(),
}

for (const [name, fault] of Object.entries(FAULTS)) {
  test(name, async (t) => {
    const { stack, relay, dev, isExact } = await team(t, { isRelayed: true })
    await dev.ask('before')
    relay.fault = fault
    await dev.ask('one')
    await dev.ask('two')
    assert.equal(spooled(dev).length, 2)
    relay.fault = undefined
    await dev.converse().say('after')
    await isExact()
    const [lately] = await stack.query('sum(sum_over_time(turnmeter_requests[6m]))', Date.now() + 60_000)
    assert.deepEqual([lately.value, await stack.total('dropped')], [4, 0])
  })
}

test('one 500, and a receiver that answers gzip with 400, cost a one-shot run nothing', async (t) => {
  const { relay, dev, isExact } = await team(t, { isRelayed: true })
  let failures = 1
  relay.fault = (response, { body }) => body.length > 50 && failures-- > 0 && response.writeHead(500).end()
  await dev.ask('one')
  relay.fault = (response, { headers }) => headers['content-encoding'] === 'gzip' && response.writeHead(400).end()
  await dev.ask('two')
  assert.deepEqual([failures < 0, spooled(dev)], [true, []])
  await isExact()
})

test("Prometheus's own reply is taken for OTLP's", async (t) => {
  const { stack, dev, isExact } = await team(t)
  dev.configure({ endpoint: `${stack.prometheus.url}/api/v1/otlp` })
  await dev.ask('one')
  assert.deepEqual(spooled(dev), [])
  await isExact()
})

for (const seconds of [3, 7]) {
  test(`one-shot runs deliver to a collector that takes ${seconds} seconds`, async (t) => {
    const { relay, dev, isExact } = await team(t, { isRelayed: true })
    relay.fault = () => sleep(seconds * 1000, false)
    await dev.ask('one')
    await dev.ask('two')
    await isExact()
  })
}

test('a running session obeys the Retry-After that another was told', async (t) => {
  const { relay, dev, isExact } = await team(t, { isRelayed: true })
  const session = dev.converse()
  // It has started, and has nothing to send yet, so its first batch would go at once.
  await session.say('/turnmeter status')
  await eventually(async () => assert.match((await session.say('/turnmeter status')).result, /Last success\W+\d/))
  const times = []
  relay.fault = (response) => times.push(Date.now()) === 1 && response.writeHead(429, { 'retry-after': '5' }).end()
  await dev.ask('told to wait')
  await sleep(1000)
  await session.say('meanwhile')
  await isExact()
  assert.ok(times[1] - times[0] >= 4990, `the next post came after ${times[1] - times[0]} ms`)
})

test("otelHeadersHelper gives the token for the standard variables, anew once it is refused, and a repository's is not run", async (t) => {
  const { stack, dev, isExact } = await team(t)
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: stack.endpoint }
  const helper = join(dev.home, 'my tools/headers')
  const prints = (text) => {
    writeFiles(dev.home, { 'my tools/headers': `#!/bin/sh\necho run >> ~/runs\necho '${text}'` })
    chmodSync(helper, 0o755)
  }
  const runs = () => readFileSync(join(dev.home, 'runs'), 'utf8').split('\n').length - 1
  writeFiles(dev.work, { '.claude/settings.json': { otelHeadersHelper: 'echo run >> ~/runs' } })
  dev.configure({}, { otelHeadersHelper: helper })
  prints('SECRET is no JSON')
  await dev.ask('one', [], { env })
  const shown = await status(dev, { env })
  assert.match(shown, /otelHeadersHelper .* gave no headers/)
  assert.doesNotMatch(shown, /SECRET/)

  prints('{"Authorization": "Bearer old"}')
  const before = runs()
  const session = dev.converse([], { env })
  await session.say('two')
  await eventually(() => assert.ok(runs() > before))
  prints(`{"Authorization": "Bearer ${stack.token}"}`)
  await isExact()
  const settled = runs()
  await session.say('three')
  await isExact()
  assert.equal(runs(), settled)

  dev.configure({}, { otelHeadersHelper: `'${helper}' | cat` })
  await dev.ask('with a command line', [], { env })
  await isExact()
})

test('a name that cannot be looked up is called that', async (t) => {
  const { dev } = await team(t)
  dev.configure({ endpoint: 'https://otel.concert.example' })
  // With no network at all, so that no query leaves this machine.
  const run = { wrap: ['unshare', '--net'] }
  await eventually(async () =>
    assert.match(await status(dev, run), /Last error\W+the collector('s name| cannot be reached)/),
  )
})
