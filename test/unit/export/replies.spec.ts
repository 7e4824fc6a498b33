// Which replies cost a batch its file, and which never do.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { destinationOf } from '../../../src/core/settings/destination.ts'
import { unreachable } from '../../../src/export/delivery/reply.ts'
import { offline, reconnect } from '../../harness/offline.ts'
import { createWorld, YEAR_OLD } from '../../harness/world.ts'

const isPoison = (text) => text.includes('"asDouble":4444')
const hasData = (text) => text.length > 50
const lost = async (process) => [...(await process.exporter).drops.total]

for (const status of [400, 413, 422]) {
  test(`a batch that alone is refused with ${status} is dropped and counted, and those around it arrive`, async () => {
    const world = await offline([1, 2, 4444, 8, 16])
    await reconnect(world, (text) => (isPoison(text) ? status : 200))
    assert.deepEqual([world.store.total('input'), world.store.total('dropped', 'reason')], [27, { rejected: 1 }])
    assert.deepEqual(world.spooled(), [])
  })
}

test('a batch that alone meets a 500 is kept, holds up no other, and arrives once the server is mended', async () => {
  const world = await offline([1, 2, 4444, 8, 16])
  await reconnect(world, (text) => (isPoison(text) ? 500 : 200))
  assert.deepEqual([world.store.total('input'), world.spooled().length], [27, 1])
  await reconnect(world)
  assert.deepEqual([world.store.total('input'), world.store.total('dropped')], [4471, 0])
})

const inTurn = (...answers) => {
  let count = 0
  return () => answers[count++ % answers.length]
}

for (const [what, answer] of Object.entries({
  'a server that answers 400 to everything': 400,
  'a server that takes an empty export and answers 400 to all data': (text) => (hasData(text) ? 400 : 200),
  'a store that is down behind a receiver that answers 500': (text) => (hasData(text) ? 500 : 200),
  'a wrong path': 404,
  "a captive portal's page": { status: 200, text: '<html>Sign in</html>' },
  "a portal's plain text": { status: 200, text: 'OK' },
  "a portal's empty page": { status: 200, text: '', headers: { 'content-type': 'text/html' } },
  "a gateway's JSON": { status: 200, text: '{"status":"login required"}' },
  'a JSON list': { status: 200, text: '[]' },
  'an error page that is a year old': { status: 503, headers: YEAR_OLD },
  'a refusal that is a year old': { status: 400, headers: YEAR_OLD },
  'a portal that is a year old': { status: 200, text: 'OK', headers: YEAR_OLD },
})) {
  test(`${what} costs no data and no time stamp`, async () => {
    const world = await offline([1, 2])
    const process = await reconnect(world, answer)
    await process.record(4)
    await world.pass(5000)
    assert.ok(world.spooled().length >= 3)
    assert.equal(world.store.total('input'), 0)
    world.collector = 200
    await world.pass(61_000)
    assert.deepEqual([world.store.total('input'), await lost(process), world.spooled()], [7, [], []])
    assert.ok(world.store.points().every(({ time }) => world.now - time < 100_000))
  })
}

for (const answers of [
  [400, 200],
  [200, 400],
  [400, 400, 200],
  [500, 500, 200, 200],
]) {
  test(`servers that answer ${answers.join(', ')} in turn cost no data`, async () => {
    const world = await offline([1])
    const process = await reconnect(world, inTurn(...answers))
    await world.pass(120_000)
    await reconnect(world)
    assert.deepEqual([world.store.total('input'), await lost(process)], [1, []])
  })
}

for (const [what, reply] of Object.entries({
  'no body': { status: 200, text: '' },
  '202 and an empty object': { status: 202, text: '{}\n' },
  '204': { status: 204, text: '' },
  'an empty partial success': { status: 200, text: '{"partialSuccess":{}}' },
  'a null partial success': { status: 200, text: '{"partial_success":null}' },
  protobuf: { status: 200, text: '\n\0', headers: { 'content-type': 'application/x-protobuf' } },
})) {
  test(`a receiver that answers with ${what} is believed`, async () => {
    const world = await offline([1])
    const process = await reconnect(world, { ...reply, isTaken: true })
    assert.deepEqual([world.store.total('input'), await lost(process), world.spooled()], [1, [], []])
  })
}

test('a receiver that refuses gzip gets plain text, from later sessions too', async () => {
  const world = await offline([1, 2])
  const noGzip = (_, isGzip) => (isGzip ? 400 : 200)
  await reconnect(world, noGzip)
  assert.equal(world.store.total('input'), 3)
  world.requests.length = 0
  await (await reconnect(world, noGzip)).record(4)
  await world.pass(2000)
  assert.deepEqual([world.store.total('input'), world.requests.some(({ isGzip }) => isGzip)], [7, false])
})

test('a partial success is counted and never sent again', async () => {
  const world = await offline([4444])
  const partly = { status: 200, text: '{"partialSuccess":{"rejectedDataPoints":"1"}}' }
  await reconnect(world, (text) => (isPoison(text) ? partly : 200))
  await world.pass(120_000)
  assert.equal(world.requests.filter(({ text }) => isPoison(text)).length, 1)
  assert.deepEqual(world.store.total('dropped', 'reason'), { rejected: 1 })
})

test('a collector that refuses all of one sender is not flooded with reports of that', async () => {
  const world = await offline([1])
  await reconnect(world, (text) => (text.includes('"user"') ? 400 : 200))
  await world.pass(300_000)
  const reports = world.requests.map(({ text }) => text).filter((text) => text.includes('export.dropped'))
  assert.equal(new Set(reports).size, 1)
})

test('a batch sent before a slow reply shows the clock to be ahead is kept until its time', async () => {
  const world = createWorld()
  world.skewMs = -3_600_000
  world.replyMs = 3000
  const process = world.start()
  await world.time(process.record(7))
  await world.pass(20_000)
  assert.deepEqual([world.requests.some(({ text }) => hasData(text)), world.spooled().length], [true, 1])
  world.now += 3_600_000
  await reconnect(world)
  await world.pass(20_000)
  assert.deepEqual([world.store.total('input'), world.spooled()], [7, []])
})

test("a host's name is never taken for the kind of a failure", () => {
  for (const host of ['otel.concert.example', 'certs', 'timeout.example.com']) {
    const destination = destinationOf({ endpoint: `https://${host}:4318` }, {}, assert.fail)
    const failure = (message) => unreachable(new Error(message), destination).error
    assert.match(failure(`getaddrinfo ENOTFOUND ${host}`), /name cannot be looked up/)
    assert.match(failure(`${destination.url} failed: connect ECONNREFUSED ${host}:4318`), /cannot be reached/)
    assert.match(failure(`${host}: self-signed certificate`), /not trusted/)
  }
})
