import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { ROOT } from '../../../scripts/paths.ts'
import { machine } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'
import { exporting, status } from '../../harness/exporting.ts'
import { copyPlugin } from '../../harness/plugin-copy.ts'
import { release } from '../../harness/rollout.ts'
import { runaway, spentAt } from '../../harness/runaway.ts'

const FAILED = process.platform === 'win32' ? 0 : 143
const budgeted = (t, options, setup = {}) => machine(t, { script: runaway(), options, ...setup })

async function run(dev, prompt, args = [], overrides = {}) {
  const { code, stdout, stderr } = await dev.run(['-p', prompt, '--output-format', 'json', ...args], overrides)
  return { code, stderr, ...JSON.parse(stdout) }
}

test('a loop stops at its budget, and the run fails with a message that names it', async (t) => {
  const { dev, sink } = await exporting(t, { script: runaway(), options: { sessionBudget: 5 } })
  const { code, result, stderr, terminal_reason, total_cost_usd } = await run(dev, 'loop')
  assert.deepEqual([code, terminal_reason, spentAt(dev.api), total_cost_usd], [FAILED, 'stop_hook_prevented', 5, 5])
  assert.match(
    result,
    /^Stopped by turnmeter: the session budget of \$5\.00 is used up, with \$5\.00 spent in this session: the conversation \$5\.00\..*raise the sessionBudget option/,
  )
  assert.match(
    stderr,
    /The session budget is nearly used: \$4\.00 of \$5\.00.*Stopped by turnmeter: the session budget/,
  )
  assert.deepEqual(
    [sink.total('budgetReached', 'budget', 'decision'), sink.total('requests')],
    [{ 'session stopped': 1 }, 5],
  )
  const { totals } = await commandAt(dev.home).json()
  assert.deepEqual([totals.requests, totals.costUsd], [5, 5])

  const text = await dev.run(['-p', 'loop'])
  assert.deepEqual([text.code, text.stdout.startsWith('Stopped by turnmeter:')], [FAILED, true])
})

test('a run that ends inside its budget, or just reaches it, succeeds', async (t) => {
  const dev = await budgeted(t, { sessionBudget: 3 })
  for (const prompt of ['2 steps', '3 steps']) {
    const { code, result, terminal_reason } = await run(dev, prompt)
    assert.deepEqual([code, result, terminal_reason], [0, `done: ${prompt}`, 'completed'])
  }
})

test('a stopped conversation goes on whole once the budget is raised, and counts on from where it was', async (t) => {
  const dev = await budgeted(t, { sessionBudget: 3 })
  const { session_id } = await run(dev, 'loop')
  assert.equal((await run(dev, 'hello', ['--resume', session_id])).code, FAILED)
  dev.configure({ sessionBudget: 5 })
  await run(dev, 'loop', ['--resume', session_id])
  assert.equal(spentAt(dev.api), 5)
  assert.equal(JSON.stringify(dev.api.requests[3].body.messages).match(/"tool_result"/g).length, 3)
})

test('a session that was killed, or that began with no budget, is resumed with what it had spent', async (t) => {
  const dev = await budgeted(t, {})
  const { session_id } = await run(dev, '2 steps')
  dev.configure({ sessionBudget: 6 })
  const session = dev.converse(['--resume', session_id])
  await session.say('2 steps')
  await session.say('/turnmeter status')
  session.child.kill('SIGKILL')
  await session.exited
  assert.match(
    (await run(dev, 'loop', ['--resume', session_id])).result,
    /the conversation \$2\.00, earlier runs \$4\.00/,
  )
  assert.equal(spentAt(dev.api), 6)
})

test('/clear starts a new session budget and keeps the daily one, and a stop does not end a session that has more input', async (t) => {
  const dev = await budgeted(t, { sessionBudget: 3, dailyBudget: 5 })
  const session = dev.converse()
  assert.match((await session.say('loop')).result, /session budget of \$3\.00/)
  await session.say('/clear')
  assert.equal((await session.say('hello')).result, 'done: hello')
  assert.match((await session.say('loop')).result, /daily budget of \$5\.00 is used up.*wait until tomorrow/)
  assert.deepEqual([(await session.end()).code, spentAt(dev.api)], [FAILED, 5])
})

test('the count holds over reloads in the middle of a loop', async (t) => {
  const dev = await budgeted(t, { sessionBudget: 8, dailyBudget: 100 })
  const plugin = copyPlugin(dev.root)
  const log = join(dev.root, 'debug.log')
  const session = dev.converse(['--debug-file', log], { plugins: [plugin] })
  dev.api.script = async (asked) => {
    if (asked.step % 3 === 1) {
      appendFileSync(join(plugin, 'hooks/register.ts'), '\n// changed\n')
      await session.control({ subtype: 'reload_plugins' })
      await setTimeout(500)
    }
    return runaway()(asked)
  }
  assert.match((await session.say('loop')).result, /\$8\.00 spent in this session: the conversation \$8\.00\./)
  await session.end()
  assert.ok(
    readFileSync(log, 'utf8').match(/module turnmeter@inline (re)?loaded|turnmeter@inline reloaded/g).length > 3,
  )
  assert.equal(spentAt(dev.api), 8)
  assert.match(await status(dev), /Budget: \$8\.00 of \$100\.00 today/)
})

for (const background of [false, true]) {
  test(`ten subagents in the ${background ? 'background' : 'foreground'} overshoot by at most a request each`, async (t) => {
    const dev = await machine(t, { script: runaway({ delayMs: 30, background }), options: { sessionBudget: 25 } })
    const { code, result } = await run(dev, 'fan out')
    assert.equal(code, FAILED)
    assert.match(result, /^Stopped by turnmeter: .*general-purpose subagents \$/)
    assert.ok(spentAt(dev.api) >= 25 && spentAt(dev.api) <= 25 + 10, `${spentAt(dev.api)}`)
  })
}

test('ten processes share one daily budget, and overshoot it by about a request each', async (t) => {
  const dev = await machine(t, { script: runaway({ delayMs: 500 }), options: { dailyBudget: 50 } })
  const runs = await Promise.all(Array.from({ length: 10 }, () => run(dev, 'loop')))
  for (const { result } of runs) assert.match(result, /daily budget of \$50\.00 is used up/)
  // A second of their spend is $20.
  assert.ok(spentAt(dev.api) >= 50 && spentAt(dev.api) <= 50 + 20, `${spentAt(dev.api)}`)
  assert.match(await status(dev), new RegExp(`Budget: \\$${spentAt(dev.api)}\\.00 of \\$50\\.00 today`))
})

test('a budget that is set in the middle of a month counts what was spent before, at the prices option', async (t) => {
  const prices = '{"multiplier": 2}'
  const dev = await budgeted(t, { prices })
  await run(dev, '3 steps')
  dev.configure({ prices, monthlyBudget: 10 })
  assert.match(
    (await run(dev, 'loop')).result,
    /\$10\.00 spent this month: here \$4\.00 \(the conversation \$4\.00\), other runs \$6\.00/,
  )
})

test('with no budget nothing is held, and a turn that passes $25 gets one notice', async (t) => {
  const dev = await budgeted(t, {})
  assert.equal((await run(dev, '24 steps')).stderr, '')
  const { code, stderr } = await run(dev, '52 steps')
  assert.deepEqual(
    [code, spentAt(dev.api), stderr.match(/This turn has spent \$[\d.]+/g)],
    [0, 76, ['This turn has spent $25.00']],
  )
})

test('a hook that keeps the turn going cannot spend past the budget', async (t) => {
  const dev = await budgeted(t, { sessionBudget: 2 })
  const stubborn = dev.mod(
    'stubborn',
    `export const register = (on) => on('classic.Stop', () => ({ block: 'Keep going.' }))`,
  )
  for (const plugins of [
    [ROOT, stubborn],
    [stubborn, ROOT],
  ])
    assert.equal((await run(dev, 'hello', [], { plugins })).code, FAILED)
  assert.equal(spentAt(dev.api), 4)
})

test("a disk that fails holds no request, and the session's own spend still counts", async (t) => {
  const dev = await budgeted(t, { dailyBudget: 3, history: false })
  writeFileSync(join(dev.home, '.claude/turnmeter'), 'a file in the way')
  assert.equal((await run(dev, '2 steps')).code, 0)
  assert.deepEqual([(await run(dev, 'loop')).code, spentAt(dev.api)], [FAILED, 5])
})

test('with history off, spend is written down only for a budget', async (t) => {
  const dev = await budgeted(t, { history: false })
  await run(dev, 'hello')
  assert.ok(!existsSync(join(dev.home, '.claude/turnmeter')))
  dev.configure({ history: false, dailyBudget: 1 })
  assert.deepEqual([(await run(dev, 'hello')).code, (await run(dev, 'hello')).code], [0, FAILED])
})

test('a budget can be given as the plugin is installed, and one below zero is named', async (t) => {
  const dev = await budgeted(t, {}, { plugins: [] })
  const install = ['plugin', 'install', 'turnmeter', '--marketplace', release(t), '--config', 'sessionBudget=2.5']
  assert.equal((await dev.run(install)).code, 0)
  assert.match((await run(dev, 'loop')).result, /session budget of \$2\.50/)
  assert.match(
    await status(await budgeted(t, { dailyBudget: -5 })),
    /The dailyBudget option is below zero, so there is no such budget/,
  )
})
