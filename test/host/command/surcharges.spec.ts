import assert from 'node:assert/strict'
import { test } from 'node:test'
import { FAST_FACTORS } from '../../../src/core/price/surcharges.ts'
import { machine } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'
import { ADVISOR, assertDollars } from '../../harness/conversation.ts'

test('fast mode and US-only inference cost what Claude Code says, model by model', async (t) => {
  const extraUsage = { speed: 'fast', inference_geo: 'us' }
  const script = () => ({ usage: { input: 500, output: 900, read: 20_000, write: 4000 }, advisor: ADVISOR, extraUsage })
  const dev = await machine(t, { script, plugins: [] })
  for (const model of [...FAST_FACTORS.keys(), 'claude-sonnet-5-6']) {
    const { session_id, total_cost_usd } = await dev.ask('hi', ['--model', model])
    const { totals } = await commandAt(dev.home).json(['session', session_id])
    assertDollars(totals.costUsd, total_cost_usd, model)
    assert.equal(totals.unexplained.costUsd, 0, 'the rows alone give it')
  }
})
