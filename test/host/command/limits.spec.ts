// The real Claude Code on a scripted subscription: from the response's headers to the export and the command.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { byName, commandAt } from '../../harness/command.ts'
import { bash } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { exporting } from '../../harness/exporting.ts'
import { cleanUp, remove } from '../../harness/history.ts'
import { DAY, HOUR, limitHeaders } from '../../harness/plan.ts'
import { login } from '../../harness/providers.ts'

/** An account at 10%, where a dollar takes 2 points. Each prompt lists what its requests cost. */
function account() {
  const state = { percent: 10, resetsAt: Date.now() + 2 * HOUR }
  const week = [0, Date.now() + 3 * DAY]
  state.script = ({ prompt, step }) => {
    const costs = prompt.split(' ').map(Number)
    const headers = limitHeaders({ '5h': [state.percent, state.resetsAt], '7d': week })
    state.percent += costs[step] * 2
    const tools = step < costs.length - 1 ? [bash('pwd')] : undefined
    return { headers, tools, delayMs: 50, usage: { input: 0, output: costs[step] * 50_000 } }
  }
  return state
}

test('two sessions, another machine and a reset are split as scripted, from the history alone too', async (t) => {
  const plan = account()
  const { dev } = await exporting(t, { script: plan.script })
  const ask = async (costs) => (await dev.ask(costs, [], { env: login(dev) })).session_id
  const first = await ask('1 2 1 1')
  plan.percent += 30
  const second = await ask('0.5 1 1.5 0.1')

  const command = commandAt(dev.home)
  const split = async () => {
    const [{ percent, sessions, elsewhere }] = (await command.json(['limits'])).windows
    return [percent, byName(sessions, 'percent'), elsewhere]
  }
  const elsewhere = { percent: 40, beforeFirstReading: 10, whileIdle: 0, unexplained: 30 }
  assert.deepEqual(await split(), [56, { [first]: 10, [second]: 6 }, elsewhere])
  cleanUp(command)
  remove(join(command.config, 'turnmeter'))
  assert.deepEqual(await split(), [56, { [first]: 10, [second]: 6 }, elsewhere])

  Object.assign(plan, { percent: 0, resetsAt: Date.now() + 5 * HOUR })
  const third = await ask('1 1')
  const { windows } = await command.json(['limits', 'all'])
  assert.deepEqual(
    windows.map(({ percent }) => percent),
    [56, 2, 0],
  )
  assert.deepEqual(byName(windows[1].sessions, 'percent'), { [third]: 2 })
})

test('a reading is exported when it changes, and one of nothing too', async (t) => {
  const plan = account()
  const { sink, dev } = await exporting(t, { script: plan.script })
  const talk = dev.converse([], { env: login(dev) })
  for (const cost of ['0.00002', '1', '1']) {
    const sent = sink.total('requests')
    await talk.say(cost)
    await eventually(() => assert.ok(sink.total('requests') > sent))
  }
  await talk.end()
  assert.deepEqual(
    sink
      .points('planUsed')
      .map(({ attributes, value, resource }) => `${attributes.window} ${value} ${resource.billing}`),
    ['five_hour 10 subscription', 'seven_day 0 subscription', 'five_hour 12 subscription'],
  )
})

test('a request that the limit refuses is exported and kept as a full window', async (t) => {
  const headers = limitHeaders({ '5h': [100, Date.now() + HOUR] })
  headers['anthropic-ratelimit-unified-representative-claim'] = 'five_hour'
  const { sink, dev } = await exporting(t, { script: () => ({ status: 429, headers }) })
  await dev.run(['-p', 'go'], { env: { ...login(dev), CLAUDE_CODE_MAX_RETRIES: '0' } })
  assert.deepEqual(sink.total('planUsed', 'window'), { five_hour: 100 })
  assert.match(await commandAt(dev.home).print(['limits', '--short']), /^5h 100%, resets in /)
})

test('with an API key nothing of a plan is exported, and the command shows a block', async (t) => {
  const { sink, dev } = await exporting(t, { script: () => ({ usage: { input: 0, output: 50_000 } }) })
  await dev.ask('go')
  assert.deepEqual([sink.total('requests'), sink.points('planUsed')], [1, []])
  assert.match(await commandAt(dev.home).print(['limits', '--short']), /^block: \$1\.00 · \$12\.00\/h/)
})
