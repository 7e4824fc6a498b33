// Requests that do not end well are billed all the same.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { commandAt } from '../../harness/command.ts'
import { assertAllBilled, assertDollars, bash, subagent } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'

const LONG = { thinking: 'hm '.repeat(100), text: 'word '.repeat(60), tools: [bash('pwd')] }

for (const holdAt of ['start', 'thinking', 'text', 'tool_use']) {
  test(`a request that is interrupted at its ${holdAt} has its tokens and its rebuild`, async (t) => {
    const table = { warm: { usage: { write: 130_000 } }, slow: { ...LONG, holdAt, usage: { write: 131_000 } } }
    const { sink, dev } = await exporting(t, { script: replies(table) })
    const session = dev.converse()
    await session.say('warm')
    const interrupted = session.say('slow')
    await once(dev.api.events, 'held')
    await session.control({ subtype: 'interrupt' })
    const { total_cost_usd } = await interrupted
    await session.end()

    await assertAllBilled(dev.api, sink.total)
    assert.deepEqual(sink.total('requests', 'outcome'), { ok: 1, interrupted: 1 })
    assert.equal(sink.total('rebuiltTokens'), 130_000)
    assertDollars(sink.total('cost', 'model')['claude-opus-5-6'], total_cost_usd)
    const { totals } = await commandAt(dev.home).json()
    assertDollars(totals.costUsd, total_cost_usd, 'the command')
    assert.equal(totals.tokens.output, sink.total('output'))
  })
}

test('a stream that drops and is retried is two requests, each with its tokens and model', async (t) => {
  const attempts = [{ dropAt: 'start', usage: { write: 100_000 } }, { usage: { read: 100_000 } }]
  const { sink, dev } = await exporting(t, { script: () => attempts.shift() })
  const { total_cost_usd } = await dev.ask('go')
  await assertAllBilled(dev.api, sink.total)
  assert.deepEqual(sink.total('requests', 'model', 'outcome'), { 'claude-opus-5-6 error': 1, 'claude-opus-5-6 ok': 1 })
  assertDollars(sink.total('cost', 'model')['claude-opus-5-6'], total_cost_usd)
})

test('the request that crosses --max-budget-usd has its tokens, and did not fail', async (t) => {
  const { sink, dev } = await exporting(t, { script: () => ({ tools: [bash('pwd')], usage: { write: 100_000 } }) })
  await dev.run(['-p', 'go', '--max-budget-usd', '0.75'])
  await assertAllBilled(dev.api, sink.total)
  assert.deepEqual(sink.total('requests', 'outcome'), { ok: 2 })
})

for (const signal of ['SIGTERM', 'SIGHUP']) {
  test(`requests in flight at ${signal} are counted as interrupted`, async (t) => {
    const held = { holdAt: 'text' }
    const script = replies({ go: [{ tools: [subagent('task', 'Explore')] }, held], task: held })
    const { sink, dev } = await exporting(t, { script })
    const { child, exited } = dev.start(['-p', 'go'])
    child.stdin.end()
    await new Promise((resolve) => dev.api.events.once('held', () => dev.api.events.once('held', resolve)))
    child.kill(signal)
    assert.equal((await exited).stdout, '')
    const requests = sink.total('requests', 'agent.type', 'outcome')
    assert.deepEqual(requests, { 'main ok': 1, 'main interrupted': 1, 'Explore interrupted': 1 })
  })
}

test("a search's own request is counted with its fee, and a refusal as one", async (t) => {
  const search = { usage: { input: 5000 }, extraUsage: { server_tool_use: { web_search_requests: 5 } } }
  const steps = [{ tools: [{ name: 'WebSearch', input: { query: 'cats' } }] }, { stopReason: 'refusal' }]
  const script = ({ first }) => (first === 'go' ? steps.shift() : search)
  const prices = JSON.stringify({
    overrides: { 'claude-opus-5-6': { input: 2, output: 0, cacheRead: 0, cacheWrite: 0 } },
  })
  const { sink, dev } = await exporting(t, { script, options: { prices } })
  await dev.run(['-p', 'go', '--allowedTools', 'WebSearch'])
  await assertAllBilled(dev.api, sink.total)
  assert.equal(sink.total('requests', 'outcome').refused, 1)
  assertDollars(sink.total('cost', 'source').other, 0.01 + 0.05)
  assertDollars((await commandAt(dev.home).json()).totals.costUsd, sink.total('cost'), 'the command')
})
