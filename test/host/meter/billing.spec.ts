// What a request costs on each kind of account, and whether anybody is charged for it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { LIST_PRICES } from '../../../src/core/price/list-prices.generated.ts'
import { isRegional } from '../../../src/core/price/surcharges.ts'
import { commandAt } from '../../harness/command.ts'
import { assertDollars, bash } from '../../harness/conversation.ts'
import { exporting } from '../../harness/exporting.ts'
import { anthropicOnAws, bedrock, FAST_MODE, login, mantle, planHeaders, vertex } from '../../harness/providers.ts'

const usage = { input: 100_000, output: 10_000 }
const SONNET = 'claude-sonnet-4-6'
const inRegion = (CLOUD_ML_REGION) => (dev) => ({ ...vertex(dev), CLOUD_ML_REGION })

for (const [what, { asked, answered = asked, env = () => ({}), options, usd, labels }] of Object.entries({
  'Mythos 5': { asked: 'claude-mythos-5', usd: 1.5, labels: 'claude-mythos-5 host api' },
  "a gateway's spelling": { asked: 'claude-opus-4-5-thinking', usd: 0.75, labels: 'claude-opus-4-5 host api' },
  'a mapped name that Sonnet answers': {
    asked: 'team-default',
    answered: 'claude-sonnet-4-5-20250929',
    options: { models: 'team-default=claude-sonnet-4-5' },
    usd: 0.45,
    labels: 'claude-sonnet-4-5 custom api',
  },
  'Opus, when Sonnet answers': {
    asked: 'claude-opus-5-6',
    answered: SONNET,
    usd: 0.45,
    labels: `${SONNET} custom api`,
  },
  'regional Bedrock': {
    asked: `eu.anthropic.${SONNET}`,
    answered: SONNET,
    env: bedrock,
    usd: 0.495,
    labels: `${SONNET} custom cloud`,
  },
  'regional Vertex': { asked: SONNET, env: inRegion('europe-west1'), usd: 0.495, labels: `${SONNET} custom cloud` },
  'global Vertex': { asked: SONNET, env: inRegion('global'), usd: 0.45, labels: `${SONNET} host cloud` },
  Mantle: { asked: `anthropic.${SONNET}`, env: mantle, usd: 0.495, labels: `${SONNET} custom cloud` },
  'Claude Platform on AWS': { asked: SONNET, env: anthropicOnAws, usd: 0.45, labels: `${SONNET} host cloud` },
})) {
  test(`a request to ${what} costs $${usd}, in the export and in the command`, async (t) => {
    const { sink, dev } = await exporting(t, { script: () => ({ usage, model: answered }), options })
    await dev.ask('go', ['--model', asked], { env: env(dev) })
    const costs = sink.total('cost', 'model', 'price', 'billing')
    assert.deepEqual(Object.keys(costs), [labels])
    assertDollars(costs[labels], usd)
    assertDollars((await commandAt(dev.home, env(dev)).json()).totals.costUsd, usd, 'the command')
  })
}

test("each model's own Vertex variable is the one that Claude Code goes by", async (t) => {
  const { sink, dev } = await exporting(t, { script: () => ({ usage }) })
  const models = [...LIST_PRICES.keys()].filter((model) => !/^claude-(3|mythos|(opus|sonnet)-4(-1)?$)/.test(model))
  for (const model of models) {
    const [, family, ...version] = model.toUpperCase().split('-')
    const words = ['HAIKU', 'FABLE'].includes(family) ? [family, ...version] : [...version, family]
    const env = { ...inRegion('global')(dev), [`VERTEX_REGION_CLAUDE_${words.join('_')}`]: 'europe-west1' }
    await dev.ask('go', ['--model', model], { env })
    assert.deepEqual([dev.api.billed.at(-1).region, isRegional({ modelId: model }, env)], ['europe-west1', true], model)
  }
  assert.deepEqual(Object.keys(sink.total('cost', 'price')), ['custom'])
})

test("a plan's use is a subscription's up to its limit, and overage past it, within one batch too", async (t) => {
  const shares = [0.9, 1, 0.1]
  const script = ({ step }) => ({
    headers: planHeaders(shares[step]),
    tools: step < 2 ? [bash('pwd')] : undefined,
    usage: { input: 10 ** step },
  })
  const { sink, dev } = await exporting(t, { script })
  await dev.ask('go', [], { env: login(dev) })
  assert.deepEqual(sink.total('input', 'billing'), { subscription: 101, overage: 10 })
})

test('fast mode on a plan is overage, at its own price', async (t) => {
  const script = ({ body }) => ({ usage, headers: planHeaders(0.2), extraUsage: { speed: body.speed } })
  const { sink, dev } = await exporting(t, { script })
  const args = ['--model', 'claude-opus-5-5', '--settings', '{"fastMode": true}']
  await dev.ask('go', args, { env: { ...login(dev), ...FAST_MODE } })
  assert.equal(dev.api.billed[0].body.speed, 'fast')
  assertDollars(sink.total('cost', 'billing').overage, 1.2)
})

test('a login that shows no plan is not taken for a subscription, until the billing option says what it is', async (t) => {
  const { sink, dev } = await exporting(t)
  for (const billing of ['auto', 'api', 'subscription']) {
    dev.configure({ endpoint: sink.url, billing })
    await dev.ask('go', [], { env: login(dev) })
  }
  assert.deepEqual(sink.total('requests', 'billing'), { unknown: 1, api: 1, subscription: 1 })
})
