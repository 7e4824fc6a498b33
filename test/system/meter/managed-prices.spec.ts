import assert from 'node:assert/strict'
import { test } from 'node:test'
import { priceBookOf } from '../../../src/core/settings/prices.ts'
import { machine } from '../../harness/claude.ts'
import { ADVISOR, assertDollars, bash } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'
import { request } from '../../harness/records.ts'

test("under an organization's own prices, steps, the advisor and rebuilds cost what it pays", async (t) => {
  const overrides = { 'claude-opus-5-6': { input: 3, output: 7, cacheRead: 0.5, cacheWrite: 2 } }
  const steps = [
    { tools: [bash('pwd')], advisor: ADVISOR, usage: { input: 0, output: 1000, read: 100_000, write: 100_000 } },
    { usage: { input: 1000, output: 0, write: 100_000 } },
  ]
  const managed = { modelPricing: { multiplier: 0.8, overrides } }
  const { sink, dev } = await exporting(t, { script: replies({ go: steps }), managed })
  const result = await dev.ask('go')

  assertDollars(
    result.modelUsage['claude-opus-5-6'].costUSD,
    (0.8 * (7000 + 50_000 + 3000 + 400_000)) / 1e6,
    'the host',
  )
  assertDollars(sink.total('cost'), result.total_cost_usd)
  assertDollars(sink.total('cost', 'model')['claude-opus-5-6'], result.modelUsage['claude-opus-5-6'].costUSD)
  assertDollars(sink.total('cost', 'source').advisor, result.modelUsage[ADVISOR.model].costUSD)
  assertDollars(sink.total('rebuildCost'), 0.8 * 0.1 * (2 - 0.5))
})

const ROW = { input: 1, output: 2, cacheRead: 3, cacheWrite5m: 4, cacheWrite1h: 5 }
const LONG = { ...ROW, input: 7, cacheWrite5m: 9 }

test('modelPricing is read as Claude Code reads it', async (t) => {
  const usage = { input: 60_000, output: 1000, read: 10_000, write: 30_000, write1h: 10_000 }
  const extraUsage = { speed: 'fast', server_tool_use: { web_search_requests: 3 } }
  const dev = await machine(t, { plugins: [], script: () => ({ usage, extraUsage }) })
  const { read: cacheRead, write: cacheCreation, write1h: cacheCreation1h } = usage
  const tokens = { ...usage, cacheRead, cacheCreation, cacheCreation1h }
  const opus = (row) => ({ 'claude-opus-5-6': row })
  const totals = new Set()
  for (const overrides of [
    opus(ROW),
    opus({ ...ROW, cacheWrite1h: undefined, cacheWrite: 6 }),
    opus({ ...ROW, cacheWrite1h: undefined }),
    opus({ ...ROW, longPrompt: { ...LONG, abovePromptTokens: 99_999 } }),
    opus({ ...ROW, longPrompt: { ...LONG, abovePromptTokens: 100_000 } }),
    opus({ ...ROW, longPrompt: { input: 2 } }),
    opus({ ...ROW, output: 10_001 }),
    { 'anthropic/claude-opus-5.6': ROW },
    { 'EU.anthropic.claude-opus-5-6': ROW, 'us.anthropic.claude-opus-5-6': LONG },
    { 'eu.anthropic.claude-opus-5-6': ROW, ...opus(LONG) },
  ]) {
    const modelPricing = { overrides, multiplier: 0.9 }
    const { total_cost_usd } = await dev.ask('go', [], { managed: { modelPricing } })
    const book = priceBookOf({}, JSON.parse(JSON.stringify(modelPricing)), assert.fail)
    assertDollars(
      book.cost(request({ tokens, isFast: true, webSearches: 3 })),
      total_cost_usd,
      JSON.stringify(overrides),
    )
    totals.add(total_cost_usd)
  }
  assert.equal(totals.size, 4)
})
