// The real Claude Code runs one workload under several settings, against an API that keeps a prompt cache.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { machine } from '../../harness/claude.ts'
import { movableClock } from '../../harness/clock.ts'
import { commandAt } from '../../harness/command.ts'
import { bash } from '../../harness/conversation.ts'
import { promptCache } from '../../harness/prompt-cache.ts'

const PAUSES_IN_MINUTES = [1, 2, 12, 1, 4, 25, 1, 1, 8, 2, 90, 1]
const words = (tokens, seed) => `${seed} `.padEnd(tokens * 4, 'some words ')

/** Answers the real cost, and what `advise` makes of the run. */
async function play(t, settings, turns) {
  const dev = await machine(t, { settings })
  const clock = movableClock(dev.root)
  let shift = 0
  const usageOf = promptCache(() => Date.now() + shift * 1000)
  dev.api.script = ({ body, step, isCompaction }) => {
    const output = isCompaction ? 5000 : 200
    const text = isCompaction ? `<summary>${words(output, 'so far')}</summary>` : words(output, step)
    return { text, tools: !isCompaction && step === 0 ? [bash('pwd')] : undefined, usage: { ...usageOf(body), output } }
  }
  const session = dev.converse([], { env: clock.env })
  let result
  for (let turn = 0; turn < turns; turn++) {
    shift += PAUSES_IN_MINUTES[turn % PAUSES_IN_MINUTES.length] * 60
    clock.shift(shift)
    result = await session.say(words(8000, turn))
  }
  await session.end()
  const { costUsd, policies } = await commandAt(dev.home).json(['advise'])
  assert.ok(Math.abs(costUsd - result.total_cost_usd) < 1e-6)
  const compactions = dev.api.requests.filter(({ isCompaction }) => isCompaction).length
  return {
    costUsd,
    compactions,
    under: (setting, value) => policies.find((one) => one.setting === setting && one.value === value).costUsd,
  }
}

async function compare(t, setting, values, turns, tolerance) {
  const runs = await Promise.all(values.map((value) => play(t, { [setting]: value }, turns)))
  for (const [index, value] of values.entries()) {
    const [real, other] = [runs[index], runs[1 - index]]
    const off = other.under(setting, value) / real.costUsd - 1
    t.diagnostic(
      `${value}: $${real.costUsd.toFixed(2)} with ${real.compactions} compactions, predicted ${(off * 100).toFixed(2)}% off`,
    )
    assert.equal(real.under(setting, value), real.costUsd)
    assert.ok(Math.abs(off) <= tolerance, `${value} is predicted ${off} off`)
    assert.ok(
      Math.abs(other.costUsd / real.costUsd - 1) > tolerance * 2,
      'The setting makes too little difference to show.',
    )
  }
}

test('each cache lifetime predicts the other within 2%', (t) => compare(t, 'promptCacheTtl', ['5m', '1h'], 24, 0.02))

test('each compaction window predicts the other within 10%', (t) =>
  compare(t, 'autoCompactWindow', [200_000, 400_000], 60, 0.1))
