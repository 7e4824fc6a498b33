// The whole way: real sessions and backfills of three teams, the real stack, and the built command at both ends.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { backfill, commandOn, killedBackfill, longTalk, pastTalk, saveTalks } from '../../harness/backfill.ts'
import { machine } from '../../harness/claude.ts'
import { byName, commandWith } from '../../harness/command.ts'
import { bash, subagent } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { startStack } from '../../harness/stack.ts'
import { startVictoria } from '../../harness/victoria.ts'

const PEOPLE = { ann: 'web', bob: 'web', cy: 'data', di: 'platform' }
const UTC = ['--timezone', 'UTC']

async function work(t, stack, user, index) {
  const options = { ...stack.destination, user, team: PEOPLE[user] }
  const script = ({ prompt, step }) => ({
    usage: { input: 7 + index, output: 300 * (step + 1), read: 20_000 * step, write: 20_000 + 111 * index },
    tools: step === 0 ? [prompt === 'delegate' ? subagent('look around') : bash('pwd')] : undefined,
  })
  const dev = await machine(t, { isNew: true, options, script })
  const command = commandOn(dev)
  saveTalks(command.config, longTalk(95 - 20 * index), pastTalk(23, index + 1), pastTalk(2, index + 2))
  const { session_id } = await dev.ask('before the rollout', [], { plugins: [] })
  await killedBackfill(command)
  await dev.ask('delegate')
  await backfill(command)
  await dev.ask('go on, now with the mod', ['--resume', session_id])
  const session = dev.converse()
  for (const prompt of ['one', 'delegate', 'three']) await session.say(prompt)
  await session.end()
  await backfill(command)
  const [{ totals }, days] = await Promise.all([command.json(UTC), command.json([...UTC, '--by', 'day'])])
  return { user, team: PEOPLE[user], totals, days: days.groups }
}

function assertSums(groups, parts) {
  const sums = {}
  for (const [name, usd] of parts) sums[name] = (sums[name] ?? 0) + usd
  const shown = byName(groups, 'costUsd')
  assert.deepEqual(Object.keys(shown).sort(), Object.keys(sums).sort())
  for (const name in sums)
    assert.ok(Math.abs(shown[name] - sums[name]) < 1e-5, `${name}: ${shown[name]}, not ${sums[name]}`)
}

for (const [name, startStore] of Object.entries({ Prometheus: () => ({}), VictoriaMetrics: startVictoria })) {
  test(`on ${name}, team is the sum of each machine's report, after a killed backfill and two more`, async (t) => {
    const stack = await startStack(t, await startStore(t))
    const machines = await Promise.all(Object.keys(PEOPLE).map((user, index) => work(t, stack, user, index)))
    const command = commandWith(t)
    const team = (...args) => command.json(['team', '--url', stack.queryUrl, ...UTC, ...args])
    const sum = (of) => machines.reduce((total, { totals }) => total + of(totals), 0)

    await eventually(async () => {
      const { totals, groups } = await team('--by', 'team')
      const tokens = Object.keys(machines[0].totals.tokens).map((kind) => [kind, sum((own) => own.tokens[kind])])
      assert.deepEqual([totals.requests, totals.tokens], [sum((own) => own.requests), Object.fromEntries(tokens)])
      assertSums(
        groups,
        machines.map((one) => [one.team, one.totals.costUsd]),
      )
    })
    assertSums(
      (await team('--by', 'user')).groups,
      machines.map((one) => [one.user, one.totals.costUsd]),
    )
    const days = machines.flatMap((one) => one.days.map((day) => [day.name, day.costUsd]))
    assertSums((await team('--by', 'day')).groups, days)

    const requests = await stack.total('requests', { by: ['backfill'] })
    assert.ok(requests.true > 2400 && requests[''] > 40, 'both the mod and the backfills have sent their part')
  })
}
