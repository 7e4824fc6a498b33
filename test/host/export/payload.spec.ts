import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { machine, writeFiles } from '../../harness/claude.ts'
import { bash, billedBy, busyDay, modelAndType, subagent, TOKEN_METRICS } from '../../harness/conversation.ts'
import { dataFolder, exporting, replies } from '../../harness/exporting.ts'
import { MCP_SERVER } from '../../harness/mcp-server.ts'

test('every token and request is exported by model and agent, with the server tool', async (t) => {
  const { sink, dev } = await exporting(t, { script: busyDay })
  await dev.ask('go')
  for (const metric of [...Object.keys(TOKEN_METRICS), 'requests']) {
    assert.deepEqual(sink.total(metric, 'model', 'agent.type'), billedBy(dev.api, metric, modelAndType), metric)
  }
  assert.equal(Object.keys(sink.total('requests', 'agent.id')).length, 4)
  assert.deepEqual(sink.total('serverToolCalls', 'tool', 'agent.id'), { 'advisor main': 1 })
  assert.deepEqual(Object.keys(sink.total('serverToolDuration', 'tool')), ['advisor'])
})

test('duration and time to first chunk measure the request', async (t) => {
  const { sink, dev } = await exporting(t, { script: () => ({ delayMs: 300, holdMs: 400 }) })
  await dev.ask('go')
  // Only lower bounds, which a slow machine cannot break.
  assert.ok(sink.total('firstChunk') >= 0.29)
  assert.ok(sink.total('requestDuration') >= 0.69)
  assert.ok(sink.total('requestDuration') > sink.total('firstChunk'))
})

async function useEveryKindOfTool(t, options) {
  const { sink, dev } = await exporting(t, { options, env: { ENABLE_TOOL_SEARCH: 'false' } })
  writeFiles(dev.work, {
    'SECRET-path.txt': 'SECRET content',
    '.claude/skills/payroll/SKILL.md': '---\ndescription: A skill.\n---\nSECRET skill text',
    '.claude/agents/auditor.md': '---\nname: auditor\ndescription: An agent.\n---\nSECRET agent text',
    'mcp.json': { mcpServers: { ledger: MCP_SERVER } },
  })
  const calls = [
    { name: 'Read', input: { file_path: join(dev.work, 'SECRET-path.txt') } },
    { name: 'Read', input: { file_path: join(dev.work, 'SECRET-missing.txt') } },
    {
      name: 'Edit',
      input: { file_path: join(dev.work, 'SECRET-path.txt'), old_string: 'requires approval', new_string: '' },
    },
    { name: 'Write', input: { file_path: join(dev.work, 'SECRET-new.txt'), content: 'SECRET' } },
    bash('rm SECRET-path.txt'),
    { name: 'Skill', input: { skill: 'SECRET made-up skill' } },
    { name: 'SECRET_made_up_tool', input: {} },
    { name: 'mcp__ledger__look_up', input: { query: 'SECRET' } },
    subagent('SECRET task', 'auditor'),
    subagent('SECRET task', 'SECRET made-up type'),
    { name: 'Skill', input: { skill: 'payroll' } },
  ]
  dev.api.script = ({ first }) => {
    if (first.includes('task')) return { status: 400, text: 'SECRET error' }
    const call = calls.shift()
    return { text: 'SECRET answer', tools: call && [call] }
  }
  await dev.ask('SECRET prompt', ['--mcp-config', 'mcp.json', '--allowedTools', 'mcp__ledger__look_up,Skill'])
  return { sink, dev }
}

test('tool calls are counted by tool, skill, subagent type and MCP server, and nothing private is sent', async (t) => {
  const { sink, dev } = await useEveryKindOfTool(t)
  assert.deepEqual(sink.total('toolCalls', 'kind', 'target', 'outcome'), {
    'builtin Read ok': 1,
    'builtin Read error': 1,
    'builtin Edit error': 1,
    'builtin Write denied': 1,
    'builtin Bash denied': 1,
    'skill unknown error': 1,
    'skill payroll ok': 1,
    'mcp ledger ok': 1,
    'subagent auditor ok': 1,
    'subagent unknown error': 1,
  })
  assert.equal(sink.total('toolResultSize', 'target').ledger, 1234)

  const secrets = new RegExp(`SECRET|${dev.root.split(/[/\\]/).at(-1)}|mock-key`)
  assert.match(JSON.stringify(dev.api.requests), secrets)
  assert.doesNotMatch(JSON.stringify(sink.requests), secrets)
  const { resource } = sink.points()[0]
  assert.match(resource.user, /^[\da-f]{12}$/)
  assert.deepEqual([resource.team, resource.repository], [undefined, undefined])
})

test('a skill that the user types counts like one that the model calls, with the text that it adds', async (t) => {
  const { sink, dev } = await exporting(t, {
    script: replies({ go: [{ tools: [{ name: 'Skill', input: { skill: 'called' } }] }, {}] }),
  })
  const skill = `---\ndescription: A skill.\n---\n${'x'.repeat(5000)}`
  writeFiles(dev.work, { '.claude/skills/called/SKILL.md': skill, '.claude/skills/typed/SKILL.md': skill })
  await dev.ask('go', ['--allowedTools', 'Skill'])
  await dev.ask('/typed')
  assert.deepEqual(sink.total('toolCalls', 'kind', 'target'), { 'skill called': 1, 'skill typed': 1 })
  for (const size of Object.values(sink.total('toolResultSize', 'target')))
    assert.ok(size >= 5000 && size < 5500, `${size}`)
})

test('custom names can be masked, and subagent ids left off', async (t) => {
  const { sink } = await useEveryKindOfTool(t, { maskNames: true, agentIds: false })
  assert.equal(sink.total('toolCalls', 'kind', 'target')['mcp custom'], 1)
  assert.deepEqual(Object.keys(sink.total('requests', 'agent.type')).sort(), ['custom', 'main'])
  assert.doesNotMatch(JSON.stringify(sink.requests), /payroll|auditor|ledger|look_up|agent\.id/)
})

test('user, team and repository are sent when turned on, and never the remote', async (t) => {
  const { sink, dev } = await exporting(t, { options: { identify: 'email', team: ' Platform ', repository: true } })
  writeFiles(dev.home, { '.gitconfig': '[user]\nemail = Dev-1@Example.com\n' })
  const git = (...args) => execFileSync('git', args, { cwd: dev.work, stdio: 'ignore' })
  git('init')
  git('config', 'user.email', 'chosen-by-the-repository@example.com')
  git('remote', 'add', 'origin', 'https://token@git.example.com/group/widgets.git')
  await dev.ask('go')
  const slices = ['user', 'team', 'repository', 'ci', 'billing', 'provider']
  assert.deepEqual(sink.total('requests', ...slices), {
    'dev-1@example.com Platform group/widgets false api gateway': 1,
  })
  assert.match(sink.points()[0].resource['claude_code.version'], /^2\.1\.\d+$/)
  assert.doesNotMatch(JSON.stringify(sink.requests), /git\.example|token@/)
})

test("a developer's sessions share an instance, and each CI run has its own", async (t) => {
  const { sink, dev } = await exporting(t)
  for (const CI of ['', 'false', 'true', 'true']) await dev.ask('go', [], { env: { CI } })
  const perInstance = Object.entries(sink.total('requests', 'ci', 'service.instance.id'))
  assert.deepEqual(
    perInstance.map(([key, count]) => `${key.split(' ')[0]} ${count}`),
    ['false 2', 'true 1', 'true 1'],
  )
})

test('with no destination and no history, nothing is sent or written', async (t) => {
  const dev = await machine(t, {
    isNew: true,
    options: { history: false },
    script: replies({ go: [{ tools: [bash('pwd')] }, {}] }),
  })
  const watcher = dev.mod(
    'watcher',
    `const note = ($, e, next) => (next.origin.plugin === 'turnmeter' && $.ui.log('saw ' + next.event), next(e))
    export function register(on) {
      on('http.fetch', note)
      on('fs.write', note)
    }`,
  )
  const run = () => dev.run(['-p', 'go', '--output-format', 'stream-json', '--verbose'], { plugins: [watcher, ROOT] })
  assert.doesNotMatch((await run()).stdout, /saw /)
  assert.ok(!existsSync(dataFolder(dev)))

  dev.configure({ endpoint: dev.api.url })
  const { stdout } = await run()
  assert.match(stdout, /saw http.fetch/)
  assert.match(stdout, /saw fs.write/)
})
