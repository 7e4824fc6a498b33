import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { machine } from '../../harness/claude.ts'
import { eventually } from '../../harness/eventually.ts'
import { ID, release } from '../../harness/rollout.ts'
import { runaway, spentAt } from '../../harness/runaway.ts'
import { startSink } from '../../harness/sink.ts'
import { openTerminal } from '../../harness/terminal.ts'
import { desk } from '../views/desk.ts'

const ASKED = /Stop, or go on\?/
const count = (text, pattern) => text.match(new RegExp(pattern, 'g'))?.length ?? 0

test('there is one notice, then a question; going on adds the stated or typed amount, and stopping loses nothing', async (t) => {
  const sink = await startSink(t)
  const at = await desk(t, {
    script: runaway(),
    options: { sessionBudget: 20, turnNotice: 0, endpoint: sink.url },
    rows: 120,
  })
  const { api } = at.person
  await at.say('loop')
  await at.reads(
    /session budget of \$20\.00 is used up, with \$20\.00 spent in this session: the conversation \$20\.00\. Stop, or go on\?.*1\. Stop.*2\. Go on by \$5\.00/,
  )
  assert.deepEqual([spentAt(api), count(at.flat(), 'nearly used: \\$16\\.00 of \\$20\\.00')], [20, 1])
  await at.answer('Down', 'Enter')
  await at.reads(/raised to \$25\.00, is used up, with \$25\.00 spent/)
  await at.answer('Down', 'Down')
  await at.say('$2')
  await at.reads(/raised to \$27\.00, is used up/)
  await at.answer('Enter')
  await at.reads(/Stopped by turnmeter: .* To go on, send another prompt/)
  assert.deepEqual([spentAt(api), count(at.flat(), 'nearly used')], [27, 1])

  await at.say('hello')
  await at.reads(ASKED)
  await at.answer('Down', 'Enter')
  await at.reads(/done: hello/)
  assert.equal(count(JSON.stringify(api.requests.at(-1).body.messages), '"tool_result"'), 27)
  assert.doesNotMatch(JSON.stringify(api.requests.at(-1).body.messages), /Stop, or go on/)
  await eventually(() => assert.deepEqual(sink.total('budgetReached', 'decision'), { continued: 3, stopped: 1 }))
  at.assertNoFaults()
})

test("ten subagents wait on one question for longer than a hook's time, over a reload, and Esc stops them all", async (t) => {
  const at = await desk(t, {
    script: runaway({ delayMs: 30, background: true }),
    options: { dailyBudget: 30, turnNotice: 0 },
    rows: 150,
  })
  const { api } = at.person
  await at.say('fan out')
  await at.reads(/daily budget of \$30\.00 is used up.*general-purpose subagents \$/)
  await sleep(1000)
  const first = spentAt(api)
  assert.ok(first >= 30 && first <= 40, `${first}`)
  // A hook has 40 seconds in this build.
  await sleep(43_000)
  assert.equal(spentAt(api), first)

  await at.answer('Down', 'Enter')
  await at.reads(new RegExp(`raised to \\$${first + 7}\\.50`))
  await sleep(1000)
  const second = spentAt(api)
  assert.ok(second >= first + 8 && second <= first + 18, `${first} ${second}`)
  await at.reload()
  await sleep(1500)
  assert.equal(spentAt(api), second)
  await at.answer('Escape')
  await at.reads(/Stopped by turnmeter/)
  await eventually(() => assert.equal(count(at.flat(), 'task" finished'), 10))
  await sleep(1000)
  assert.equal(spentAt(api), second)
  assert.doesNotMatch(at.flat(), ASKED)
})

test('what one session adds to the daily budget holds for the others', async (t) => {
  const at = await desk(t, { script: runaway(), options: { dailyBudget: 8 } })
  await at.say('9 steps')
  await at.reads(ASKED)
  await at.answer('Down', 'Enter')
  await at.reads(/done: 9 steps/)
  assert.match((await at.person.run(['-p', 'loop'])).stdout, /daily budget of \$8\.00, raised to \$10\.00, is used up/)
  assert.equal(spentAt(at.person.api), 10)
})

test("managed settings take away the choice, whatever the person's own say", async (t) => {
  const managed = {
    extraKnownMarketplaces: { turnmeter: { source: { source: 'directory', path: release(t) } } },
    enabledPlugins: { [ID]: true },
    prependPlugins: ['sec-default@builtin', ID],
    pluginConfigs: { [ID]: { options: { dailyBudget: 3, allowOverBudget: false } } },
  }
  const settings = { pluginConfigs: { [ID]: { options: { dailyBudget: 500, allowOverBudget: true } } } }
  const dev = await machine(t, { script: runaway(), plugins: [], managed, settings })
  const terminal = await openTerminal(dev, { columns: 250 })
  await terminal.say('loop')
  assert.doesNotMatch(await terminal.sees(/Stopped by turnmeter: the daily budget of \$3\.00/), ASKED)
  assert.deepEqual([(await dev.run(['-p', 'loop'])).code, spentAt(dev.api)], [143, 3])
})

test("where Claude Code withholds its events, a person's own budget holds, and their subagents wait", async (t) => {
  const dev = await machine(t, {
    script: runaway({ delayMs: 30 }),
    managed: { cleanupPeriodDays: 30 },
    options: { sessionBudget: 15 },
  })
  const terminal = await openTerminal(dev, { columns: 250 })
  await terminal.say('fan out')
  await terminal.sees(ASKED)
  await sleep(1000)
  await terminal.answer('Enter')
  await terminal.sees(/Stopped by turnmeter/)
  assert.ok(spentAt(dev.api) >= 15 && spentAt(dev.api) <= 25, `${spentAt(dev.api)}`)
})
