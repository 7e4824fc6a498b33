// The real Claude Code, against an API that keeps a prompt cache. What an item is said to cost is what removing it saves.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { machine, writeFiles } from '../../harness/claude.ts'
import { byName, commandAt } from '../../harness/command.ts'
import { bash, subagent } from '../../harness/conversation.ts'
import { mcpServer } from '../../harness/mcp-server.ts'
import { promptCache } from '../../harness/prompt-cache.ts'

const words = (mark, length) => `${mark} `.padEnd(length, 'some words ')
const definition = (name) => `---\nname: ${name}\ndescription: ${words(`MARK_${name}`, 1200)}\n---\nDo it.`
const today = () => new Date().toISOString().slice(0, 10)

/** A cache that starts cold. The rest of each reply is `script`'s. */
function useCache(dev, script) {
  const usageOf = promptCache(Date.now)
  dev.api.script = (asked) => ({ ...script(asked), usage: usageOf(asked.body) })
}

/** `other` and `style.md` keep the headings over servers' instructions and memory files, which no item is charged for. */
async function furnished(t, toolSearch) {
  const dev = await machine(t, {
    plugins: [],
    env: { ENABLE_TOOL_SEARCH: `${toolSearch}` },
    config: {
      mcpServers: {
        'my.docs': mcpServer('look_up', words('MARK_docs', 1600)),
        plain: mcpServer('MARK_plain'),
        other: mcpServer('other', 'Be brief.'),
      },
    },
  })
  writeFiles(dev.home, {
    '.claude/skills/deploy/SKILL.md': definition('deploy'),
    '.claude/agents/reviewer.md': definition('reviewer'),
    '.claude/rules/style.md': 'Be brief.',
  })
  writeFiles(dev.work, { 'CLAUDE.md': words('MARK_memory', 8000) })
  return dev
}

/** Two subagents, of which Explore gets no memory, then a compaction and a resumed turn. Answers the dollars. */
async function work(dev) {
  const foreground = { run_in_background: false }
  const steps = [
    [subagent('look', 'Explore', foreground)],
    [subagent('do', 'general-purpose', foreground)],
    [bash('pwd')],
  ]
  useCache(dev, ({ prompt, step }) => ({ tools: prompt === 'go' ? steps[step] : undefined }))
  const { session_id } = await dev.ask('go')
  const before = (await dev.ask('more', ['--resume', session_id])).total_cost_usd
  const compacted = (await dev.ask('/compact', ['--resume', session_id])).total_cost_usd
  return (await dev.ask('on', ['--resume', session_id])).total_cost_usd - (compacted - before)
}

test('each item costs what the same work saves without it, within 1%', async (t) => {
  const dev = await furnished(t, true)
  const full = await work(dev)
  const { deadWeight } = await commandAt(dev.home).json(['advise'])
  assert.equal(deadWeight.knownRequests, deadWeight.requests)
  for (const name of ['my_docs', 'deploy', 'reviewer', join(dev.work, 'CLAUDE.md')]) {
    const { costUsd, settings } = deadWeight.items.find((item) => item.name === name)
    dev.configure({}, settings)
    const saved = full - (await work(dev))
    t.diagnostic(`${name}: said $${costUsd}, saved $${saved.toFixed(8)}`)
    assert.ok(Math.abs(costUsd / saved - 1) < 0.01, `${name}: said ${costUsd}, saved ${saved}`)
  }
})

test('a deferred tool weighs its name, and a loaded one its definition, in each subagent too', async (t) => {
  const weights = []
  for (const toolSearch of [true, false]) {
    const dev = await furnished(t, toolSearch)
    const tasks = ['one', 'two'].map((task) => subagent(task, 'general-purpose', { run_in_background: false }))
    dev.api.script = ({ prompt, step }) => ({
      tools: prompt === 'go' && step === 0 ? tasks : undefined,
      usage: { input: 20_000 },
    })
    await dev.ask('go')
    const { items } = (await commandAt(dev.home).json(['advise'])).deadWeight
    const { tokens, costUsd } = items.find(({ name }) => name === 'plain')
    // Four requests, at $4 a million.
    weights.push([tokens, Math.round((costUsd / 4e-6 / tokens) * 100) / 100])
  }
  assert.deepEqual(weights, [
    [6, 4],
    [25, 4],
  ])
})

test('the setting beside each kind of item takes it alone out of the prompt, which shrinks by the tokens said', async (t) => {
  const dev = await furnished(t, false)
  const kit = writeFiles(join(dev.root, 'kit'), {
    '.claude-plugin/plugin.json': { name: 'kit', version: '1.0.0' },
    'skills/kit/SKILL.md': definition('kit'),
  })
  writeFiles(dev.home, {
    // As a pattern, the first name is also the second.
    '.claude/rules/[a] (b) {c,d}*.md': 'MARK_odd',
    '.claude/rules/a b c.md': 'MARK_even',
    '.claude/commands/git/tidy.md': definition('tidy').replace(/name:.*\n/, ''),
    [`.claude/projects/${dev.work.replace(/[^a-zA-Z0-9]/g, '-')}/memory/MEMORY.md`]: 'MARK_auto',
  })
  async function promptWith(settings) {
    dev.configure({}, { enabledPlugins: { 'kit@inline': true }, ...settings })
    await dev.ask('go', [], { plugins: [kit] })
    const body = JSON.stringify(dev.api.requests.at(-1).body)
    return { marks: [...new Set(body.match(/(?<=MARK_)[a-z]+/g))].sort(), tokens: body.length / 4 }
  }
  const uses = [
    { name: 'Skill', input: { skill: 'deploy' } },
    { name: 'mcp__my_docs__look_up', input: {} },
  ]
  dev.api.script = () => ({ tools: dev.api.requests.length === 1 ? uses : undefined })
  await promptWith({})
  const all = await promptWith({})
  assert.deepEqual(all.marks, ['auto', 'deploy', 'docs', 'even', 'kit', 'memory', 'odd', 'plain', 'reviewer', 'tidy'])

  const { items } = (await commandAt(dev.home).json(['advise'])).deadWeight
  const { deploy, my_docs, plain, reviewer } = byName(items, 'lastUsed')
  assert.deepEqual([deploy, my_docs, plain, reviewer], [today(), today(), null, null])
  const names = { auto: 'MEMORY.md', docs: 'my_docs', memory: 'CLAUDE.md', odd: '*.md', even: 'c.md' }
  // Claude Code's own skills have no mark. Hiding this one altogether would make the prompt larger.
  for (const mark of [...all.marks, 'workflow-authoring']) {
    const { settings, tokens } = items.find(({ name }) => name.endsWith(names[mark] ?? mark))
    const left = await promptWith(settings)
    assert.deepEqual(
      left.marks,
      all.marks.filter((other) => other !== mark),
    )
    const shrunk = all.tokens - left.tokens
    t.diagnostic(`${mark}: said ${tokens} tokens, shrunk by ${shrunk}`)
    // Auto memory takes Claude Code's instructions for it along.
    assert.ok(mark === 'auto' ? shrunk > tokens : Math.abs(shrunk - tokens) < 10, mark)
  }
})

test("an item that a project's own settings bring back is listed again, with the mod's journal too", async (t) => {
  const dev = await machine(t)
  writeFiles(dev.home, { '.claude/skills/deploy/SKILL.md': definition('deploy') })
  writeFiles(dev.work, { '.claude/settings.json': { skillOverrides: { deploy: 'on' } } })
  const deploy = async () =>
    (await commandAt(dev.home).json(['advise'])).deadWeight.items.find(({ name }) => name === 'deploy')
  await dev.ask('go')
  dev.configure({}, (await deploy()).settings)
  assert.equal((await deploy()).isGone, true)
  await dev.ask('go')
  const { isGone, settings, note } = await deploy()
  assert.deepEqual([isGone, settings], [false, null])
  assert.match(note, /project's own/)
})

test('a full list of skills is pointed out, and removing one from it does save little', async (t) => {
  const dev = await machine(t, { plugins: [] })
  for (const name of 'abcdefgh') writeFiles(dev.home, { [`.claude/skills/${name}/SKILL.md`]: definition(name) })
  async function sizeOn(model) {
    await dev.ask('go', ['--model', model])
    return JSON.stringify(dev.api.requests.at(-1).body).length / 4
  }
  const command = commandAt(dev.home)
  // The budget is a share of the context window.
  await sizeOn('claude-opus-4-7[1m]')
  assert.doesNotMatch(await command.print(['advise']), /list of skills is full/)
  const full = await sizeOn('claude-haiku-4-5')
  assert.match(await command.print(['advise']), /list of skills is full/)
  const { tokens, settings, isListFull } = (await command.json(['advise'])).deadWeight.items.find(
    ({ name }) => name === 'a',
  )
  dev.configure({}, settings)
  assert.deepEqual([isListFull, tokens > 300, full - (await sizeOn('claude-haiku-4-5')) < 10], [true, true, true])
})

test('results cost what shorter ones save, and the limits that are named do cut them', async (t) => {
  const dev = await machine(t, {
    plugins: [],
    settings: { permissions: { allow: ['Bash', 'mcp__docs'] } },
    config: { mcpServers: { docs: { ...mcpServer('look_up'), env: { ANSWER_LENGTH: '40000' } } } },
  })
  writeFiles(dev.work, {
    'log.txt': `${words('log', 99)}\n`.repeat(250),
    'code.txt': `${words('code', 99)}\n`.repeat(800),
  })
  const calls = [
    bash('cat log.txt'),
    { name: 'mcp__docs__look_up', input: {} },
    { name: 'Read', input: { file_path: join(dev.work, 'code.txt') } },
  ]
  async function play() {
    useCache(dev, ({ step }) => ({ tools: calls[step] && [calls[step]] }))
    const { total_cost_usd } = await dev.ask('go')
    const results = dev.api.requests
      .at(-1)
      .body.messages.flatMap(({ content }) => content)
      .filter(({ type }) => type === 'tool_result')
    return { usd: total_cost_usd, sizes: results.map((result) => JSON.stringify(result).length) }
  }
  const toolsOf = async () => (await commandAt(dev.home).json(['advise'])).toolResults
  const usdOf = (tools) => tools.reduce((sum, { costUsd }) => sum + costUsd, 0)

  const long = await play()
  const tools = await toolsOf()
  const limits = tools.map(({ limit }) => limit.settings)
  const env = Object.assign({}, ...limits.map((settings) => settings.env))
  dev.configure({}, { permissions: { allow: ['Bash', 'mcp__docs'] }, ...Object.assign({}, ...limits), env })
  const short = await play()
  assert.deepEqual(
    short.sizes.map((size, index) => size < long.sizes[index] * 0.6),
    [true, true, true],
  )
  // The second report has both runs.
  const said = usdOf(tools) - (usdOf(await toolsOf()) - usdOf(tools))
  t.diagnostic(`said $${said.toFixed(6)}, saved $${(long.usd - short.usd).toFixed(6)}`)
  assert.ok(Math.abs(said / (long.usd - short.usd) - 1) < 0.01)
})
