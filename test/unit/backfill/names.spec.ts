import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import {
  assertWhole,
  backfill,
  backfilling,
  killedBackfill,
  leftOut,
  pastTalk,
  settingsFor,
} from '../../harness/backfill.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { commandWith } from '../../harness/command.ts'
import { startSink } from '../../harness/sink.ts'

const everything = (sink) => sink.requests.map(({ text }) => text).join()

function withTools() {
  const talk = pastTalk(3)
  talk.call('Skill', { skill: 'deploy' })
  talk.call('mcp__tracker__search', {})
  talk.call('Skill', { skill: 'made-up-skill' }, { isError: true })
  talk.call('made-up-tool', {}, { isError: true })
  talk.call('Agent', { subagent_type: 'made-up-role' })
  return [talk, pastTalk(3, 1, { session: talk.session, agentId: 'a0123456789abcdef' })]
}

test('names that only the model wrote are never sent, and the options withhold the others', async (t) => {
  const talks = withTools()
  const open = await backfilling(t, talks, { sessionIds: true })
  await open.command.json(['backfill'])
  for (const name of ['deploy', 'tracker', 'a0123456789abcdef', talks[0].session])
    assert.ok(everything(open.sink).includes(name), name)
  assert.doesNotMatch(everything(open.sink), /made-up|home.dev|search/)
  assert.ok(Math.abs(open.sink.total('sessionCost') - open.sink.total('cost')) < 1e-9)

  const masked = await backfilling(t, talks, { maskNames: true, agentIds: false })
  await masked.command.json(['backfill'])
  assert.equal(masked.sink.total('toolCalls'), 7)
  assert.doesNotMatch(everything(masked.sink), new RegExp(`deploy|tracker|a0123456789abcdef|${talks[0].session}`))
})

test("only the listed owners' repositories are named", async (t) => {
  const clone = (url) => writeFiles(scratchFolder(t), { '.git/config': `[remote "origin"]\nurl = ${url}\n` })
  const urls = ['git@github.com:example/shop.git', 'https://gitlab.com/example/diary']
  const talks = urls.map((url) => pastTalk(3, 1, { cwd: clone(url) }))
  const { sink, command } = await backfilling(t, talks, { repository: true, repositoryOwners: 'github.com/example' })
  await command.json(['backfill'])
  assert.deepEqual(sink.total('requests', 'repository'), { 'example/shop': 2, '': 2 })
})

test("a repository's settings choose neither the destination nor the names", async (t) => {
  const [own, foreign] = [await startSink(t), await startSink(t)]
  const command = commandWith(t, pastTalk(3))
  const env = { OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: foreign.url, OTEL_RESOURCE_ATTRIBUTES: 'team=theirs' }
  const cwd = writeFiles(scratchFolder(t), {
    '.claude/settings.json': { ...settingsFor(foreign)['settings.json'], env },
  })
  const run = { env: { ...env, OTEL_EXPORTER_OTLP_ENDPOINT: own.url } }
  assert.equal((await command.json(['backfill', '--dry-run'], run)).destination, `${foreign.url}/`)
  await command.json(['backfill'], { ...run, cwd })
  assert.deepEqual([own.total('requests', 'team'), foreign.requests], [{ '': 2 }, []])

  const steering = { CLAUDE_CONFIG_DIR: join(cwd, '.claude') }
  writeFiles(cwd, { '.claude/settings.json': { ...settingsFor(foreign)['settings.json'], env: steering } })
  const { code, stderr } = await command.run(['backfill'], { env: steering, cwd })
  assert.deepEqual([code, foreign.requests], [1, []])
  assert.match(stderr, /A repository's settings set CLAUDE_CONFIG_DIR/)
})

test('the token comes from the headers helper, or from a file', async (t) => {
  const sink = await startSink(t)
  const settings = {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: sink.url },
    otelHeadersHelper: `echo '{"Authorization":"Bearer helped"}'`,
  }
  const command = commandWith(t, { 'settings.json': settings, token: 'Authorization=Bearer filed\n' })
  await command.json(['backfill'])
  command.save(settingsFor(sink))
  await command.json(['backfill', '--headers-file', join(command.config, 'token')])
  assert.deepEqual(
    sink.requests.map(({ headers }) => headers.authorization),
    ['Bearer helped', 'Bearer filed'],
  )
})

test('a post that a kill left open is not repeated while the options withhold one of its names', async (t) => {
  const cwd = writeFiles(scratchFolder(t), { '.git/config': '[remote "origin"]\nurl = git@github.com:example/shop\n' })
  const open = { user: 'dev-1', repository: true, sessionIds: true }
  const { sink, command } = await backfilling(t, [pastTalk(3, 1, { cwd })], open)
  await killedBackfill(command)
  const stricter = [
    { user: '' },
    { repository: false },
    { sessionIds: false },
    { agentIds: false },
    { maskNames: true },
  ]
  for (const options of stricter) {
    command.save(settingsFor(sink, { ...open, ...options }))
    const outcome = await backfill(command)
    assert.deepEqual([outcome.sent.points, Object.keys(leftOut(outcome))], [0, ['private']], JSON.stringify(options))
  }
  command.save(settingsFor(sink, { ...open, team: 'web' }))
  assert.equal((await backfill(command)).sent.requests, 2)
  await assertWhole(sink, command)
})
