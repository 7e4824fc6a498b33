import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { machine } from '../../harness/claude.ts'
import { movableClock } from '../../harness/clock.ts'
import { eventually } from '../../harness/eventually.ts'
import { runaway, spentAt } from '../../harness/runaway.ts'

test("a day ends at local midnight and a month at its last day's, in a session that runs through both", async (t) => {
  const dev = await machine(t, { script: runaway(), options: { dailyBudget: 4, monthlyBudget: 10 } })
  const clock = movableClock(dev.root)
  const env = { ...clock.env, TZ: 'Asia/Tokyo' }
  clock.set('2027-02-26T23:50+09:00')
  const session = dev.converse([], { env })
  const at = async (time, budget, spent) => {
    clock.set(`2027-${time}+09:00`)
    assert.match((await session.say('loop')).result, new RegExp(`the ${budget} budget`), time)
    assert.equal(spentAt(dev.api), spent, time)
  }
  await at('02-26T23:55', 'daily', 4)
  await at('02-26T23:59', 'daily', 4)
  await at('02-27T00:01', 'daily', 8)
  await at('02-28T00:01', 'monthly', 10)

  // Another session folds the days that are over into one figure each, which changes no total.
  const other = dev.converse([], { env })
  await other.say('/turnmeter status')
  const month = join(dev.home, '.claude/turnmeter/spend-v1/2027-02')
  await eventually(() =>
    assert.deepEqual(
      readdirSync(month).filter((name) => name.includes('26')),
      ['day_26_4000000'],
    ),
  )
  assert.match(
    (await other.say('/turnmeter status')).result,
    /\$2\.00 of \$4\.00 today.*\n.*\$10\.00 of \$10\.00 this month/,
  )
  await other.end()

  await at('02-28T23:59', 'monthly', 10)
  await at('03-01T00:01', 'daily', 14)
  await session.end()
})

test('a loop that runs over midnight goes on into the new day', async (t) => {
  const dev = await machine(t, { options: { dailyBudget: 5 } })
  const clock = movableClock(dev.root)
  clock.set('2027-01-31T23:58Z')
  dev.api.script = (asked) => {
    if (asked.step === 3) clock.set('2027-02-01T00:00:05Z')
    return runaway()(asked)
  }
  const { stdout } = await dev.run(['-p', 'loop'], { env: { ...clock.env, TZ: 'UTC' } })
  assert.match(stdout, /\$5\.00 spent today/)
  assert.equal(spentAt(dev.api), 3 + 5)
})
