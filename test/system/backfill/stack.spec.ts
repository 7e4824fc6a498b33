// A backfill through the real collector and forwarder, into the real stores.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { DAY_MS, MINUTE_MS } from '../../../src/core/time.ts'
import {
  assertWhole,
  backfill,
  commandOn,
  killedBackfill,
  leftOut,
  longTalk,
  pastTalk,
  saveTalks,
  settingsFor,
  storedIn,
} from '../../harness/backfill.ts'
import { machine } from '../../harness/claude.ts'
import { commandWith } from '../../harness/command.ts'
import { eventually } from '../../harness/eventually.ts'
import { freePorts } from '../../harness/ports.ts'
import { earlierRelease } from '../../harness/rollout.ts'
import { startStack } from '../../harness/stack.ts'
import { conversation } from '../../harness/transcript.ts'
import { startVictoria } from '../../harness/victoria.ts'
import { replayRules } from '../stack/rule-replay.ts'

const STORES = { Prometheus: async () => ({}), VictoriaMetrics: startVictoria }

for (const [name, startStore] of Object.entries(STORES)) {
  test(`an empty ${name} ends equal to the report, after both mods, a killed backfill and two more`, async (t) => {
    const stack = await startStack(t, await startStore(t))
    const options = { ...stack.destination, history: false }
    const dev = await machine(t, { isNew: true, options })
    const command = commandOn(dev)
    saveTalks(command.config, longTalk(398), longTalk(95), pastTalk(23), pastTalk(0.5))
    await dev.ask('no mod yet', [], { plugins: [] })
    await killedBackfill(command)
    const part = await eventually(async () => {
      const { requests } = await storedIn(stack)
      assert.ok(requests > 0)
      return requests
    })
    assert.ok(part < 600)
    await dev.ask('released', [], { plugins: [earlierRelease(t)] })
    await dev.ask('upgraded')

    const outcome = await backfill(command)
    assert.deepEqual([outcome.confirmed, Object.keys(leftOut(outcome))], [true, ['live', 'released']])
    assert.equal((await backfill(command)).sent.points, 0)
    await eventually(() => assertWhole(stack, command))
    assert.deepEqual(await stack.total('requests', { by: ['backfill'] }), { '': 2, true: 1205 })
    assert.notEqual((await stack.total('whatIfChange', { by: ['backfill'] })).true ?? 0, 0)
    const [oneDay] = await stack.query('sum(sum_over_time(turnmeter_requests[1d]))', Date.now() - 22.5 * DAY_MS)
    assert.equal(oneDay.value, 2)
    assert.doesNotMatch(stack.forwarder.log, /Set aside/)
  })
}

test("release 0.1.0's stack brings a warning on every run, and gets what it discarded once it is upgraded", async (t) => {
  const same = { ports: await freePorts([4318]), settings: { INGEST_TOKEN: 'tm_kept' } }
  const old = await startStack(t, { ...same, deploy: join(earlierRelease(t), 'deploy') })
  const command = commandWith(t, settingsFor(old), pastTalk(90), pastTalk(23, 2), pastTalk(5, 3))
  for (let run = 0; run < 2; run++) assert.match(await command.print(['backfill']), /may not be stored.*upgrade/s)
  await eventually(async () => assert.equal(await old.total('requests'), 2))
  for (const program of [old.collector, old.prometheus]) await program.kill('SIGTERM')

  const upgraded = await startStack(t, { ...same, volumes: old.project })
  const { sent, notes } = await backfill(command)
  assert.deepEqual([sent.requests, notes], [4, []])
  await eventually(() => assertWhole(upgraded, command))
})

test('a costly hour raises no alert, as the same points without their label do', async (t) => {
  const flags = { prometheus: (given) => [...given, '--web.enable-remote-write-receiver'] }
  const unlabelled = ({ processors }) =>
    processors['transform/shape'].metric_statements.push({
      context: 'resource',
      statements: ['delete_key(resource.attributes, "backfill")'],
    })
  async function alertsWith(edit) {
    const stack = await startStack(t, { flags, edit })
    const talk = conversation({ at: Date.now() - 40 * MINUTE_MS })
    for (let step = 0; step < 10; step++) {
      talk.reply({ write: 900_000, output: 3e6 })
      talk.reply({ input: 2e6 }, { model: 'unheard-of' })
    }
    const command = commandWith(t, settingsFor(stack, { user: 'dev-1' }), talk)
    await backfill(command)
    await eventually(async () => assert.equal(await stack.total('requests'), 20))
    const firings = await replayRules(stack, Date.now() - 60 * MINUTE_MS, Date.now())
    return firings.map(({ alert }) => alert.split(' ')[0])
  }
  const [labelled, control] = await Promise.all(
    [{}, { 'collector/generated/processors.yaml': unlabelled }].map(alertsWith),
  )
  assert.deepEqual(labelled, [])
  for (const alert of ['UserSpendingFast', 'UserOverBudget', 'TokensWithoutCost'])
    assert.ok(control.includes(alert), `${control}`)
})

test("it keeps under the stack's series limit: ids give way first, and the rest waits for another day", async (t) => {
  const stack = await startStack(t, { settings: { SERIES_LIMIT: '100' } })
  const talks = Array.from({ length: 120 }, (_, index) =>
    pastTalk(30 + index, 1 + index, { agentId: `a${`${index}`.padStart(16, '0')}` }),
  )
  const command = commandWith(t, settingsFor(stack, { sessionIds: true }), ...talks)
  await backfill(command)
  await eventually(() => assertWhole(stack, command))
  const sessions = await stack.total('sessionCost', { by: ['session.id'] })
  assert.ok(talks.at(-1).session in sessions && 'other' in sessions && !(talks[0].session in sessions))
  assert.ok('a0000000000000119' in (await stack.total('cost', { by: ['agent.id'], drillDown: true })))

  const tools = pastTalk(3)
  for (let index = 0; index < 60; index++) tools.call(`mcp__server${index}__search`)
  command.save(tools)
  const { code, stdout } = await command.run(['backfill', '--json'])
  assert.deepEqual([code, Object.keys(leftOut(JSON.parse(stdout)))], [1, ['backfilled', 'series']])
  await eventually(() => assertWhole(stack, command))
  assert.doesNotMatch(stack.forwarder.log, /Set aside/)
})
