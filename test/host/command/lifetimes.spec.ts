// What `advise` says of cache lifetimes, held against the requests that the real Claude Code sends.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { EVERYTHING } from '../../../src/cli/history/filter.ts'
import { machine, writeFiles } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'
import { historyIn, remove } from '../../harness/history.ts'
import { agentFile, jobs, subagents } from '../../harness/lifetimes.ts'
import { jsonl } from '../../harness/transcript.ts'
import { week } from '../../harness/weeks.ts'

const agent = (subagent_type) => ({ name: 'Agent', input: { subagent_type, description: 'x', prompt: subagent_type } })
const script = ({ first, step }) => (first === 'go' && step === 0 ? { tools: [agent('tester'), agent('Explore')] } : {})

async function personWith(t, talks) {
  const dev = await machine(t, { script, env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' }, plugins: [] })
  const command = commandAt(dev.home)
  const files = Object.fromEntries(talks.map(({ path, rows }) => [path, jsonl(rows)]))
  writeFiles(command.config, { ...files, 'agents/tester.md': agentFile('tester') })
  /** The lifetimes in the requests of the main conversation, the tester and Explore. */
  async function lifetimes(env) {
    dev.api.requests.length = 0
    await dev.ask('go', [], { env })
    return ['go', 'tester', 'Explore'].map((first) => {
      const sent = JSON.stringify(dev.api.requests.filter((request) => request.first === first).map(({ body }) => body))
      const marks = [...sent.matchAll(/"cache_control":(\{[^}]*\})/g)]
      return [...new Set(marks.map(([, mark]) => JSON.parse(mark).ttl ?? '5m'))].join()
    })
  }
  return { dev, command, lifetimes }
}

test('the applied setting gives the hour, and the advised variable keeps a job on five minutes', async (t) => {
  const { dev, command, lifetimes } = await personWith(t, [...week(), ...jobs()])
  const printed = await command.print(['advise', '--apply', '--yes'])
  const [, name, value] = /(\w+)=(\w+) claude -p/.exec(printed)
  assert.deepEqual(await lifetimes(), ['1h', '5m', '5m'])
  assert.deepEqual(await lifetimes({ [name]: value }), ['5m', '5m', '5m'])
  dev.configure({}, { env: { [name]: '1h' } })
  assert.deepEqual(await lifetimes({ [name]: value }), ['1h', '5m', '5m'])
})

test('the advised frontmatter gives one type the hour, unless the setting for all subagents is there', async (t) => {
  const talks = week({ pauseMs: 0, steps: 2 })
  const busy = subagents(talks, 'Explore', { pauseMs: 0, steps: 5, growth: 30_000 })
  const { dev, command, lifetimes } = await personWith(t, [...talks, ...busy, ...subagents(talks, 'tester')])
  const [, line, path] = /Add "(.*)" to the frontmatter of (.*)\.$/.exec(
    (await command.json(['advise'])).advice[0].byHand,
  )
  assert.deepEqual(await lifetimes(), ['5m', '5m', '5m'])
  writeFileSync(path, agentFile('tester', `${line}\n`))
  assert.deepEqual(await lifetimes(), ['5m', '1h', '5m'])
  dev.configure({}, { subagentPromptCacheTtl: '5m' })
  assert.deepEqual(await lifetimes(), ['5m', '5m', '5m'])
  dev.configure({}, { subagentPromptCacheTtl: '1h' })
  assert.deepEqual(await lifetimes(), ['5m', '1h', '1h'])
})

test('the variables stand before and after the settings and the frontmatter as the advice takes them to', async (t) => {
  const { dev, command, lifetimes } = await personWith(t, [])
  const frontmatter = (value) => agentFile('tester', `experimental: { cacheTtl: ${value} }\n`)
  writeFiles(command.config, { 'agents/tester.md': frontmatter('5m') })
  assert.deepEqual(await lifetimes({ ENABLE_PROMPT_CACHING_1H: '1' }), ['1h', '5m', '1h'])
  dev.configure({}, { subagentPromptCacheTtl: '5m' })
  const hour = { CLAUDE_CODE_PROMPT_CACHE_TTL: '1h', CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL: '1h' }
  assert.deepEqual(await lifetimes(hour), ['1h', '1h', '1h'])
  assert.deepEqual(await lifetimes({ ...hour, FORCE_PROMPT_CACHING_5M: '1' }), ['5m', '5m', '5m'])
})

for (const [source, other] of [
  ['transcript', 'turnmeter/journal'],
  ['journal', 'projects'],
]) {
  test(`the ${source} alone tells a headless run from an editor's session`, async (t) => {
    const dev = await machine(t)
    const job = await dev.ask('one')
    const editor = await dev.ask('two', [], { env: { CLAUDE_CODE_ENTRYPOINT: 'claude-vscode' } })
    remove(join(dev.home, '.claude', other))
    const found = {}
    const history = await historyIn(join(dev.home, '.claude'), dev.root)
    history.eachPriced(EVERYTHING, ({ source, loop, isHeadless }) => {
      if (source === 'step') found[loop.session] = isHeadless
    })
    assert.deepEqual(found, { [job.session_id]: true, [editor.session_id]: false })
  })
}
