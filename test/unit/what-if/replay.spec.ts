import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { followCache, TTL_MS } from '../../../src/core/cache/rebuild.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { emptyRequest } from '../../../src/core/request.ts'
import { COMPACT_MARGIN, LoopReplay } from '../../../src/core/what-if/loop-replay.ts'
import { noPast, USUAL_SIZES } from '../../../src/core/what-if/past.ts'
import { WhatIfs } from '../../../src/mod/what-ifs.ts'

const book = new PriceBook()
const SIZES = { summary: 4000, carried: 10_000 }
const FIRST_PROMPT = 20_000

/** The requests that Claude Code would make for these turns under these settings, priced. */
function played(turns, { lifetime, window }) {
  const requests = []
  let [at, size, cached, model, prefix] = [0, FIRST_PROMPT, 0, 'claude-opus-5-6', undefined]
  const add = (source, tokens, compaction) => {
    const cacheCreation1h = lifetime === '1h' ? tokens.cacheCreation : 0
    const facts = {
      source,
      outcome: 'ok',
      modelId: model,
      compaction,
      tokens: { input: 0, ...tokens, cacheCreation1h },
    }
    const request = { ...emptyRequest({ session: 'one', agentId: 'main', agentType: 'main' }, at), ...facts }
    const followed =
      source === 'step' ? followCache(compaction ? { ...prefix, since: 'compaction' } : prefix, request) : { prefix }
    prefix = followed.prefix
    requests.push(book.price({ ...request, rebuild: followed.rebuild }))
  }
  for (const { pauseMs, growth, switches } of turns) {
    at += pauseMs
    if (switches) model = model.includes('opus') ? 'claude-sonnet-4-6' : 'claude-opus-5-6'
    if (pauseMs > TTL_MS[lifetime] || switches) cached = 0
    const isFull = requests.length > 0 && size > window - COMPACT_MARGIN
    if (requests.length > 0) size += growth
    const compaction = isFull ? { isAuto: true, tokens: size } : undefined
    if (isFull) {
      add('compaction', { input: size - cached, cacheRead: cached, cacheCreation: 0, output: SIZES.summary })
      ;[size, cached] = [FIRST_PROMPT + SIZES.carried, 0]
    }
    add('step', { cacheRead: cached, cacheCreation: size - cached, output: 0 }, compaction)
    cached = size
  }
  return requests
}

const costOf = (requests) => requests.reduce((sum, { usd }) => sum + usd, 0)

function replayed(requests, policy, sizes = SIZES) {
  const replay = new LoopReplay(policy, book, noPast(sizes))
  return requests.reduce((sum, request) => sum + replay.take(request), 0)
}

const turn = fc.record({
  pauseMs: fc.constantFrom(1000, 1000, 60_000, 300_000, 300_001, 1_200_000, 3_600_000, 3_600_001),
  growth: fc.integer({ min: 1, max: 30_000 }),
  switches: fc.constantFrom(...Array(9).fill(false), true),
})
const turns = fc.array(turn, { minLength: 1, maxLength: 60, size: 'max' })
const lifetime = fc.constantFrom('5m', '1h')
const runs = { seed: 15, numRuns: Number(process.env.RUNS ?? 300) }

test('replaying the settings that were in force gives the real cost exactly', () => {
  const settings = fc.record({ lifetime, window: fc.constantFrom(100_000, 200_000, 400_000) })
  const property = fc.property(turns, settings, (all, inForce) => {
    const requests = played(all, inForce)
    for (const policy of [inForce, { lifetime: inForce.lifetime }, { window: inForce.window }])
      assert.equal(replayed(requests, policy), costOf(requests))
  })
  fc.assert(property, runs)
})

test('replaying under the other lifetime gives what the same turns cost under it', () => {
  const property = fc.property(turns, lifetime, lifetime, (all, was, other) => {
    const [predicted, real] = [
      replayed(played(all, { lifetime: was }), { lifetime: other }),
      costOf(played(all, { lifetime: other })),
    ]
    assert.ok(Math.abs(predicted - real) < 1e-9, `${predicted} for ${real}`)
  })
  fc.assert(property, runs)
})

test('replaying under another window, larger or smaller, gives what the same turns cost under it', () => {
  const all = Array.from({ length: 80 }, () => ({ pauseMs: 1000, growth: 7000 }))
  for (const [was, other] of [
    [1_000_000, 200_000],
    [200_000, 1_000_000],
    [100_000, 300_000],
    [300_000, 100_000],
  ]) {
    const [predicted, real] = [
      replayed(played(all, { lifetime: '5m', window: was }), { window: other }),
      costOf(played(all, { lifetime: '5m', window: other })),
    ]
    assert.ok(Math.abs(predicted / real - 1) < 0.03, `${was} to ${other}: ${predicted} for ${real}`)
  }
})

test("the mod's changes add up to the replay of the whole loop, whatever reloads and resumes come between", async () => {
  const settings = fc.record({ lifetime, window: fc.constantFrom(100_000, 300_000, 1_000_000) })
  const breaks = fc.array(fc.constantFrom(...Array(8).fill('none'), 'reload', 'resume'), { minLength: 120 })
  const property = fc.asyncProperty(turns, settings, breaks, async (all, inForce, before) => {
    const disk = new Map()
    const files = { read: async (path) => disk.get(path), write: async (path, text) => disk.set(path, text) }
    const host = { files, dataFolder: async () => '/data' }
    const [requests, sums] = [played(all, inForce), {}]
    let live = new WhatIfs(host)
    for (const [index, request] of requests.entries()) {
      const earlier = live
      if (index > 0 && before[index] !== 'none') live = new WhatIfs(host)
      if (live !== earlier && before[index] === 'reload') live.inherit(earlier.state)
      else if (live !== earlier) await earlier.save().then(() => live.resume('one'))
      for (const { value, changeUsd, marginUsd } of live.of(request, book)) {
        const [change, margin] = sums[value] ?? [0, 0]
        sums[value] = [change + changeUsd, margin + marginUsd]
      }
    }
    assert.deepEqual(Object.keys(sums).sort(), ['1h', '200000', '300000', '400000', '5m'])
    for (const [value, [change, margin]] of Object.entries(sums)) {
      const policy = Number(value) ? { window: Number(value) } : { lifetime: value }
      const [likely, dear] = [false, true].map((isDearEnd) => replayed(requests, { ...policy, isDearEnd }, USUAL_SIZES))
      assert.ok(Math.abs(costOf(requests) + change - likely) < 1e-6, value)
      assert.ok(Math.abs(likely + margin - dear) < 1e-6, `${value}, at the dear end`)
    }
  })
  await fc.assert(property, { ...runs, numRuns: 100 })
})
