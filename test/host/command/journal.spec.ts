// The real Claude Code runs with the mod and no destination. Its transcripts are deleted before the command ever runs.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { runningSessions } from '../../../src/cli/history/glance.ts'
import { machine, scratchFolder } from '../../harness/claude.ts'
import { byName, commandAt } from '../../harness/command.ts'
import { assertDollars, bash, busyDay } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { replies, status } from '../../harness/exporting.ts'
import { cleanUp, filesIn } from '../../harness/history.ts'
import { ID, release } from '../../harness/rollout.ts'

const journalOf = (dev) => join(dev.home, '.claude/turnmeter/journal')

test('the journal alone has the dollars, tools, subagents, rebuilds, project and branch', async (t) => {
  const dev = await machine(t, { script: busyDay })
  const git = (...args) => execFileSync('git', args, { cwd: dev.work, env: { HOME: dev.home, PATH: process.env.PATH } })
  git('init', '-q', '-b', 'new-cart')
  git('remote', 'add', 'origin', 'https://example.com/acme/shop.git')
  const { total_cost_usd } = await dev.ask('go')
  const both = await commandAt(scratchFolder(t), { CLAUDE_CONFIG_DIR: join(dev.home, '.claude') }).json()
  const command = commandAt(dev.home)
  cleanUp(command)
  const alone = await command.json(['--by', 'branch', '--project', 'acme/shop'])

  for (const { totals } of [both, alone]) assertDollars(totals.costUsd, total_cost_usd)
  assert.deepEqual(alone.totals.rebuilds, both.totals.rebuilds)
  assert.equal(alone.totals.rebuilds.tokens, 46_500)
  assert.deepEqual(byName(alone.tools, 'calls'), byName(both.tools, 'calls'))
  assert.deepEqual(byName(alone.subagents, 'costUsd'), byName(both.subagents, 'costUsd'))
  assert.match(JSON.stringify(alone.groups), /new-cart/)
  assert.equal(alone.groups.length, 1)
})

test("it holds no conversation text, is the user's alone, and has sessions that keep no transcript", async (t) => {
  const script = replies({ 'a secret prompt': [{ tools: [bash('echo secret')] }, { text: 'a secret answer' }] })
  const dev = await machine(t, { script })
  await dev.ask('a secret prompt', ['--no-session-persistence'])
  const [page, ...others] = filesIn(journalOf(dev))
  assert.deepEqual([others, statSync(page).mode & 0o077], [[], process.platform === 'win32' ? 0o66 : 0])
  assert.match(readFileSync(page, 'utf8'), /"tool":"Bash"/)
  assert.doesNotMatch(readFileSync(page, 'utf8'), /secret/)
  assert.equal((await commandAt(dev.home).json()).totals.requests, 2)
})

test('each session has its own requests across /clear, and a killed one keeps what it had written', async (t) => {
  const dev = await machine(t)
  const session = dev.converse()
  const first = await session.say('one')
  await session.say('/clear')
  await session.say('two')
  const second = await session.say('three')
  const command = commandAt(dev.home)
  const written = () =>
    filesIn(journalOf(dev))
      .map((path) => path.endsWith('.json') && readFileSync(path, 'utf8'))
      .join()
  await eventually(() => assert.equal(written().match(/"sentAt"/g)?.length, 3))
  session.child.kill('SIGKILL')
  await session.exited
  cleanUp(command)
  const { groups } = await command.json(['--by', 'session'])
  assert.deepEqual(byName(groups, 'requests'), { [first.session_id]: 1, [second.session_id]: 2 })
})

test('it outlasts uninstalling the plugin', async (t) => {
  const dev = await machine(t, { plugins: [] })
  assert.equal((await dev.run(['plugin', 'install', 'turnmeter', '--marketplace', release(t)])).code, 0)
  await dev.ask('go')
  assert.equal((await dev.run(['plugin', 'uninstall', ID])).code, 0)
  cleanUp(commandAt(dev.home))
  assert.equal((await commandAt(dev.home).json()).totals.requests, 1)
})

test('history: false writes none, and a disk that refuses is never in the way', async (t) => {
  const dev = await machine(t, { options: { history: false } })
  await dev.ask('go')
  assert.ok(!existsSync(journalOf(dev)))
  assert.match(await status(dev), /Journal\W+off/)

  dev.configure({})
  writeFileSync(dirname(journalOf(dev)), 'a file in the way')
  const session = dev.converse()
  assert.equal((await session.say('go')).is_error, false)
  await eventually(async () =>
    assert.match((await session.say('/turnmeter status')).result, /Journal\W+not being kept \(/),
  )
  assert.equal((await session.end()).code, 0)
})

test("Claude Code's `sessions` folder shows that an old session has gone on, which is what a status line goes by", async (t) => {
  const dev = await machine(t, { plugins: [] })
  const { session_id } = await dev.ask('one')
  const signs = () => runningSessions([join(dev.home, '.claude')])
  const before = signs()
  assert.deepEqual(signs(), before)
  await dev.ask('two', ['--resume', session_id])
  assert.notDeepEqual(signs(), before)

  const session = dev.converse()
  await session.say('three')
  const running = signs()
  await session.say('four')
  await eventually(() => assert.notDeepEqual(signs(), running))
  await session.end()
})
