import assert from 'node:assert/strict'
import { test } from 'node:test'
import { findingsOf } from '../../../src/cli/advise/advice.ts'
import { Replay } from '../../../src/cli/advise/replay.ts'
import { EVERYTHING } from '../../../src/cli/history/filter.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { noTokens } from '../../../src/core/tokens.ts'
import { commandWith } from '../../harness/command.ts'
import { historyIn } from '../../harness/history.ts'
import { exploring, week } from '../../harness/weeks.ts'

const advised = ({ advice }) => advice.map(({ setting, value }) => `${setting} ${value}`)
const costUnder = ({ policies }, setting, value) =>
  policies.find((one) => one.setting === setting && one.value === value).costUsd

test('pauses on the 5-minute cache call for the 1-hour one, with the arithmetic', async (t) => {
  const command = commandWith(t, ...week())
  const report = await command.json(['advise'])
  // A day writes 3,725,000 tokens at $5. With the hour it writes 99,000 at $8 and reads the rest at $0.20.
  assert.deepEqual(
    [report.costUsd, costUnder(report, 'promptCacheTtl', '5m'), costUnder(report, 'promptCacheTtl', '1h')],
    [93.125, 93.125, 7.586],
  )
  assert.deepEqual([advised(report), report.advice[0].isEstimate], [['promptCacheTtl 1h'], false])
  assert.match(await command.print(['advise']), /would save \$366\.60 a month[\s\S]*245 requests came after a pause/)
})

test('a period counts only its own requests, and still knows the cache that they found', async (t) => {
  const report = await commandWith(t, ...week({ days: 1 })).json(['advise', '--since', '2026-03-02T16:15Z'])
  assert.deepEqual([report.costUsd, costUnder(report, 'promptCacheTtl', '1h')], [0.495, 0.0276])
})

test('savings overlap, so their joint figure is less than their sum, and one that adds nothing is left out', async (t) => {
  const alone = await commandWith(t, ...week({ growth: 10_000 })).json(['advise'])
  assert.ok(costUnder(alone, 'autoCompactWindow', 200_000) < alone.costUsd / 2)
  assert.deepEqual(advised(alone), ['promptCacheTtl 1h'])

  const { costUsd, advice, together } = await commandWith(t, ...week({ growth: 1500, steps: 400, days: 3 })).json([
    'advise',
  ])
  assert.deepEqual(advised({ advice }), ['promptCacheTtl 1h', 'autoCompactWindow 200000'])
  assert.ok(advice[1].isEstimate && advice[1].mostCostUsd > advice[1].costUsd)
  const [first, second, both] = [...advice, together].map((one) => costUsd - one.costUsd)
  assert.ok(both > first && both < first + second)
})

test('what is in force is not advised, and a variable that would overrule the setting is named', async (t) => {
  const command = commandWith(t, ...week({ growth: 10_000 }), {
    'settings.json': { promptCacheTtl: '1h', autoCompactWindow: 150_000 },
  })
  assert.match(await command.print(['advise']), /Nothing that you can change would save enough/)
  const { advice } = await command.json(['advise'], { env: { CLAUDE_CODE_PROMPT_CACHE_TTL: '5m' } })
  assert.deepEqual(
    advice.map(({ setting, obstacle }) => [setting, obstacle]),
    [['promptCacheTtl', 'CLAUDE_CODE_PROMPT_CACHE_TTL is set']],
  )
})

test('what managed settings decide is left to the admin', async (t) => {
  const { config, home } = commandWith(t, ...week())
  const replay = new Replay({ history: await historyIn(config, home), book: new PriceBook(), filter: EVERYTHING })
  for (const settings of [{ promptCacheTtl: '5m' }, { env: { FORCE_PROMPT_CACHING_5M: '1' } }]) {
    const [own, managed] = [false, true].map((isManaged) =>
      findingsOf(replay, [{ isManaged, settings }], new PriceBook()),
    )
    assert.deepEqual([advised(own), advised(managed), managed.forbidden.length], [['promptCacheTtl 1h'], [], 1])
  }
})

test('a dear type of subagent is tried on a cheaper model, unless it has a route', async (t) => {
  const talks = week({ pauseMs: 0 })
  const command = commandWith(t, ...talks, ...exploring(talks))
  const { costUsd, advice } = await command.json(['advise'])
  const cheap = new PriceBook().tokenCost(
    { modelId: 'claude-haiku-5-5', tokens: noTokens() },
    { ...noTokens(), output: 2_500_000 },
  )
  const saved = [advice[0].costUsd, advice[0].mostCostUsd].map((usd) => (costUsd - usd).toFixed(2))
  assert.deepEqual(
    [advised({ advice }), saved],
    [['routes Explore=haiku'], [50 - cheap, 50 - cheap * 1.5].map((usd) => usd.toFixed(2))],
  )
  command.save({ 'settings.json': { pluginConfigs: { turnmeter: { options: { routes: 'explore=sonnet' } } } } })
  assert.deepEqual(advised(await command.json(['advise'])), [])
})

test('on a plan it speaks of quota, and with too little or nothing it says so', async (t) => {
  assert.match(
    await commandWith(t, ...week({ pauseMs: 0, is1h: true })).print(['advise', '--short']),
    /"promptCacheTtl": "5m" would save about 20% of your quota/,
  )
  assert.match(
    await commandWith(t, ...week({ days: 2 })).print(['advise']),
    /too little to go on: 100 requests on 2 days/,
  )
  assert.match(await commandWith(t).print(['advise']), /too little to go on: 0 requests/)
})
