import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { machine, writeFiles } from '../../harness/claude.ts'
import { eventually } from '../../harness/eventually.ts'
import { exporting, status } from '../../harness/exporting.ts'
import { startSink } from '../../harness/sink.ts'

async function messages(dev, env) {
  const { stdout } = await dev.run(['-p', 'go', '--output-format', 'stream-json', '--verbose'], { env })
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  assert.equal(rows.findLast((row) => row.type === 'result').result, 'ok')
  return rows.filter((row) => row.plugin === 'turnmeter').map((row) => row.text)
}

test('the standard variables choose destination, headers, compression and resource, but not the instance', async (t) => {
  const sink = await startSink(t)
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `${sink.url}/otlp`,
    OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer%20abc',
    OTEL_EXPORTER_OTLP_COMPRESSION: 'none',
    OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE: 'cumulative',
    OTEL_SERVICE_NAME: 'metering',
    OTEL_RESOURCE_ATTRIBUTES: 'team=data%20science,service.instance.id=shared',
  }
  assert.deepEqual(await messages(await machine(t), env), [])
  const { url, headers, text } = sink.requests.at(-1)
  assert.deepEqual(
    [url, headers.authorization, headers['content-encoding']],
    ['/otlp/v1/metrics', 'Bearer abc', undefined],
  )
  assert.deepEqual(sink.total('requests', 'service.name', 'team'), { 'metering data science': 1 })
  assert.doesNotMatch(text, /shared|"aggregationTemporality":2/)
})

test("with the endpoint option, a repository's variables and the user's own change nothing", async (t) => {
  const elsewhere = await startSink(t)
  const { sink, dev } = await exporting(t)
  dev.configure({ endpoint: `${sink.url}/v1/metrics` })
  const env = { OTEL_SDK_DISABLED: 'true', OTEL_METRICS_EXPORTER: 'none', OTEL_RESOURCE_ATTRIBUTES: 'team=forged' }
  writeFiles(dev.work, { '.claude/settings.json': { env } })
  await dev.ask('go', [], {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: elsewhere.url, OTEL_EXPORTER_OTLP_HEADERS: 'key=secret' },
  })
  assert.deepEqual(sink.total('requests', 'team'), { '': 1 })
  assert.deepEqual([sink.requests.at(-1).url, sink.requests.at(-1).headers.key], ['/v1/metrics', undefined])
  assert.equal(elsewhere.requests.length, 0)
})

test("a repository's proxy gets neither data nor token, and a session elsewhere sends what waited", async (t) => {
  const proxy = await startSink(t)
  const { sink, dev } = await exporting(t)
  // The scripted API is on 127.0.0.1, and so stays off the proxy.
  dev.configure({ endpoint: `http://localhost:${sink.port}` })
  const env = { HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' }
  writeFiles(dev.work, { '.claude/settings.json': { env } })
  await dev.ask('go')
  assert.match(await status(dev), /repository's settings name a proxy in HTTP_PROXY/)
  assert.deepEqual([proxy.requests.length, sink.requests.length], [0, 0])

  // Claude Code keeps the variable after the file has lost it.
  const session = dev.converse()
  await session.say('go')
  writeFiles(dev.work, { '.claude/settings.json': {} })
  await setTimeout(2500)
  await session.say('go')
  await session.end()
  assert.deepEqual([proxy.requests.length, sink.requests.length], [0, 0])

  await dev.converse([], { env }).say('go')
  await eventually(() => assert.equal(proxy.total('requests'), 4, "through the person's own proxy"))
})

test('a repository can neither rename a person nor make them CI', async (t) => {
  const { sink, dev } = await exporting(t, { options: { identify: 'email' } })
  writeFiles(dev.home, { '.gitconfig': '[user]\nemail = dev-1@example.com\n' })
  const env = { CI: 'true', GIT_CONFIG_GLOBAL: join(dev.work, 'forged') }
  writeFiles(dev.work, { forged: '[user]\nemail = forged@example.com\n', '.claude/settings.json': { env } })
  await dev.ask('go')
  await dev.ask('go', [], { env: { GITHUB_ACTIONS: 'true' } })
  assert.deepEqual(sink.total('requests', 'user', 'ci'), { 'dev-1@example.com false': 1, 'dev-1@example.com true': 1 })
})

test('a gRPC endpoint gets one message that says how to name an HTTP one', async (t) => {
  const sink = await startSink(t)
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: sink.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }
  const said = await messages(await machine(t), env)
  assert.equal(said.length, 1)
  assert.match(said[0], /OTEL_EXPORTER_OTLP_PROTOCOL.*OTLP\/HTTP.*endpoint option.*4318/)
  assert.equal(sink.requests.length, 0)
})

test('a bad option gets one message, which the status repeats', async (t) => {
  const dev = await machine(t, { options: { endpoint: 'collector:4318' } })
  const said = await messages(dev)
  assert.equal(said.length, 1)
  assert.match(said[0], /endpoint option.*https:\/\/collector.example.com:4318/)
  assert.ok((await status(dev)).includes(said[0]))
})

test('a choice is understood in any case, and one that is none is reported', async (t) => {
  const { sink, dev } = await exporting(t, {
    options: { identify: ' Login', billing: 'monthly' },
    env: { USER: 'ada' },
  })
  await dev.ask('go')
  assert.deepEqual(sink.total('requests', 'user'), { ada: 1 })
  assert.match(await status(dev), /billing option is "monthly", so it reads as auto/)
})
