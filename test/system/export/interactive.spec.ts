// What a person does to a running session: Esc, /clear, /resume, /rewind, a reload, and waiting.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { assertDollars, bash, billedSteps, billedUsd, subagent } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { exporting, replies, spooled } from '../../harness/exporting.ts'
import { reloadablePlugin } from '../../harness/plugin-copy.ts'
import { team } from '../../harness/team.ts'
import { openTerminal } from '../../harness/terminal.ts'

/** Has the model answer "re PROMPT", so that the screen shows when a turn is over. */
function echoing(dev) {
  const script = dev.api.script
  dev.api.script = (request) => ({ text: `re ${request.prompt.slice(0, 20)}`, ...script(request) })
  return async (terminal, prompt) => {
    await terminal.say(prompt)
    await terminal.sees(new RegExp(`re ${prompt}`))
  }
}

test('totals are exact through /clear, /resume, /exit and --resume', async (t) => {
  const { stack, dev, isExact } = await team(t)
  const turn = echoing(dev)
  const terminal = await openTerminal(dev)
  await turn(terminal, 'first')
  await terminal.say('/clear')
  await eventually(() => assert.doesNotMatch(terminal.screen(), /re first/))
  await turn(terminal, 'second')
  await terminal.say('/resume')
  await terminal.sees(/Resume/)
  await terminal.sees(/first/)
  terminal.press('Enter')
  await terminal.sees(/re first/)
  await turn(terminal, 'third')
  await terminal.quit()
  await dev.ask('fourth', ['--continue'])
  assert.match(JSON.stringify(dev.api.requests.at(-1).body.messages), /re third/)
  await isExact()
  assertDollars(await stack.total('cost'), billedUsd(dev.api))
})

test('a step cut short with Esc is counted with what the API had reported', async (t) => {
  const { stack, dev, isExact } = await team(t, {
    script: replies({ slow: { text: 'still going', holdAt: 'end', usage: { write: 30_000 } } }),
  })
  const terminal = await openTerminal(dev)
  await terminal.say('slow')
  await terminal.sees(/still going/)
  terminal.press('Escape')
  await terminal.sees(/Interrupted/)
  await isExact()
  assert.deepEqual(await stack.total('requests', { by: ['outcome'] }), { interrupted: 1 })
})

test('a hot reload right after a response loses nothing, and the next rebuild is still seen', async (t) => {
  const script = replies({
    first: { delayMs: 2000, usage: { write: 90_000, input: 0 } },
    second: { usage: { write: 90_000 } },
  })
  const { stack, dev, isExact } = await team(t, { script })
  const turn = echoing(dev)
  const { run, touch, reloads } = reloadablePlugin(dev)
  const terminal = await openTerminal(dev, run)
  await terminal.say('first')
  await eventually(() => assert.equal(dev.api.requests.length, 1))
  // The host holds the reload until the turn ends, which is before the batch is due.
  touch()
  await eventually(() => assert.ok(reloads() > 0))
  await isExact()
  await turn(terminal, 'second')
  await isExact()
  assertDollars(await stack.total('cost'), billedUsd(dev.api))
  assert.equal(await stack.total('rebuiltTokens'), 90_000)
})

test('a reload in the middle of a request counts it once, with its dollars', async (t) => {
  const { stack, dev, isExact } = await team(t)
  const { run, touch, reloads } = reloadablePlugin(dev)
  let reloadsDuring
  const session = dev.converse(run.args, run)
  await session.say('first')
  const bill = dev.api.script
  dev.api.script = async () => {
    touch()
    await session.control({ subtype: 'reload_plugins' })
    await sleep(500)
    reloadsDuring = reloads()
    return bill()
  }
  await session.say('second')
  await session.end()
  await isExact()
  assertDollars((await stack.total('cost', { by: ['source', 'model'] }))['step claude-opus-5-6'], billedUsd(dev.api))
  assert.ok(reloadsDuring > 0)
})

test('what was measured while the data folder was slow to appear arrives after a reload', async (t) => {
  const { relay, dev, isExact } = await team(t, { isRelayed: true })
  const { run, touch, reloads } = reloadablePlugin(dev)
  const hook = `let calls = 0
    on('process.hookEnv', async ($, e, next) => { if (calls++ === 0) await $.clock.sleep(60_000); return next(e) })`
  const plugins = [dev.mod('slow', `export function register(on) { ${hook} }`), ...run.plugins]
  const turn = echoing(dev)
  relay.fault = 503
  const terminal = await openTerminal(dev, { ...run, plugins })
  await eventually(() => assert.ok(relay.faults > 0))
  await turn(terminal, 'first')
  touch()
  await eventually(() => assert.ok(reloads() > 0))
  relay.fault = undefined
  await isExact()
  assert.deepEqual(readdirSync(dev.work), [])
})

test("a hot reload in the middle of a background subagent's request counts it once", async (t) => {
  const task = [
    { tools: [bash('pwd')], usage: { write: 9000 } },
    { delayMs: 5000, usage: { read: 9000, output: 333 } },
  ]
  const { stack, dev, isExact } = await team(t, { script: replies({ go: [{ tools: [subagent('task')] }, {}], task }) })
  const { run, touch, reloads } = reloadablePlugin(dev)
  const terminal = await openTerminal(dev, run)
  await terminal.say('go')
  await eventually(() => assert.equal(dev.api.requests.length, 4))
  touch()
  await eventually(() => assert.ok(reloads() > 0))
  await eventually(() => assert.equal(billedSteps(dev.api).length, 5))
  await terminal.quit()
  await isExact()
  assertDollars(await stack.total('cost'), billedUsd(dev.api))
})

test('/rewind raises no false rebuild, and a real loss after it is measured from the kept messages', async (t) => {
  const table = {
    first: { usage: { input: 0, write: 50_000 } },
    second: { usage: { read: 50_000, write: 40_000 } },
    again: { usage: { read: 50_000, write: 10_000 } },
    lost: { usage: { read: 0, write: 70_000 } },
  }
  const { sink, dev } = await exporting(t, { script: replies(table) })
  const turn = echoing(dev)
  const terminal = await openTerminal(dev)
  const rewindPast = async (prompt) => {
    await terminal.say('/rewind')
    await terminal.sees(/Rewind/)
    terminal.press('Up')
    await sleep(300)
    terminal.press('Enter')
    await terminal.sees(/Restore conversation/)
    terminal.press('Enter')
    await eventually(() => assert.doesNotMatch(terminal.screen(), new RegExp(`Restore conversation|re ${prompt}`)))
    await terminal.sees(new RegExp(`❯.${prompt}`))
    terminal.press('C-u')
  }
  await turn(terminal, 'first')
  await turn(terminal, 'second')
  await rewindPast('second')
  await turn(terminal, 'again')
  await rewindPast('again')
  await turn(terminal, 'lost')
  await eventually(() => assert.equal(sink.total('requests'), 4))
  assert.deepEqual([sink.total('rebuilds'), sink.total('rebuiltTokens')], [1, 50_000])
  assertDollars(sink.total('cost'), billedUsd(dev.api))
})

test('delivery that has been failing for a while gets one notice, in one session', async (t) => {
  const { sink, dev } = await exporting(t)
  sink.answer = (response) => response.writeHead(503).end()
  await dev.ask('go')
  const health = join(dirname(spooled(dev)[0]), '../health.json')
  writeFileSync(
    health,
    JSON.stringify({ ...JSON.parse(readFileSync(health, 'utf8')), failingSince: Date.now() - 600_000 }),
  )
  const notices = async () => {
    const before = sink.requests.length
    const terminal = await openTerminal(dev, { columns: 200 })
    await eventually(() => assert.ok(sink.requests.length >= before + 3))
    const count = terminal.screen().match(/Nothing has been delivered for 10m.*answered 503/g)?.length ?? 0
    await terminal.quit()
    return count
  }
  assert.deepEqual([await notices(), await notices()], [1, 0])
})

test("the host's own side query during a step is not put on that step, nor on its rebuild", async (t) => {
  const script = ({ body }) =>
    body.tools?.length ? { delayMs: 1500, usage: { write: 90_000 } } : { usage: { input: 12_345 } }
  const { sink, dev } = await exporting(t, { script })
  const turn = echoing(dev)
  const terminal = await openTerminal(dev)
  await turn(terminal, 'a longer prompt')
  await turn(terminal, 'and one more')
  await eventually(() => assert.equal(sink.total('requests', 'source').step, 2))
  assert.ok(sink.total('cost', 'source').other > 0, 'the host made a side query')
  assertDollars(sink.total('cost', 'source').step, billedUsd({ billed: billedSteps(dev.api) }))
  assert.equal(sink.total('input', 'source', 'model')['other claude-opus-5-6'] % 12_345, 0)
  assertDollars(sink.total('rebuildCost'), 0.09 * 4.8)
})

test('the options are in /config', async (t) => {
  const { dev } = await exporting(t)
  const terminal = await openTerminal(dev)
  await terminal.say('/config')
  await terminal.sees(/Search/)
  terminal.press('-l', 'Collector')
  await terminal.sees(/Collector URL.*127\.0\.0\.1/)
})

test('a request in flight at /exit is counted as interrupted', async (t) => {
  const { sink, dev } = await exporting(t, { script: replies({ slow: { text: 'still going', holdAt: 'end' } }) })
  const terminal = await openTerminal(dev)
  await terminal.say('slow')
  await terminal.sees(/still going/)
  await terminal.quit()
  assert.deepEqual(sink.total('requests', 'model', 'outcome'), { 'claude-opus-5-6 interrupted': 1 })
})
