import { test } from 'node:test'
import { ADVISOR, assertDollars, bash } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'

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
