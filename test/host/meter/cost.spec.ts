import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { canonicalModel } from '../../../src/core/price/model-name.ts'
import { ADVISOR, assertDollars, bash, busyDay, subagent } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'
import { bedrock } from '../../harness/providers.ts'

const ADVISOR_USD = (30_000 * 8 + 400 * 40) / 1e6
const plain = { usage: { input: 1000, output: 1000, write: 10_000 } }
const PLAIN_USD = (1000 * 4 + 1000 * 20 + 10_000 * 5) / 1e6

const hostByModel = (result) =>
  Object.fromEntries(Object.entries(result.modelUsage).map(([model, used]) => [canonicalModel(model), used.costUSD]))

test('cost equals the ledger by model and agent, with subagents on two models and the advisor', async (t) => {
  const { sink, dev } = await exporting(t, { script: busyDay })
  const recorder = dev.mod(
    'recorder',
    `export function register(on) {
      on('turn.complete', async ($, e, next) => {
        const agent = (await $.agent.list()).find(({ id }) => id === e.agentId)
        if (agent) $.ui.log(JSON.stringify([agent.id, agent.cost.usd]))
        return next(e)
      })
    }`,
  )
  const { stdout } = await dev.run(['-p', 'go', '--output-format', 'stream-json', '--verbose'], {
    plugins: [ROOT, recorder],
  })
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const result = rows.findLast((row) => row.type === 'result')

  assertDollars(sink.total('cost'), result.total_cost_usd)
  const { [ADVISOR.model]: advisor, ...models } = hostByModel(result)
  assert.equal(Object.keys(models).length, 2)
  for (const [model, usd] of Object.entries(models)) assertDollars(sink.total('cost', 'model')[model], usd, model)
  assertDollars(sink.total('cost', 'source', 'model')['advisor unknown'], advisor)
  const agents = rows.filter((row) => row.plugin === 'recorder').map((row) => JSON.parse(row.text))
  assert.equal(agents.length, 3)
  for (const [id, usd] of agents) assertDollars(sink.total('cost', 'agent.id')[id], usd, id)
})

test('foreground subagents, which leave the list as they end, keep their cost', async (t) => {
  const tools = Array.from({ length: 8 }, () => subagent('task'))
  const script = replies({ go: [{ tools }, {}], task: [{ tools: [bash('pwd')], ...plain }, plain] })
  const { sink, dev } = await exporting(t, { script, env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } })
  const result = await dev.ask('go')
  const { main, ...agents } = sink.total('cost', 'agent.id')
  assert.equal(Object.keys(agents).length, 8)
  for (const usd of Object.values(agents)) assertDollars(usd, 2 * PLAIN_USD)
  assertDollars(main, result.total_cost_usd - 16 * PLAIN_USD)
  assert.deepEqual(Object.keys(sink.total('cost', 'source')), ['step'])
})

test("a subagent's advisor is exported with the model and tokens that the host gives it", async (t) => {
  const script = replies({ go: [{ tools: [subagent('task')] }, {}], task: { advisor: ADVISOR, ...plain } })
  const { sink, dev } = await exporting(t, { script })
  await dev.ask('go')
  const group = `general-purpose advisor ${ADVISOR.model}`
  assertDollars(sink.total('cost', 'agent.type', 'source', 'model')[group], ADVISOR_USD)
  assert.equal(sink.total('input', 'agent.type', 'source', 'model')[group], ADVISOR.input)
  assertDollars(sink.total('cost', 'agent.type', 'source')['general-purpose step'], PLAIN_USD)
})

test("a subagent's compaction is exported under its agent and model, and explains the rebuild after it", async (t) => {
  const full = { tools: [bash('pwd')], usage: { read: 900_000, write: 99_000 } }
  const steps = [{ tools: [bash('pwd')], usage: { write: 900_000 } }, full, { usage: { write: 8000 } }]
  const script = ({ first, step, isCompaction }) => {
    if (isCompaction) return { text: '<summary>So far.</summary>', usage: { input: 777 } }
    if (first === 'go') return { tools: step === 0 ? [subagent('task')] : undefined }
    return dev.api.requests.some((request) => request.isCompaction) ? steps[2] : (steps[step] ?? full)
  }
  const { sink, dev } = await exporting(t, { script })
  const result = await dev.ask('go')
  const { model } = dev.api.billed.find((bill) => bill.isCompaction)
  assert.equal(sink.total('input', 'agent.type', 'source', 'model')[`general-purpose compaction ${model}`], 777)
  assert.equal(sink.total('requests', 'source').compaction, 1)
  assert.deepEqual(sink.total('rebuiltTokens', 'agent.type', 'cause'), { 'general-purpose compaction': 8000 })
  assertDollars(sink.total('cost'), result.total_cost_usd)
})

test('an interrupt and a compaction are counted, and the total stays that of the ledger', async (t) => {
  const slow = { text: 'word '.repeat(400), holdMs: 60_000, usage: { read: 10_000 } }
  const compaction = { text: '<summary>So far.</summary>', usage: { read: 10_000, output: 700 } }
  const { sink, dev } = await exporting(t, { script: replies({ plain, slow, compaction }) })
  const session = dev.converse(['--include-partial-messages'])
  await session.say('plain')
  const interrupted = session.say('slow')
  await new Promise((resolve) =>
    session.rows.on('stream_event', ({ event }) => event.type === 'content_block_stop' && resolve()),
  )
  await session.control({ subtype: 'interrupt' })
  await interrupted
  await session.say('/compact')
  const result = await session.say('plain')
  await session.end()

  assertDollars(sink.total('cost'), result.total_cost_usd)
  assert.deepEqual(sink.total('requests', 'source', 'outcome'), {
    'step ok': 2,
    'step interrupted': 1,
    'compaction ok': 1,
  })
  assert.equal(sink.total('output', 'source', 'model')[`compaction ${dev.api.billed[0].model}`], 700)
  assertDollars(sink.total('cost', 'source').compaction, (10 * 4 + 10_000 * 0.2 + 700 * 20) / 1e6)
})

test('a resumed or forked session exports only what it adds, and two resumes at once add up', async (t) => {
  const { sink, dev } = await exporting(t, { script: () => plain })
  const { session_id } = await dev.ask('one')
  const resumed = await dev.ask('two', ['--resume', session_id])
  assertDollars(resumed.total_cost_usd, 2 * PLAIN_USD, "the host's restored total")
  await dev.ask('three', ['--resume', session_id, '--fork-session'])
  await Promise.all(['four', 'five'].map((prompt) => dev.ask(prompt, ['--resume', session_id])))
  assertDollars(sink.total('cost'), 5 * PLAIN_USD)
  assert.equal(sink.total('requests'), 5)
})

test("a surcharge that the table does not know stays with the step's model and scales its rebuild", async (t) => {
  const regional = (usage) => ({ usage, extraUsage: { inference_geo: 'us' } })
  const steps = [{ tools: [bash('pwd')], ...regional({ write: 100_000 }) }, regional({ write: 100_000 })]
  const { sink, dev } = await exporting(t, { script: replies({ go: steps }) })
  const result = await dev.ask('go')
  assertDollars(result.total_cost_usd, (1.1 * 2 * (10 * 4 + 5 * 20 + 100_000 * 5)) / 1e6, "the host's surcharge")
  assertDollars(sink.total('cost'), result.total_cost_usd)
  assertDollars(sink.total('rebuildCost'), 1.1 * 0.1 * 4.8)
})

const BENEATH = {
  reroutes: `on('turn.step', async function* ($, e, next) { return yield* next({ ...e, model: 'claude-sonnet-5-5' }) })`,
  answers: `on('turn.step', async function* ($, e, next) {
    if (globalThis.hasAnswered) return yield* next(e)
    globalThis.hasAnswered = true
    const usage = { input_tokens: 77, output_tokens: 77, cache_read_input_tokens: 0, cache_creation_input_tokens: 0, model: e.model }
    yield { kind: 'text', index: 0, text: 'made up' }
    yield { kind: 'stop', stopReason: 'end_turn', usage }
    return { turnId: e.turnId, index: e.index, answer: 'made up', toolUses: [], stopReason: 'end_turn', usage }
  })`,
}

for (const [what, hook] of Object.entries(BENEATH)) {
  for (const side of ['beneath', 'above']) {
    test(`beside a mod ${side} that ${what}, only real requests count, under the model that answered`, async (t) => {
      const { sink, dev } = await exporting(t, { script: () => plain })
      const other = dev.mod('other', `export function register(on) { ${hook} }`)
      const session = dev.converse([], { plugins: side === 'beneath' ? [ROOT, other] : [other, ROOT] })
      const first = await session.say('one')
      const result = await session.say('two')
      await session.end()

      assert.equal(first.result, what === 'answers' ? 'made up' : 'ok')
      const { model } = dev.api.billed[0]
      assert.match(model, what === 'answers' ? /opus/ : /sonnet/)
      assert.deepEqual(sink.total('input', 'model'), { [model]: 1000 * dev.api.billed.length })
      assertDollars(sink.total('cost', 'model')[model], result.total_cost_usd)
    })
  }
}

test("another mod's model calls, before and during a step, are counted under their own model", async (t) => {
  const script = ({ model }) => (model.includes('haiku') ? { usage: { input: 50_000 } } : { ...plain, delayMs: 1500 })
  const { sink, dev } = await exporting(t, { script })
  const asker = dev.mod(
    'asker',
    `export function register(on) {
      on('turn.step', async function* ($, e, next) {
        await $.model.complete({ model: 'haiku', prompt: 'before' })
        const during = $.model.complete({ model: 'haiku', prompt: 'during' })
        const result = yield* next(e)
        await during
        return result
      })
    }`,
  )
  const result = await dev.ask('go', [], { plugins: [ROOT, asker] })
  assertDollars(sink.total('cost', 'source').step, PLAIN_USD)
  assertDollars(sink.total('cost', 'source', 'model')['other claude-haiku-5-5'], result.total_cost_usd - PLAIN_USD)
})

const ARN = 'arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/k7x2'

test('on Bedrock the model is resolved, and cost is that of the ledger', async (t) => {
  const { sink, dev } = await exporting(t, { script: () => plain })
  const result = await dev.ask('go', ['--model', 'global.anthropic.claude-sonnet-4-5-20250929-v1:0'], {
    env: bedrock(dev),
  })
  const costs = sink.total('cost', 'model', 'provider', 'billing', 'price')
  assertDollars(costs['claude-sonnet-4-5 bedrock cloud host'], result.total_cost_usd)
})

test('an opaque ARN is counted, unpriced and without its account, until an admin maps it', async (t) => {
  const { sink, dev } = await exporting(t, { script: () => plain })
  const result = await dev.ask('go', ['--model', ARN], { env: bedrock(dev) })
  assert.deepEqual(sink.total('input', 'model'), { 'application-inference-profile/k7x2': 1000 })
  assertDollars(sink.total('cost', 'price').unpriced, result.total_cost_usd)

  dev.configure({ endpoint: sink.url, models: `${ARN}=claude-haiku-4-5` })
  await dev.ask('go', ['--model', ARN], { env: bedrock(dev) })
  assertDollars(sink.total('cost', 'model', 'price')['claude-haiku-4-5 custom'], (1000 + 5000 + 12_500) / 1e6)
  assert.doesNotMatch(sink.requests.map(({ text }) => text).join(), /123456789012/)
})

test("an admin's own price replaces the ledger's", async (t) => {
  const prices = JSON.stringify({ overrides: { 'My-Model': { input: 1, output: 2, cacheRead: 0.5, cacheWrite: 3 } } })
  const { sink, dev } = await exporting(t, { script: () => plain, options: { prices } })
  await dev.ask('go', ['--model', 'my-model'])
  assertDollars(sink.total('cost', 'model', 'price')['my-model custom'], (1000 + 2000 + 30_000) / 1e6)
})

test('a request that fails is counted with no tokens and no cost', async (t) => {
  const { sink, dev } = await exporting(t, { script: () => ({ status: 400 }) })
  await dev.run(['-p', 'go'])
  assert.equal(sink.total('requests', 'model', 'outcome')[`${dev.api.requests[0].model} error`], 1)
  assert.deepEqual([sink.total('input'), sink.total('cost')], [0, 0])
})
