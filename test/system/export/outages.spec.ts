// Each test breaks one thing between a real Claude Code and the real Prometheus, and then counts to the token.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { cpSync } from 'node:fs'
import { connect } from 'node:net'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { DAY_MS } from '../../../src/core/time.ts'
import { machine } from '../../harness/claude.ts'
import { shiftedClock } from '../../harness/clock.ts'
import { eventually } from '../../harness/eventually.ts'
import { spooled, status } from '../../harness/exporting.ts'
import { serve } from '../../harness/serve.ts'
import { team } from '../../harness/team.ts'

test('connection refused', async (t) => {
  const { stack, dev, isExact } = await team(t)
  await stack.collector.kill()
  await dev.ask('one')
  await dev.ask('two')
  assert.equal(spooled(dev).length, 2)
  await stack.collector.start()
  await dev.converse().say('three')
  await isExact()
  await eventually(() => assert.deepEqual(spooled(dev), []))
})

for (const fault of ['hang', 429, 503, 'lose reply']) {
  test(`${fault}, in a session that goes on and in one that ends`, async (t) => {
    const { relay, dev, isExact } = await team(t, { isRelayed: true })
    const session = dev.converse()
    await session.say('before')
    await isExact()
    relay.fault = fault
    await session.say('during')
    await dev.ask('one-shot')
    await eventually(() => assert.ok(relay.faults >= 2 && spooled(dev).length >= 2))
    relay.fault = undefined
    await isExact()
    await eventually(() => assert.deepEqual(spooled(dev), []))
    await sleep(500)
    await isExact()
  })
}

test('401, then the token is fixed', async (t) => {
  const { dev, options, isExact } = await team(t)
  dev.configure({ ...options, headers: 'Authorization=Bearer wrong' })
  await dev.ask('one')
  assert.match(await status(dev), /answered 401/)
  dev.configure(options)
  await dev.converse().say('two')
  await isExact()
})

test('kill -9 of Claude Code two seconds after a response', async (t) => {
  const { relay, dev, isExact } = await team(t, { isRelayed: true })
  relay.fault = 'hang'
  // The turn is still open, so nothing that runs at its end has had a chance.
  const tools = [{ name: 'Bash', input: { command: 'pwd' } }]
  const script = dev.api.script
  dev.api.script = (request) => (request.step === 0 ? { ...script(), tools } : new Promise(() => {}))
  const { child, exited } = dev.start(['-p', 'one'])
  child.stdin.end()
  await eventually(() => assert.equal(dev.api.requests.length, 2))
  await sleep(2000)
  child.kill('SIGKILL')
  await exited
  relay.fault = undefined
  dev.api.script = script
  await dev.converse().say('two')
  await isExact()
})

test('kill -9 of the collector after it answered', async (t) => {
  const { stack, dev, isExact } = await team(t)
  await stack.prometheus.kill()
  await dev.converse().say('one')
  await eventually(async () => assert.match(await status(dev), /Last success\W+\d.*Backlog\W+none/s))
  await sleep(1500)
  assert.deepEqual(spooled(dev), [])
  await stack.collector.kill('SIGKILL')
  await Promise.all([stack.prometheus.start(), stack.collector.start()])
  await isExact()
})

test('Prometheus killed and restarted', async (t) => {
  const { stack, dev, isExact } = await team(t)
  const session = dev.converse()
  await session.say('before')
  await isExact()
  await stack.prometheus.kill('SIGKILL')
  await session.say('during')
  await sleep(1500)
  await stack.prometheus.start()
  await session.say('after')
  await isExact()
})

test('a week-old backlog arrives at its true time, behind newer data', async (t) => {
  const { stack, relay, dev, options, isExact } = await team(t, { isRelayed: true })
  await (await machine(t, { api: dev.api, options })).ask('a colleague, today')
  await isExact()
  await relay.close()
  for (const offset of ['-7d', '-7d', '-3d']) await dev.ask('offline', [], { env: shiftedClock(offset) })
  await new Promise((resolve) => relay.server.listen(relay.port, '127.0.0.1', resolve))
  await dev.converse().say('back')
  await isExact()
  const around = async (days) =>
    (await stack.query('sum(sum_over_time(turnmeter_requests[1h]))', Date.now() - days * DAY_MS + 60_000))[0]?.value
  assert.deepEqual([await around(7), await around(3)], [2, 1])
  await eventually(async () => {
    const [most] = await stack.query('max(max_over_time(turnmeter_export_backlog[1h]))', Date.now() + 60_000)
    assert.equal(most.value, 3)
  })
})

test('20 sessions at once under CPU load', async (t) => {
  const { dev, isExact } = await team(t)
  const burners = [1, 2].map(() =>
    spawn(process.execPath, ['-e', 'for (const end = Date.now() + 120000; Date.now() < end; );']),
  )
  const stop = () => burners.map((burner) => burner.kill())
  t.after(stop)
  const play = async (session) => {
    for (const prompt of ['one', 'two', 'three']) await session.say(prompt)
    await session.end()
  }
  await Promise.all(Array.from({ length: 20 }, () => play(dev.converse())))
  stop()
  await dev.converse().say('later')
  assert.equal(dev.api.billed.length, 61)
  await isExact()
})

for (const [where, isSamePath] of [
  ['side by side', false],
  ['each at the same path, under the same host name', true],
]) {
  test(`parallel runs from copies of one home, ${where}`, async (t) => {
    const { stack, dev, isExact } = await team(t)
    await dev.ask('while the image is built')
    const runs = Array.from({ length: 8 }, (_, index) => {
      const copy = `${dev.home}-${index}`
      cpSync(dev.home, copy, { recursive: true, preserveTimestamps: true })
      const wrap = ['unshare', '--mount', 'sh', '-c', 'mount --bind "$0" "$HOME" && exec "$@"', copy]
      return isSamePath ? { wrap } : { env: { HOME: copy } }
    })
    await Promise.all(runs.map((run) => dev.ask('job', [], run)))
    await isExact()
    assert.equal(Object.keys(await stack.total('requests', { by: ['service.instance.id'] })).length, 9)
  })
}

test('through a proxy, to a collector with a private CA', async (t) => {
  const { stack, dev, options, isExact } = await team(t, { stack: { tls: true } })
  const proxy = await serve((_, response) => response.writeHead(405).end())
  const tunnels = []
  proxy.server.on('connect', (request, client) => {
    const upstream = connect(stack.ports[4318], '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'))
    tunnels.push({ to: request.url, client })
    client
      .on('error', () => {})
      .pipe(upstream.on('error', () => {}))
      .pipe(client)
  })
  t.after(() => tunnels.map(({ client }) => client.destroy()) && proxy.close())
  dev.configure({ ...options, endpoint: `https://localhost:${stack.ports[4318]}` })
  const env = { HTTPS_PROXY: proxy.url, NO_PROXY: '127.0.0.1' }

  await dev.ask('before the CA is trusted', [], { env })
  assert.match(await status(dev, { env }), /certificate is not trusted.*NODE_EXTRA_CA_CERTS/s)
  tunnels.splice(0).map(({ client }) => client.destroy())
  await dev.converse([], { env: { ...env, NODE_EXTRA_CA_CERTS: stack.caFile } }).say('after')
  await isExact()
  assert.equal(tunnels[0].to, `localhost:${stack.ports[4318]}`)
})
