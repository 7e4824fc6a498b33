import assert from 'node:assert/strict'
import { test } from 'node:test'
import { CAUSES } from '../../../src/core/cache/causes.ts'
import { commandWith } from '../../harness/command.ts'
import { apiUsage, conversation, toolUse } from '../../harness/transcript.ts'

const MINUTE_MS = 60_000
const MISS = { read: 20_000, write: 80_000 }

/** A conversation with 100,000 tokens in the cache. */
function warm(setup, usage = { write: 100_000 }) {
  const talk = conversation(setup)
  talk.user('start')
  talk.reply(usage)
  return talk
}

function then(talk, usage, options) {
  talk.user('go on')
  talk.reply(usage, options)
  return talk
}

const found = async (t, ...talks) =>
  (await commandWith(t, ...talks).json(['rebuilds'])).rebuilds.map(({ cause, tokens }) => `${cause} ${tokens}`)

test('a rebuild is listed with when, where, cause, tokens, price and remedy, and totalled by cause', async (t) => {
  const talk = warm()
  talk.wait(6 * MINUTE_MS)
  const command = commandWith(t, then(talk, MISS))
  const { rebuilds, causes, totals } = await command.json(['rebuilds'])
  const { remedy } = CAUSES.expired
  const where = { project: '/home/dev/app', session: talk.session, agentId: 'main', agentType: 'main' }
  const what = { model: 'claude-opus-5-6', cause: 'expired', tokens: 80_000, costUsd: 0.384, remedy, after: null }
  assert.deepEqual(rebuilds, [{ time: '2026-03-10T12:06:04.000Z', ...where, ...what }])
  assert.deepEqual(totals, { count: 1, tokens: 80_000, costUsd: 0.384 })
  assert.deepEqual(causes, [{ cause: 'expired', label: 'cache expired', avoidable: true, remedy, ...totals }])
  const screen = await command.print(['rebuilds'])
  assert.match(screen, /2026-03-10 12:06 +app +\w{8} +main +cache expired +80k +\$0\.38/)
  assert.ok(screen.includes(remedy))
  assert.equal(await command.print(['rebuilds', '--short']), 'all time: 1 rebuild ($0.38) · mostly cache expired\n')
})

test("the cause is the API's own, else what the transcript shows", async (t) => {
  const compacted = warm()
  compacted.compact()
  const hour = warm({}, { write: 100_000, write1h: 100_000 })
  hour.wait(30 * MINUTE_MS)
  const slow = warm()
  slow.user('think hard')
  slow.wait(10 * MINUTE_MS)
  slow.reply(MISS)
  const cases = [
    ['tools_changed', then(warm(), MISS, { diagnostics: { cache_miss_reason: { type: 'tools_changed' } } })],
    ['model_changed', then(warm(), MISS, { model: 'claude-sonnet-5-6' })],
    ['compaction', then(compacted, MISS)],
    ['unknown', then(hour, { ...MISS, write1h: 80_000 })],
    ['settings_changed', then(warm(), { ...MISS, write1h: 80_000 })],
    ['settings_changed', then(warm(), MISS, { extraUsage: { speed: 'fast' } })],
    ['unknown', slow],
  ]
  for (const [cause, talk] of cases) assert.deepEqual(await found(t, talk), [`${cause} 80000`])
})

test('a partial read a minute after a large prefix is a rebuild, and no expiry', async (t) => {
  const talk = warm({}, { write: 700_000 })
  talk.wait(MINUTE_MS)
  assert.deepEqual(await found(t, then(talk, { read: 29_500, write: 672_000 })), ['unknown 670500'])
})

test('growth, a cold subagent, an advisor step and a rewind are no rebuilds', async (t) => {
  const talk = warm()
  const rewindTo = talk.state.parent
  then(talk, { read: 100_000, write: 50_000 })
  const pass = { type: 'message', ...apiUsage({ read: 150_000 }) }
  const blocks = [{ type: 'server_tool_use', id: 'srvtoolu_1', name: 'advisor', input: {} }]
  then(talk, { read: 300_000 }, { blocks, extraUsage: { iterations: [pass, pass] } })
  then(talk, { read: 150_000, write: 9000 })
  talk.state.parent = rewindTo
  then(talk, { read: 100_000, write: 30_000 })
  const child = warm({ session: talk.session, agentId: 'a1' }, { write: 9000 })
  assert.deepEqual(await found(t, talk, child), [])
  assert.deepEqual(await found(t, then(talk, MISS), child), ['unknown 80000'])
})

test('inline subagents that run at once are each compared with themselves', async (t) => {
  const main = warm()
  const inline = { session: main.session, isSidechain: true }
  const [large, small] = [warm(inline, { write: 90_000 }), warm(inline, { write: 5000 })]
  then(large, { read: 90_000, write: 3000 })
  then(small, { read: 1000, write: 4000 })
  main.rows.push(...large.rows.flatMap((row, at) => [row, small.rows[at]]))
  assert.deepEqual(await found(t, main), ['unknown 4000'])
})

test('a rebuild in a window is found though the request before it is outside', async (t) => {
  const talk = warm()
  talk.wait(24 * 60 * MINUTE_MS)
  const { totals } = await commandWith(t, then(talk, MISS)).json(['rebuilds', '--since', '2026-03-11'])
  assert.equal(totals.tokens, 80_000)
})

test('a rebuild inside a turn is put down to tool search or to the wait, and an unknown one shows what came before', async (t) => {
  const after = (name, input, waitMs = 0) => {
    const talk = conversation()
    const call = toolUse(name, input)
    talk.user('go')
    talk.reply({ write: 100_000 }, { blocks: [call] })
    talk.wait(waitMs)
    talk.result(call, 'done')
    talk.reply(MISS)
    return commandWith(t, talk)
  }
  const only = async (command) => (await command.json(['rebuilds'])).rebuilds[0]
  const searched = await only(after('ToolSearch'))
  assert.deepEqual([searched.cause, /tool search/.test(searched.remedy)], ['tool_search', true])
  const waited = await only(after('Bash', {}, 6 * MINUTE_MS))
  assert.deepEqual([waited.cause, waited.remedy], ['expired', CAUSES.expired.remedyInTurn])
  const skilled = after('Skill', { skill: 'review' })
  assert.equal((await only(skilled)).after, 'skill review')
  assert.match(await skilled.print(['rebuilds']), /cause unknown, after skill review/)
})

test('a change in how hard an older version was asked to think is a change of effort', async (t) => {
  const talk = conversation()
  for (const level of ['high', 'none']) {
    talk.user('go', { thinkingMetadata: { level, disabled: false } })
    talk.reply({ write: 100_000 })
  }
  assert.deepEqual(await found(t, talk), ['effort_changed 100000'])
})

test('passes that only the last row of a server-tool response lists still size the cache that then expires', async (t) => {
  const talk = warm()
  const [ids, usage] = [{ id: 'msg_1', requestId: 'req_1' }, { read: 200_000 }]
  then(talk, usage, { ...ids, blocks: [{ type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} }] })
  talk.reply(usage, { ...ids, extraUsage: { iterations: [{ ...apiUsage({ read: 100_000 }), type: 'message' }] } })
  talk.wait(6 * MINUTE_MS)
  assert.deepEqual(await found(t, then(talk, MISS)), ['expired 80000'])
})
