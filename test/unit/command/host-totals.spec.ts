// Claude Code writes its own total into a transcript as it exits. What no row explains is counted, and named.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { byName, commandWith } from '../../harness/command.ts'
import { conversation, MODEL } from '../../harness/transcript.ts'

const SONNET = 'claude-sonnet-4-6'
const DAY_MS = 86_400_000

/** `models` is `{ id: [usd, input, output, searches] }`. */
function exit(talk, models, startTime = 1) {
  const modelUsage = {}
  for (const [id, [costUSD, inputTokens = 0, outputTokens = 0, webSearchRequests = 0]] of Object.entries(models)) {
    modelUsage[id] = { inputTokens, outputTokens, webSearchRequests, costUSD }
  }
  const totalCostUSD = Object.values(models).reduce((sum, [usd]) => sum + usd, 0)
  talk.rows.push({ type: 'cost-state', sessionId: talk.session, totalCostUSD, startTime, modelUsage })
  return talk
}

function asked(usage, options, talk = conversation()) {
  talk.user('go')
  talk.reply(usage, options)
  return talk
}

const costs = ({ totals }) => [totals.costUsd, totals.unexplained.costUsd, totals.requests]

test("a search that is in no row is counted from Claude Code's total, and the report says so", async (t) => {
  const talk = asked({ input: 2000, output: 200 }, { model: SONNET })
  const command = commandWith(t, exit(talk, { [SONNET]: [0.0825, 20_000, 500, 1] }))
  const report = await command.json()
  assert.deepEqual(costs(report), [0.0825, 0.0735, 1])
  assert.deepEqual([report.totals.tokens.input, report.totals.unexplained.tokens.input], [20_000, 18_000])
  assert.match(await command.print([]), /\$0\.07 of the cost is in Claude Code's own totals/)
  assert.equal((await command.json(['session'])).costUsdByPart.unexplained, 0.0735)
})

test('rows that kept their first output count get the rest of it, under their model', async (t) => {
  const talk = exit(asked({ input: 1000, output: 1 }), { [MODEL]: [1.004, 1000, 50_000] })
  const { models } = await commandWith(t, talk).json()
  assert.deepEqual([byName(models, 'costUsd'), models[0].tokens.output], [{ [MODEL]: 1.004 }, 50_000])
})

test('a total that the rows explain adds nothing, also where Claude Code priced another model or guessed', async (t) => {
  const usage = { input: 100_000, output: 10_000 }
  for (const [row, total] of [
    [{}, { [SONNET]: [0.45, 100_000, 10_000] }],
    [{ requestedModel: MODEL }, { [MODEL]: [0.6, 100_000, 10_000] }],
    [{ requestedModel: 'team-default' }, { 'team-default': [0.6, 100_000, 10_000] }],
    [{}, { 'team-default': [0.6, 100_000, 10_000] }],
  ]) {
    const { totals } = await commandWith(t, exit(asked(usage, { model: SONNET, row }), total)).json()
    assert.deepEqual([totals.costUsd, totals.tokens.input], [0.45, 100_000], JSON.stringify(total))
  }
})

test("each run's remainder counts on its own day, and rows after the last total are added to it", async (t) => {
  const talk = exit(asked({ output: 50_000 }), { [MODEL]: [3, 0, 150_000] })
  talk.wait(DAY_MS)
  exit(asked({ output: 50_000 }, {}, talk), { [MODEL]: [8, 0, 400_000] })
  talk.wait(DAY_MS)
  const command = commandWith(t, asked({ output: 50_000 }, {}, talk))
  assert.deepEqual(Object.values(byName((await command.json()).groups, 'costUsd')), [3, 5, 1])
  assert.deepEqual(costs(await command.json(['--since', '2026-03-11', '--until', '2026-03-11'])), [5, 4, 1])
})

test("a fork's total starts from its parent's, which is not counted again", async (t) => {
  const parent = asked({ output: 50_000 })
  const fork = conversation({ at: parent.state.now })
  fork.rows.push(...parent.rows.map((row) => ({ ...row, sessionId: fork.session, requestSessionId: parent.session })))
  exit(parent, { [MODEL]: [3, 0, 150_000] })
  exit(asked({ output: 50_000 }, {}, fork), { [MODEL]: [4.5, 0, 225_000] })
  const command = commandWith(t, parent, fork)
  const { groups } = await command.json(['--by', 'session'])
  assert.deepEqual(byName(groups, 'costUsd'), { [parent.session]: 3, [fork.session]: 1.5 })
  assert.equal((await command.json(['session', fork.session])).totals.costUsd, 1.5)
})

test("a subagent's rows explain their part, and the `prices` option applies to what is left", async (t) => {
  const main = asked({ output: 50_000 })
  const child = asked({ output: 50_000 }, {}, conversation({ session: main.session, agentId: 'a1' }))
  const settings = { pluginConfigs: { turnmeter: { options: { prices: '{"multiplier": 0.5}' } } } }
  const command = commandWith(t, exit(main, { [MODEL]: [3, 0, 150_000] }), child, { 'settings.json': settings })
  assert.deepEqual(costs(await command.json()), [1.5, 0.5, 2])
})

test('a session whose only request was cut short before any row is still found', async (t) => {
  const talk = conversation()
  talk.user('go')
  const command = commandWith(t, exit(talk, { [MODEL]: [0.4, 100_000] }))
  assert.deepEqual(costs(await command.json(['session'])), [0.4, 0.4, 0])
})
