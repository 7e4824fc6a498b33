import assert from 'node:assert/strict'
import { once } from 'node:events'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { assertWhole, backfilling, longTalk, pastTalk, settingsFor, storedIn } from '../../harness/backfill.ts'
import { interrupted, remove } from '../../harness/history.ts'
import { pointsOf } from '../../harness/sink.ts'

const step = fc.oneof(
  fc.record({ kind: fc.constant('killed in a request'), at: fc.integer({ min: 2, max: 3 }), isStored: fc.boolean() }),
  fc.record({ kind: fc.constant('killed at the disk'), at: fc.integer({ min: 1, max: 14 }) }),
  fc.record({ kind: fc.constant('race'), isUnlocked: fc.boolean() }),
  fc.record({ kind: fc.constant('more history'), days: fc.integer({ min: 10, max: 300 }) }),
  fc.record({ kind: fc.constantFrom('longer session', 'new team', 'higher price') }),
)

test('through kills, races, more history and new options, the store never has more than the report, and ends equal', async (t) => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 7 }), async (steps) => {
    const growing = pastTalk(2)
    const { sink, command } = await backfilling(t, [longTalk(100), growing])
    const options = { team: 'team', multiplier: 1 }
    for (const { kind, at, isStored, isUnlocked, days } of steps) {
      if (kind === 'killed in a request') {
        const [child, before] = [command.start(['backfill']), sink.requests.length]
        sink.answer = () => (sink.requests.length === before + at && child.kill('SIGKILL') ? !isStored : false)
        await once(child, 'close')
      } else if (kind === 'killed at the disk') await command.run(['backfill'], interrupted(at, 'SIGKILL'))
      else if (kind === 'race') {
        sink.answer = () => isUnlocked && !remove(join(command.history, '../backfill/running'))
        await Promise.all([command.json(['backfill']), command.json(['backfill'])])
      } else if (kind === 'more history') command.save(longTalk(days))
      else if (kind === 'longer session') command.save(growing.reply({ output: 5 }) && growing)
      else {
        Object.assign(
          options,
          kind === 'new team' ? { team: `${options.team}+` } : { multiplier: options.multiplier + 0.5 },
        )
        command.save(
          settingsFor(sink, { team: options.team, prices: JSON.stringify({ multiplier: options.multiplier }) }),
        )
      }
      sink.answer = () => false
      if (!/kill|race/.test(kind)) continue
      const [stored, { totals }] = [await storedIn(sink), await command.json()]
      assert.ok(stored.costUsd < totals.costUsd + 1e-6 && stored.tokens.input <= totals.tokens.input)
    }
    await command.json(['backfill'])
    await assertWhole(sink, command)
  })
  await fc.assert(property, { seed: 16, numRuns: Number(process.env.RUNS ?? 3), endOnFailure: true })
})

test('two runs at once post no point twice, for a store that adds up repeats', async (t) => {
  const { sink, command } = await backfilling(t, [longTalk(100)])
  await Promise.all([command.json(['backfill']), command.json(['backfill'])])
  assert.equal(sink.requests.flatMap(({ text }) => pointsOf(text)).length, sink.points().length)
  await assertWhole(sink, command)
})
