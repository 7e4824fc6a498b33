import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { commandAt } from '../../harness/command.ts'
import { ADVISOR, assertDollars, bash, subagent } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'
import { MCP_SERVER } from '../../harness/mcp-server.ts'

const cold = { usage: { write: 100_000 } }
const hit = { usage: { read: 100_000 } }
const miss = { usage: { read: 20_000, write: 80_000 } }
const compaction = { text: '<summary>So far.</summary>', usage: { read: 100_000, output: 900 } }
const script = replies({ cold, hit, miss, compaction })

/** Dollars per million tokens that a five-minute write costs over a read. */
const OPUS_PREMIUM = 5 - 0.2
const SONNET_PREMIUM = 2.5 - 0.1

function assertRebuild(sink, cause, tokens = 80_000, premium = OPUS_PREMIUM) {
  assert.deepEqual(sink.total('rebuilds', 'cause'), { [cause]: 1 })
  assert.equal(sink.total('rebuiltTokens'), tokens)
  assertDollars(sink.total('rebuildCost'), (tokens * premium) / 1e6)
}

/** Plays prompts, and functions that do something to the session between them. */
async function play(dev, moves, overrides) {
  const session = dev.converse([], overrides)
  for (const move of moves) await (typeof move === 'string' ? session.say(move) : move(session))
  await session.end()
}

const switchModel = (session) => session.control({ subtype: 'set_model', model: 'sonnet' })

test('a model switch is named, and priced at the new model', async (t) => {
  const { sink, dev } = await exporting(t, { script })
  await play(dev, ['cold', switchModel, 'miss'])
  assertRebuild(sink, 'model_changed', 80_000, SONNET_PREMIUM)
})

test('an effort change is named', async (t) => {
  const { sink, dev } = await exporting(t, { script })
  await play(dev, ['cold', '/effort high', 'miss'])
  assertRebuild(sink, 'effort_changed')
  assert.deepEqual(sink.total('requests', 'effort'), { medium: 1, high: 1 })
})

test('a changed tool list is named, also when it changes a second time', async (t) => {
  const { sink, dev } = await exporting(t, { script, env: { ENABLE_TOOL_SEARCH: 'false' } })
  const connect = (name) => (session) =>
    session.control({ subtype: 'mcp_set_servers', servers: { [name]: MCP_SERVER } })
  await play(dev, ['cold', 'hit', connect('one'), 'miss', 'hit', connect('two'), 'miss'])
  assert.deepEqual(sink.total('rebuiltTokens', 'cause'), { tools_changed: 160_000 })
  assertDollars(sink.total('rebuildCost'), 0.16 * OPUS_PREMIUM)
})

test("no later loss takes the last miss's cause, whether or not the host examines it", async (t) => {
  const slight = { usage: { read: 96_000, write: 4000 } }
  const { sink, dev } = await exporting(t, { script: replies({ cold, miss, hit, slight }) })
  await play(dev, ['cold', 'hit', switchModel, 'miss', 'hit', 'slight', 'miss', 'miss'])
  assert.deepEqual(sink.total('rebuiltTokens', 'cause'), {
    model_changed: 80_000,
    server_side: 80_000,
    unknown: 84_000,
  })
})

test('the rebuild after a compaction is its own cause, whatever was missed before', async (t) => {
  const after = { usage: { read: 15_000, write: 6000 } }
  const { sink, dev } = await exporting(t, { script: replies({ cold, miss, compaction, after }) })
  await play(dev, ['cold', switchModel, 'miss', '/compact', 'after'])
  assert.deepEqual(sink.total('rebuiltTokens', 'cause'), { model_changed: 80_000, compaction: 6000 })
  assertDollars(sink.total('rebuildCost', 'cause').compaction, 0.006 * SONNET_PREMIUM)
})

test('a loss with a partial read, a moment after a large prefix, is a rebuild and no expiry', async (t) => {
  const table = { cold: { usage: { write: 700_000 } }, miss: { usage: { read: 29_500, write: 672_000 } } }
  const { sink, dev } = await exporting(t, { script: replies(table) })
  await play(dev, ['cold', 'miss'])
  assertRebuild(sink, 'unknown', 670_500)
})

test('a one-hour write after a five-minute one is a changed setting, and is priced as an hour', async (t) => {
  const table = { cold, miss: { usage: { read: 20_000, write: 80_000, write1h: 80_000 } } }
  const { sink, dev } = await exporting(t, { script: replies(table) })
  await play(dev, ['cold', 'miss'])
  assertRebuild(sink, 'settings_changed', 80_000, 8 - 0.2)
})

test('the first request after --resume is compared with the saved conversation', async (t) => {
  const { sink, dev } = await exporting(t, {
    script: replies({ cold: { usage: { input: 0, write: 100_000 } }, hit, miss }),
  })
  const { session_id } = await dev.ask('cold')
  await dev.ask('miss', ['--resume', session_id])
  await dev.ask('hit', ['--resume', session_id])
  assertRebuild(sink, 'resume')
})

test('a resume after the cache has expired says so', async (t) => {
  const { sink, dev } = await exporting(t, { script })
  const { session_id } = await dev.ask('cold')
  const projects = join(dev.home, '.claude/projects')
  const transcript = join(projects, readdirSync(projects)[0], `${session_id}.jsonl`)
  const earlier = (_, time) => `"timestamp":"${new Date(Date.parse(time) - 2 * 3_600_000).toISOString()}"`
  writeFileSync(transcript, readFileSync(transcript, 'utf8').replace(/"timestamp":"([^"]+)"/g, earlier))
  await dev.ask('miss', ['--resume', session_id])
  assertRebuild(sink, 'expired')
})

test("a subagent's loss is its own", async (t) => {
  const table = { go: [{ tools: [subagent('task')], ...cold }, hit], task: [{ tools: [bash('pwd')], ...cold }, miss] }
  const { sink, dev } = await exporting(t, { script: replies(table) })
  await dev.ask('go')
  assertRebuild(sink, 'unknown')
  assert.deepEqual(sink.total('rebuilds', 'agent.type'), { 'general-purpose': 1 })
})

for (const [name, reply, rebuilt] of [
  ['loses', miss, 80_000],
  ['keeps', { usage: { read: 100_000, write: 5000 } }, 0],
]) {
  test(`a fork that ${name} its parent's cache rebuilds ${rebuilt} tokens, though the parent has grown since`, async (t) => {
    const script = ({ prompt, step }) => {
      if (prompt.includes('forked task')) return { ...reply, delayMs: 500 }
      if (step === 0) return { tools: [subagent('forked task', 'fork')], ...cold }
      return { usage: step === 1 ? { read: 100_000, write: 30_000 } : { read: 130_000 } }
    }
    const { sink, dev } = await exporting(t, { script, env: { CLAUDE_CODE_FORK_SUBAGENT: '1' } })
    await dev.ask('go')
    assert.equal(sink.total('requests', 'agent.type').fork, 1)
    assert.deepEqual(sink.total('rebuiltTokens', 'agent.type'), rebuilt ? { fork: rebuilt } : {})
  })
}

test('cold starts, growth, advisor steps and /clear raise no rebuild, and a real one after them does', async (t) => {
  const advised = (read) => ({ advisor: ADVISOR, usage: { input: 3000, read: 2 * read + 4000, write: 4000 } })
  const table = {
    cold,
    miss,
    grow: { usage: { read: 100_000, write: 50_000 } },
    advise: advised(150_000),
    ordinary: { usage: { read: 154_000, write: 3500 } },
    delegate: [{ tools: [subagent('task')], usage: { read: 157_500 } }, { usage: { read: 157_500 } }],
    task: [
      { tools: [bash('pwd')], ...cold },
      { tools: [bash('pwd')], ...advised(100_000) },
      { usage: { read: 104_000, write: 3000 } },
    ],
  }
  const { sink, dev } = await exporting(t, { script: replies(table) })
  const finished = async (session) => {
    while (dev.api.billed.length < 10) await new Promise((resolve) => session.rows.once('result', resolve))
  }
  await play(dev, ['cold', 'grow', 'advise', 'ordinary', 'delegate', finished, '/clear', 'cold', 'miss'])
  assert.deepEqual(sink.total('serverToolCalls', 'agent.type'), { main: 1, 'general-purpose': 1 })
  assertRebuild(sink, 'unknown')
})

test('a loss inside an advisor step is found from the write beyond the growth', async (t) => {
  const advise = { advisor: ADVISOR, usage: { input: 0, read: 120_500, write: 80_500 } }
  const { sink, dev } = await exporting(t, { script: replies({ cold, advise }) })
  await play(dev, ['cold', 'advise'])
  assert.equal(sink.total('rebuiltTokens'), 80_000)
})

test('a loss just after tool search has loaded a tool is put down to it', async (t) => {
  const search = { name: 'ToolSearch', input: { query: 'select:WebFetch' } }
  const steps = [{ tools: [search], ...cold }, miss]
  const { sink, dev } = await exporting(t, { script: () => steps.shift() })
  await dev.ask('go')
  assertRebuild(sink, 'tool_search')
})

test('a subagent that is resumed in a later process is compared with what it had cached', async (t) => {
  const { sink, dev } = await exporting(t)
  dev.api.script = ({ first, prompt, step }) => {
    if (first === 'task') return { usage: { write: 71_000 } }
    const to = Object.keys(sink.total('requests', 'agent.id')).find((id) => id !== 'main')
    const message = { name: 'SendMessage', input: { to, message: 'more', summary: 'more' } }
    return { tools: step === 0 ? { go: [subagent('task')], again: [message] }[prompt] : undefined }
  }
  const { session_id } = await dev.ask('go')
  await dev.ask('again', ['--resume', session_id])
  assert.deepEqual(sink.total('rebuiltTokens', 'agent.type', 'cause'), { 'general-purpose resume': 71_000 })
  assert.equal((await commandAt(dev.home).json(['rebuilds'])).totals.tokens, 71_000)
})

test("the multiplier of the prices option applies to a rebuild's cost", async (t) => {
  const { sink, dev } = await exporting(t, { script, options: { prices: '{"multiplier": 0.5}' } })
  await play(dev, ['cold', 'miss'])
  assertRebuild(sink, 'unknown', 80_000, OPUS_PREMIUM / 2)
})
