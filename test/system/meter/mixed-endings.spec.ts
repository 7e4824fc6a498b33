// From the scripted API's bill, through the real Claude Code and collector, to Prometheus.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { canonicalModel } from '../../../src/core/price/model-name.ts'
import { machine } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'
import { assertDollars, billedBy, TOKEN_METRICS } from '../../harness/conversation.ts'
import { agentOf, mixOfEndings } from '../../harness/endings.ts'
import { eventually } from '../../harness/eventually.ts'
import { status } from '../../harness/exporting.ts'
import { ID, installPlugin, managedSettings, release } from '../../harness/rollout.ts'
import { startSink } from '../../harness/sink.ts'
import { startStack } from '../../harness/stack.ts'

const SEEDS = process.env.SEEDS?.split(',').map(Number) ?? [11]

/** Claude Code's own exporter, sending to a sink. `total` is by model, for a kind of token or else for dollars. */
async function witness(t) {
  const sink = await startSink(t)
  const env = {
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    OTEL_METRICS_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE: 'delta',
    OTEL_EXPORTER_OTLP_ENDPOINT: sink.url,
  }
  const total = (type) => {
    const sums = {}
    for (const { name, value, attributes } of sink.points()) {
      if (name !== `claude_code.${type ? 'token' : 'cost'}.usage` || attributes.type !== type || value === 0) continue
      sums[canonicalModel(attributes.model)] = (sums[canonicalModel(attributes.model)] ?? 0) + value
    }
    return sums
  }
  return { env, total }
}

async function installedByHand(t, stack, setup) {
  const dev = await machine(t, { plugins: [], ...setup })
  await installPlugin(dev, release(t), stack.destination)
  return dev
}

function rolledOut(t, stack, setup) {
  const managed = managedSettings(stack, { path: release(t) })
  assert.deepEqual(managed.prependPlugins, ['sec-default@builtin', ID])
  return machine(t, { plugins: [], managed, ...setup })
}

async function played(t, seed, install, setup = {}) {
  const [stack, builtIn] = [await startStack(t), await witness(t)]
  const { script, play } = mixOfEndings(seed)
  const dev = await install(t, stack, { script, env: builtIn.env, ...setup })
  await play(dev)
  const dollars = builtIn.total()
  const usd = Object.values(dollars).reduce((sum, part) => sum + part)
  await eventually(async () => assertDollars(await stack.total('cost'), usd), 20_000)
  return { stack, builtIn, dev, dollars, usd }
}

for (const seed of SEEDS) {
  for (const [how, install, offset] of [
    ['installed by a person', installedByHand, 0],
    ['rolled out by prependPlugins', rolledOut, 100],
  ]) {
    test(`${how}, the counters equal the bill under a mix of endings (seed ${seed + offset})`, async (t) => {
      const { stack, builtIn, dev, dollars, usd } = await played(t, seed + offset, install)
      const modelOf = (bill) => canonicalModel(bill.model)
      for (const metric of Object.keys(TOKEN_METRICS)) {
        const billed = billedBy(dev.api, metric, (bill) => `${modelOf(bill)} ${agentOf(bill)}`)
        assert.deepEqual(await stack.total(metric, { by: ['model', 'agent.type'] }), billed, metric)
        assert.deepEqual(await stack.total(metric, { by: ['model'] }), builtIn.total(metric), `${metric}, as witnessed`)
      }
      for (const [model, part] of Object.entries(await stack.total('cost', { by: ['model'] })))
        assertDollars(part, dollars[model], model)
      const { ok, interrupted, error } = await stack.total('requests', { by: ['outcome'] })
      assert.deepEqual([ok, interrupted], [dev.api.billed.filter(({ isCut }) => !isCut).length, 6])
      assert.ok(error >= 5)
      assertDollars((await commandAt(dev.home).json()).totals.costUsd, usd, 'the command')
      const { tokens } = (await commandAt(dev.home).json()).totals
      for (const metric of Object.keys(TOKEN_METRICS)) assert.equal(tokens[metric], await stack.total(metric), metric)
      assert.equal((await commandAt(dev.home).json()).totals.requests, ok + interrupted + error)
      assert.doesNotMatch(await status(dev), /withholds/)
    })
  }

  test(`where Claude Code withholds its events, dollars are exact and the status says what is not (seed ${seed})`, async (t) => {
    const { stack, dev, usd } = await played(t, seed, installedByHand, { managed: { cleanupPeriodDays: 30 } })
    assertDollars((await commandAt(dev.home).json()).totals.costUsd, usd, 'the command')
    const [output, billed] = [
      await stack.total('output'),
      billedBy(dev.api, 'output', ({ isCut, isCompaction }) => (isCut || isCompaction ? 'cut' : 'whole')),
    ]
    assert.ok(output >= billed.whole && output < billed.whole + billed.cut, `${output} of ${JSON.stringify(billed)}`)
    const { ok } = await stack.total('requests', { by: ['outcome'] })
    assert.ok(ok >= dev.api.billed.filter(({ isCut, isCompaction }) => !isCut && !isCompaction).length)
    assert.match(await status(dev), /Counting: Claude Code withholds .* Dollars are exact/)
  })
}
