import assert from 'node:assert/strict'
import { test } from 'node:test'
import { LIST_PRICES } from '../../../src/core/price/list-prices.generated.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { machine } from '../../harness/claude.ts'
import { request } from '../../harness/records.ts'

/** The host still runs these. It sends a request for any older one to a newer model. */
const CURRENT = [...LIST_PRICES.keys()].filter((model) => !/^claude-3|^claude-(opus|sonnet)-4(-1)?$/.test(model))

// Counts of different sizes, so that no two wrong rates cancel out.
const SHORT = { input: 101, output: 1009, read: 30_011, write: 7001, write1h: 2003 }
const LONG = { ...SHORT, read: 300_007 }

for (const model of CURRENT) {
  test(`${model} costs what the host says, for a short and a long prompt`, async (t) => {
    const dev = await machine(t, { plugins: [], env: { DISABLE_COMPACT: '1' } })
    for (const usage of [SHORT, LONG]) {
      dev.api.script = () => ({ usage })
      const result = await dev.ask('go', ['--model', model])
      assert.equal(dev.api.billed.at(-1).model.slice(0, model.length), model)
      const { input, output, read: cacheRead, write: cacheCreation, write1h: cacheCreation1h } = usage
      const tokens = { input, output, cacheRead, cacheCreation, cacheCreation1h }
      assert.equal(
        new PriceBook().cost(request({ modelId: model, tokens })).toFixed(8),
        result.total_cost_usd.toFixed(8),
      )
    }
  })
}
