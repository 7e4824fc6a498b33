// How the mod behaves on the real host. test/system/export has the outages, against the real collector.
import assert from 'node:assert/strict'
import { readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { ROOT } from '../../../scripts/paths.ts'
import { eventually } from '../../harness/eventually.ts'
import { exporting, spooled, status } from '../../harness/exporting.ts'
import { startSink } from '../../harness/sink.ts'

test('a headless exit waits for a collector that is slow but healthy', async (t) => {
  const { sink, dev } = await exporting(t)
  sink.answer = () => sleep(1200, false)
  await dev.ask('go')
  assert.equal(sink.total('requests'), 1)
  assert.deepEqual(spooled(dev), [])
})

test('a CI run waits longer, and through a restart of the collector', async (t) => {
  const { sink, dev } = await exporting(t, { env: { CI: 'true' } })
  let refusals = 1
  sink.answer = (response) => (refusals-- > 0 ? response.writeHead(503, { 'retry-after': '6' }).end() : false)
  await dev.ask('go')
  assert.equal(sink.total('requests'), 1)
  assert.ok(sink.requests[1].at - sink.requests[0].at >= 5990, 'Retry-After was obeyed')
})

test('a data folder that is slow to appear still gets the spool', async (t) => {
  const { sink, dev } = await exporting(t)
  sink.answer = (response) => response.writeHead(503).end()
  const hook = `on('process.hookEnv', async ($, e, next) => { await $.clock.sleep(2500); $.ui.log('held'); return next(e) })`
  const session = dev.converse([], { plugins: [dev.mod('slow', `export function register(on) { ${hook} }`), ROOT] })
  const held = new Promise((resolve) => session.rows.on('system', ({ text }) => text === 'held' && resolve()))
  await Promise.all([session.say('go'), held])
  await eventually(() => assert.equal(spooled(dev).length, 1))
})

test('a redirect is not followed, and the data is kept', async (t) => {
  const elsewhere = await startSink(t)
  const { sink, dev } = await exporting(t)
  sink.answer = (response) => response.writeHead(307, { location: `${elsewhere.url}/v1/metrics` }).end()
  await dev.ask('go')
  assert.deepEqual([elsewhere.requests.length, spooled(dev).length], [0, 1])
  assert.match(await status(dev), /answered 307.*Redirects are not followed/s)
})

test('a backlog goes to its own destination, or to another only when the user says so', async (t) => {
  const { sink: first, dev } = await exporting(t)
  first.answer = (response) => response.writeHead(503).end()
  await dev.ask('go')
  const second = await startSink(t)
  dev.configure({ endpoint: second.url })
  await dev.ask('go')
  assert.equal(second.total('requests'), 1)
  assert.ok((await status(dev)).includes(`for ${first.url}/v1/metrics`))

  assert.match((await dev.run(['-p', '/turnmeter adopt'])).stdout, /Adopted 1 batch/)
  await dev.ask('go')
  assert.deepEqual([first.total('requests'), second.total('requests')], [0, 3])
})

test('data for a mistyped path arrives once the path is fixed', async (t) => {
  const { sink, dev } = await exporting(t)
  sink.answer = (response, { url }) => url !== '/v1/metrics' && response.writeHead(404).end()
  dev.configure({ endpoint: `${sink.url}/v1/metric` })
  await dev.ask('go')
  dev.configure({ endpoint: sink.url })
  await dev.ask('go')
  assert.equal(sink.total('requests'), 2)
})

test('the status names the destination, backlog, error, fix and what is sent, and no secret', async (t) => {
  const { sink, dev } = await exporting(t)
  dev.configure({ endpoint: `${sink.url}/?key=SECRET`, headers: 'Authorization: Bearer SECRET' })
  await dev.ask('go')
  assert.equal(sink.requests.at(-1).headers.authorization, 'Bearer SECRET')
  sink.answer = (response, { headers }) => response.writeHead(401).end(`bad token ${headers.authorization}`)
  await dev.ask('go')
  const text = await status(dev)
  assert.ok(text.includes(`${sink.url}/v1/metrics`))
  assert.match(text, /Last success\W+\d+s ago/)
  assert.match(text, /answered 401.*headers option must hold a valid token.*1 batch.*user=[\da-f]{12}/s)
  assert.doesNotMatch(text, /SECRET/)
  assert.doesNotMatch(readFileSync(join(dirname(spooled(dev)[0]), '../health.json'), 'utf8'), /SECRET/)
})

test('a torn spool file is dropped and counted, and the rest arrives', async (t) => {
  const { sink, dev } = await exporting(t)
  sink.answer = (response) => response.writeHead(503).end()
  await dev.ask('go')
  await dev.ask('go')
  const [torn] = spooled(dev)
  writeFileSync(torn, readFileSync(torn, 'utf8').slice(0, 500))
  utimesSync(torn, new Date(Date.now() - 120_000), new Date(Date.now() - 120_000))
  sink.answer = () => false
  await dev.converse().say('go')
  await eventually(() =>
    assert.deepEqual([sink.total('requests'), sink.total('dropped', 'reason')], [2, { corrupt: 1 }]),
  )
  await eventually(() => assert.deepEqual(spooled(dev), []))
})
