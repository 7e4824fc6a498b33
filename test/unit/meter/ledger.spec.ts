import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { pricesOf } from '../../../src/core/settings/prices.ts'
import { Meter } from '../../../src/mod/meter/meter.ts'

const INPUT_PRICES = { 'claude-opus-5-6': 4, 'claude-haiku-4-5': 1 }
/** `workflow` is a loop that the host does not list. */
const LOOPS = ['main', 'one', 'two', 'workflow']

const move = fc.record({
  loop: fc.constantFrom(...LOOPS),
  model: fc.constantFrom(...Object.keys(INPUT_PRICES)),
  input: fc.integer({ min: 1, max: 100_000 }),
  isSide: fc.boolean(),
  pause: fc.nat(12),
})

test('however steps and side spend interleave, entries add up to the ledger, and each step gets its own price', async () => {
  const property = fc.asyncProperty(fc.array(move, { maxLength: 60, size: 'max' }), async (moves) => {
    let total = 50
    const agents = { one: 0, two: 0 }
    const host = {
      now: () => 0,
      usage: async () => ({ context: {}, rateLimits: [], cost: { usd: total } }),
      agents: async () => Object.entries(agents).map(([id, usd]) => ({ id, type: id, cost: { usd } })),
    }
    const entries = []
    const prices = Promise.resolve(pricesOf({}, undefined, assert.fail))
    const meter = new Meter(host, prices, (entry) => entries.push(entry), assert.fail)
    await meter.booked()
    const credit = (loop, usd) => {
      total += usd
      if (loop in agents) agents[loop] += usd
    }

    // A step begins, is credited, and reaches our hook, in three separate moves.
    const open = new Map()
    const advance = ({ loop, model, input }) => {
      const step = open.get(loop)
      const agentId = loop === 'main' ? undefined : loop
      if (!step) return open.set(loop, { model, input, handle: meter.beginStep({ agentId, turnId: 't' }) })
      step.isCredited = !step.isCredited
      if (step.isCredited) return credit(loop, (step.input * INPUT_PRICES[step.model]) / 1e6)
      const result = { toolUses: [], stopReason: 'end_turn', usage: { model: step.model, input_tokens: step.input } }
      meter.endStep(step.handle, { sent: { model: step.model }, result, isAborted: false })
      open.delete(loop)
    }
    let sides = 0
    for (const next of moves) {
      // Side spend that is exactly a round share of a step's price cannot be told from a surcharge.
      if (next.isSide) credit('main', ((next.input + Math.sqrt(2 + ++sides)) * Math.PI) / 1e6)
      else advance(next)
      for (let turn = 0; turn < next.pause; turn++) await undefined
    }
    while (open.size > 0) advance({ loop: [...open.keys()][0] })
    meter.checkpoint()
    await meter.booked()

    const sum = (list) => list.reduce((usd, entry) => usd + entry.costUsd, 0).toFixed(7)
    assert.equal(sum(entries), (total - 50).toFixed(7))
    for (const { source, model, tokens, costUsd } of entries) {
      if (source === 'step') assert.equal(costUsd.toFixed(7), ((tokens.input * INPUT_PRICES[model]) / 1e6).toFixed(7))
    }
  })
  await fc.assert(property, { seed: 4, numRuns: 500 })
})

test("a resumed session's old total is not exported, even by a reading that comes before the news", async () => {
  let usage = { startedAt: 1, context: {}, rateLimits: [], cost: { usd: 2 } }
  const entries = []
  const host = { now: () => 0, usage: async () => usage, agents: async () => [] }
  const prices = Promise.resolve(pricesOf({}, undefined, assert.fail))
  const meter = new Meter(host, prices, (entry) => entries.push(entry.costUsd), assert.fail)
  await meter.booked()
  for (const usd of [90, 91]) {
    usage = { startedAt: 2, context: {}, rateLimits: [], cost: { usd } }
    meter.checkpoint()
    await meter.booked()
  }
  assert.deepEqual(entries, [1])
})
