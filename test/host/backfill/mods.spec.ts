// A backfill beside the real Claude Code, with this mod, with that of release 0.1.0, and with none.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { assertSame, assertWhole, commandOn, leftOut, pastTalk, saveTalks, storedIn } from '../../harness/backfill.ts'
import { machine } from '../../harness/claude.ts'
import { bash, busyDay } from '../../harness/conversation.ts'
import { patient } from '../../harness/doctor.ts'
import { eventually } from '../../harness/eventually.ts'
import { dataFolder, spooled } from '../../harness/exporting.ts'
import { remove } from '../../harness/history.ts'
import { earlierRelease } from '../../harness/rollout.ts'
import { startSink } from '../../harness/sink.ts'

const NO_MOD = { plugins: [] }

/** A machine with a month-old conversation, and a destination that no session has used yet. */
async function rolledOut(t, options = {}, setup = {}) {
  const sink = await startSink(t)
  const dev = await machine(t, { isNew: true, options: { endpoint: sink.url, ...options }, ...setup })
  const command = commandOn(dev)
  saveTalks(command.config, pastTalk(30))
  return { sink, dev, command, backfill: (...args) => command.json(['backfill', ...args]) }
}

for (const history of [true, false]) {
  test(`with history ${history ? 'on' : 'off'}, sessions with the mod, without it and with no destination all count once`, async (t) => {
    const { sink, dev, command, backfill } = await rolledOut(t, { history }, { script: busyDay })
    const { session_id: session } = await dev.ask('before', [], NO_MOD)
    const live = await dev.ask('live', ['--resume', session])
    await dev.ask('after', ['--resume', session], NO_MOD)
    dev.configure({ history })
    await dev.ask('no destination')
    dev.configure({ history, endpoint: sink.url })
    await dev.ask('live again')
    const before = await storedIn(sink)
    const outcome = await backfill()
    // The mod has the advisor's dollars, but does not count it as a request. The backfill adds only its tokens.
    const { totals } = await command.json()
    assertSame(await storedIn(sink), { ...totals, requests: totals.requests - 2 })
    assert.deepEqual(Object.keys(leftOut(outcome)), ['live'])
    assert.ok(live.total_cost_usd > 0 && Math.abs(leftOut(outcome).live - before.costUsd) < 1e-6)
    assert.equal((await backfill()).sent.points, 0)
    assert.equal(
      sink.total('toolCalls'),
      (await command.json()).tools.reduce((sum, { calls }) => sum + calls, 0),
    )
  })
}

test('it and the mod send as one user, whichever comes first, with the token that Claude Code stored', async (t) => {
  const sink = await startSink(t)
  const { dev, command, install } = await patient(t, { isNew: true })
  saveTalks(command.config, pastTalk(30))
  await install({ endpoint: sink.url, headers: 'Authorization=Bearer stored', team: 'web' })
  await command.json(['backfill'])
  await dev.ask('go')
  const senders = sink.total('requests', 'user', 'team', 'provider', 'billing', 'ci')
  assert.match(JSON.stringify(senders), /^\{"[\da-f]{12} web gateway api false":3\}$/)
  assert.deepEqual([...new Set(sink.requests.map(({ headers }) => headers.authorization))], ['Bearer stored'])

  await dev.run(['plugin', 'uninstall', 'turnmeter'])
  await dev.ask('with no mod')
  await install({ endpoint: sink.url })
  await command.json(['backfill'])
  await assertWhole(sink, command)
})

test('a session that is running or was killed is left to its mod, over a /clear too', async (t) => {
  const { sink, dev, command, backfill } = await rolledOut(t, { history: false })
  const session = dev.converse()
  for (const prompt of ['one', '/clear', 'two']) await session.say(prompt)
  await eventually(async () => assert.equal((await command.json()).totals.requests, 4))
  assert.deepEqual(Object.keys(leftOut(await backfill())), ['running'])
  await eventually(() => assertWhole(sink, command))
  session.child.kill('SIGKILL')
  await session.exited
  assert.equal((await backfill()).sent.points, 0)
})

test('batches that wait in the spool are delivered, and not made again', async (t) => {
  const { sink, dev, command, backfill } = await rolledOut(t, {}, { isNew: false })
  sink.answer = (response) => response.writeHead(401).end()
  await dev.ask('go')
  assert.ok(spooled(dev).length > 0)
  sink.answer = () => false
  await backfill()
  assert.deepEqual([spooled(dev), sink.total('requests', 'backfill')], [[], { '': 1, true: 2 }])
  await assertWhole(sink, command)
})

test('what the mod sent to another address is left out, until that is said to be another store', async (t) => {
  const { dev, command, backfill } = await rolledOut(t)
  const { total_cost_usd: usd } = await dev.ask('go')
  const next = await startSink(t)
  dev.configure({ endpoint: next.url })
  assert.ok(Math.abs(leftOut(await backfill()).elsewhere - usd) < 1e-8)
  await backfill('--new-store')
  await backfill()
  await assertWhole(next, command)
})

test("release 0.1.0's sessions are left out, before and after this mod's, and the session just before them is sent", async (t) => {
  const released = { plugins: [earlierRelease(t)] }
  const { sink, dev, command, backfill } = await rolledOut(t, { history: false })
  await dev.ask('no mod yet', [], NO_MOD)
  const first = await dev.ask('released', [], released)
  assert.deepEqual(Object.keys(leftOut(await backfill())), ['released'])
  await assertWhole(sink, command)
  await dev.ask('upgraded')
  const second = await dev.ask('a session from before the upgrade', [], released)
  await dev.ask('upgraded')
  assert.ok(Math.abs(leftOut(await backfill()).released - first.total_cost_usd - second.total_cost_usd) < 1e-8)
  await assertWhole(sink, command)
})

test("release 0.1.0 is seen between two of this mod's sessions, by its lane alone", async (t) => {
  const { sink, dev, command, backfill } = await rolledOut(t)
  await dev.ask('upgraded')
  await dev.ask('released', [], { plugins: [earlierRelease(t)] })
  await dev.ask('upgraded')
  assert.deepEqual(Object.keys(leftOut(await backfill())), ['live', 'released'])
  await assertWhole(sink, command)
})

test('release 0.1.0 is seen in CI, where it takes no lane', async (t) => {
  const { sink, dev, command, backfill } = await rolledOut(t)
  await dev.ask('released', [], { plugins: [earlierRelease(t)], env: { CI: 'true' } })
  await backfill()
  await assertWhole(sink, command)
})

for (const isUsedAgain of [false, true]) {
  test(`with release 0.1.0's data folder deleted${isUsedAgain ? ' and made again' : ''}, its time is left out, run after run`, async (t) => {
    const { sink, dev, command, backfill } = await rolledOut(t)
    await dev.ask('released', [], { plugins: [earlierRelease(t)] })
    remove(dataFolder(dev))
    if (isUsedAgain) await dev.ask('upgraded')
    for (let run = 0; run < 2; run++) assert.ok(leftOut(await backfill()).lost > 0)
    await assertWhole(sink, command)
  })
}

test("release 0.1.0's sessions with no destination are sent", async (t) => {
  const { sink, dev, command, backfill } = await rolledOut(t)
  dev.configure({})
  await dev.ask('released', [], { plugins: [earlierRelease(t)] })
  dev.configure({ endpoint: sink.url })
  assert.deepEqual(leftOut(await backfill()), {})
  await assertWhole(sink, command)
})

test("with this mod's notes deleted, its sessions are still not sent", async (t) => {
  for (const history of [true, false]) {
    const { sink, dev, command, backfill } = await rolledOut(t, { history })
    await dev.ask('go')
    remove(join(command.config, 'turnmeter/exported-v1'))
    await backfill()
    await assertWhole(sink, command)
  }
})

test("what was metered with no destination is sent, though another plugin's data is older", async (t) => {
  const sink = await startSink(t)
  const { dev, command, install } = await patient(t, { isNew: true })
  mkdirSync(join(command.config, 'plugins/data/other-plugin'), { recursive: true })
  await install({})
  await dev.ask('no destination')
  const hasNotes = () => existsSync(join(command.config, 'turnmeter/exported-v1'))
  assert.ok(!hasNotes())
  await install({ endpoint: sink.url })
  await dev.ask('live')
  assert.ok(hasNotes())
  assert.deepEqual(Object.keys(leftOut(await command.json(['backfill']))), ['live'])
  await assertWhole(sink, command)
})

test("a backfill in the middle of a session's first turn leaves that turn to the mod", async (t) => {
  const { sink, dev, command, backfill } = await rolledOut(t, { history: false })
  const outcomes = []
  dev.api.script = async ({ step }) => {
    if (step === 0) return { tools: [bash('pwd')] }
    outcomes.push(await backfill())
    return { text: 'done' }
  }
  await dev.ask('go')
  assert.deepEqual(Object.keys(leftOut(outcomes[0])), ['running'])
  await backfill()
  await assertWhole(sink, command)
})
