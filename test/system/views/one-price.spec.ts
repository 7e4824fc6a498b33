import assert from 'node:assert/strict'
import { test } from 'node:test'
import { commandAt } from '../../harness/command.ts'
import { assertDollars } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { bedrock } from '../../harness/providers.ts'
import { startScriptedApi } from '../../harness/scripted-api.ts'
import { startSink } from '../../harness/sink.ts'
import { desk, replying } from './desk.ts'

const usage = { input: 0, output: 0, write: 100_000 }

// 100,000 tokens of Opus 5.6 list at $0.50 to write, which is $0.48 more than to read.
for (const [
  what,
  { factor, extraUsage, prices = '', model = 'claude-opus-5-6', env = () => ({}), managed },
] of Object.entries({
  'fast mode in the United States, at half price': {
    factor: 2 * 1.1 * 0.5,
    extraUsage: { speed: 'fast', inference_geo: 'us' },
    prices: '{"multiplier": 0.5}',
  },
  'fast mode with the events withheld': {
    factor: 2,
    extraUsage: { speed: 'fast' },
    managed: { cleanupPeriodDays: 30 },
  },
  'a regional endpoint': { factor: 1.1, model: 'eu.anthropic.claude-opus-5-6', env: bedrock },
})) {
  test(`the band, the pane, the export and the command give one price for ${what}`, async (t) => {
    const steps = replying({ one: [{ usage, extraUsage }], two: [{ usage, extraUsage }] })
    const api = await startScriptedApi((asked) =>
      asked.body.tools?.length ? steps(asked) : { usage: { input: 0, output: 0 } },
    )
    t.after(api.close)
    const sink = await startSink(t)
    const at = await desk(t, {
      api,
      managed,
      env: env({ api }),
      args: ['--model', model],
      options: { endpoint: sink.url, prices },
    })
    const [usd, rebuildUsd] = [0.5 * factor, 0.48 * factor]
    const shown = (amount) => `\\$${amount.toFixed(2)}`

    await at.turn('one')
    await at.reads(new RegExp(`then \\+${shown(rebuildUsd)}`))
    await at.turn('two')
    await at.reads(new RegExp(`Cache rebuilt: 100k tokens · ${shown(rebuildUsd)} extra`))
    await at.say('/turnmeter')
    await at.reads(new RegExp(`This session: ${shown(2 * usd)}.*Latest requests.*opus-5-6 [^$]*${shown(usd)}`))
    await eventually(() => assertDollars(sink.total('cost'), 2 * usd))
    assertDollars(sink.total('rebuildCost'), rebuildUsd)
    const { totals } = await commandAt(at.person.home).json()
    assertDollars(totals.costUsd, 2 * usd, 'the command')
    assert.equal(totals.rebuilds.count, 1)
    assertDollars(totals.rebuilds.costUsd, rebuildUsd, 'the command')
    at.assertNoFaults()
  })
}
