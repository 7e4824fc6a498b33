// A copy that a person installed, on a machine whose managed settings keep Claude Code's events from it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ADVISOR, assertAllBilled, assertDollars, bash, subagent } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'

const managed = { cleanupPeriodDays: 30 }

test('the request that crosses the budget has its tokens, and a mapped model its own price', async (t) => {
  const script = () => ({ tools: [bash('pwd')], model: 'claude-sonnet-4-5', usage: { input: 100_000, output: 10_000 } })
  const { sink, dev } = await exporting(t, { script, managed, options: { models: 'team-default=claude-sonnet-4-5' } })
  await dev.run(['-p', 'go', '--model', 'team-default', '--max-budget-usd', '1'])
  await assertAllBilled(dev.api, sink.total)
  assert.deepEqual(sink.total('requests', 'model', 'outcome'), { 'claude-sonnet-4-5 ok': 2 })
  assertDollars(sink.total('cost'), 0.9)
})

test("the advisor is kept apart, with a subagent's model and tokens", async (t) => {
  const script = replies({ go: [{ advisor: ADVISOR, tools: [subagent('task')] }, {}], task: { advisor: ADVISOR } })
  const { sink, dev } = await exporting(t, { script, managed, env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } })
  const { total_cost_usd } = await dev.ask('go')
  assertDollars(sink.total('cost'), total_cost_usd)
  const costs = sink.total('cost', 'agent.type', 'source', 'model')
  for (const group of ['main advisor unknown', `general-purpose advisor ${ADVISOR.model}`])
    assertDollars(costs[group], 0.256, group)
})

test('the rebuild after a compaction is still put down to it', async (t) => {
  const table = {
    big: { usage: { write: 100_000 } },
    on: { usage: { read: 100_000 } },
    after: { usage: { write: 9000 } },
    compaction: { text: '<summary>x</summary>' },
  }
  const { sink, dev } = await exporting(t, { script: replies(table), managed })
  const session = dev.converse()
  for (const prompt of ['big', 'on', 'on', 'on', '/compact']) await session.say(prompt)
  const { total_cost_usd } = await session.say('after')
  await session.end()
  assert.deepEqual(sink.total('rebuiltTokens', 'cause'), { compaction: 9000 })
  assertDollars(sink.total('cost'), total_cost_usd)
})
