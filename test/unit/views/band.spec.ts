import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { bandSpans, countdown, nextTickMs } from '../../../src/mod/views/band.ts'
import { limitsOf } from '../../../src/mod/views/context-limits.ts'
import { followContext } from '../../../src/mod/views/context-trail.ts'
import { textOf } from '../../../src/mod/views/rows.ts'
import { entry, request } from '../../harness/records.ts'

const band = (gauges, columns = 200, edits = 0) =>
  textOf(...bandSpans({ window: 200_000, isCompacted: false, trail: { sizes: [] }, ...gauges }, edits, columns))

function cacheAt(now, prefix = {}, chosen = { model: 'claude-opus-5-6', isNew: false }) {
  const cached = { tokens: 100_000, at: 0, ttlMs: 300_000, request: request(), ...prefix }
  return countdown(cached, chosen, new PriceBook(), now)
}

test('the countdown runs out, and then says what the next request will cost', () => {
  const reading = (now, prefix) => band({ tokens: 100_000, cache: cacheAt(now, prefix) }).replace(/.* · /, '')
  assert.equal(reading(55_000), 'cache 4m 05s, then +$0.48')
  assert.equal(reading(299_000), 'cache 1s, then +$0.48')
  assert.equal(reading(300_000), 'cache cold, next request +$0.48')
  assert.equal(reading(90_000, { ttlMs: 3_600_000 }), 'cache 58m, then +$0.78')
  assert.equal(reading(0, { request: request({ modelId: 'my-deployment' }) }), 'cache 5m 00s, then unpriced')
  assert.equal(reading(0, { request: request({ isFast: true }) }), 'cache 5m 00s, then +$0.96')
})

test('the band wakes when its countdown next changes, and never once it has run out', () => {
  assert.equal(nextTickMs(cacheAt(55_400)), 601)
  assert.equal(nextTickMs(cacheAt(90_000, { ttlMs: 3_600_000 })), 30_001)
  assert.equal(nextTickMs(cacheAt(300_000)), undefined)
})

test('there is no countdown without a cache, and picking the same model again leaves it running', () => {
  assert.equal(cacheAt(0, { tokens: 0 }), undefined)
  assert.equal(cacheAt(0, { since: 'compaction' }), undefined)
  assert.equal(cacheAt(0, {}, { model: 'claude-opus-5-6[1m]', isNew: true }).leftMs, 300_000)
})

test('with auto-compaction off, no distance is shown and the bars are scaled to the window', () => {
  const trail = { sizes: [25_000, 200_000] }
  assert.equal(band({ tokens: 200_000, trail }), 'context 200k/200k 100% · ▁█ · +175k')
})

test('a percentage that Claude Code would ignore, or that compacts no earlier, leaves the limits as /context has them', () => {
  const context = { window: 1e6, breakdown: { rawMaxTokens: 200_000, autoCompactThreshold: 167_000 } }
  for (const percent of [undefined, '', 'half', '0', '-5', '95', '100', '250']) {
    assert.deepEqual(limitsOf(context, percent), { window: 200_000, compactAt: 167_000, isDefault: false }, percent)
  }
  assert.deepEqual(limitsOf(context, '12.5'), { window: 22_500, compactAt: 22_500, isDefault: false })
})

test('the trail has one size a turn, for the last 12', () => {
  const trail = { sizes: [] }
  for (let turn = 1; turn <= 20; turn++) {
    for (const input of [1, turn]) followContext(trail, entry({ turnId: `t${turn}`, tokens: { input } }))
  }
  assert.deepEqual(trail.sizes, [9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20])
})

test('the band fits any row of 30 columns or more, and always has the fill and the countdown', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 999_000 }), { minLength: 1, maxLength: 12 })
  fc.assert(
    fc.property(sizes, fc.integer({ min: 30, max: 200 }), fc.nat(50), (sizes, columns, edits) => {
      const gauges = { tokens: sizes.at(-1), window: 1e6, compactAt: 967_000, trail: { sizes, hitRatio: 0.5 } }
      const text = band({ ...gauges, cache: cacheAt(55_000) }, columns, edits)
      assert.ok(text.length <= columns, text)
      assert.match(text, /\/1M <?\d+%.*4m 05s.*\$0\.48/)
    }),
    { seed: 1 },
  )
})

test("without a plan the band has the session's cost, and with one, the window in its place", () => {
  const gauges = { tokens: 1000, cost: { usd: 1.2, priced: 1, unpriced: 1 }, now: 0 }
  assert.match(band(gauges), / · session \$1\.20\+unpriced$/)
  const plan = { kind: 'seven_day', percent: 12.5, resetsAt: 90_000_000 }
  assert.match(band({ ...gauges, plan }), /% · 7d limit 12\.5% · resets in 1d 1h$/)
})

test('in a row of any width, a window near its limit stays, and one far from it makes way for the countdown', () => {
  const gauges = { tokens: 150_000, compactAt: 167_000, cache: cacheAt(55_000), now: 0 }
  const plan = { kind: 'five_hour', resetsAt: 4_320_000 }
  for (let columns = 30; columns <= 160; columns++) {
    const near = band({ ...gauges, plan: { ...plan, percent: 92, fullAt: 1_500_000 } }, columns, 2)
    const far = band({ ...gauges, plan: { ...plan, percent: 9 } }, columns, 2)
    assert.ok(near.length <= columns && far.length <= columns)
    assert.match(near, columns < 32 ? /92%/ : columns < 47 ? /92%.*~25m/ : /92%.*~25m.*1h 12m/)
    assert.match(far, /4m 05s/)
  }
})
