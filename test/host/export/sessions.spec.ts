// The labels that lead from a team's figure to a session or a CI workflow.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { METRICS } from '../../../src/core/catalogue.ts'
import { assertDollars, busyDay } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { exporting } from '../../harness/exporting.ts'

const wire = (sink) => sink.requests.map(({ text }) => text).join()

test("a session's id is sent only with sessionIds, and then on one metric, with its subagents' dollars", async (t) => {
  const { sink, dev } = await exporting(t, { script: busyDay })
  const unnamed = await dev.ask('go')
  assert.ok(sink.total('cost') > 0)
  assert.deepEqual([sink.points('sessionCost'), wire(sink).includes(unnamed.session_id)], [[], false])

  dev.configure({ endpoint: sink.url, sessionIds: true })
  const { session_id, total_cost_usd } = await dev.ask('go')
  assert.ok(Object.keys(sink.total('cost', 'agent.type')).length > 1)
  assert.deepEqual(Object.keys(sink.total('sessionCost', 'session.id')), [session_id])
  assertDollars(sink.total('sessionCost'), total_cost_usd)
  const named = sink.points().filter((point) => JSON.stringify(point).includes(session_id))
  assert.deepEqual([...new Set(named.map(({ name }) => name))], [METRICS.sessionCost.name])
})

test('after /clear the dollars go to the new session, and after --resume to the old one', async (t) => {
  const { sink, dev } = await exporting(t, { options: { sessionIds: true } })
  const talk = dev.converse()
  const first = await talk.say('go')
  await talk.say('/clear')
  const second = await talk.say('go')
  await talk.end()
  await dev.ask('go', ['--resume', first.session_id])
  await eventually(() => {
    const dollars = sink.total('sessionCost', 'session.id')
    assert.deepEqual(Object.keys(dollars), [first.session_id, second.session_id])
    assertDollars(dollars[first.session_id], 2 * first.total_cost_usd)
    assertDollars(sink.total('sessionCost'), sink.total('cost'))
  })
})

test("a workflow's name is sent only from CI, and only where its repository's is", async (t) => {
  const { sink, dev } = await exporting(t)
  const git = (...args) => execFileSync('git', args, { cwd: dev.work, stdio: 'ignore' })
  git('init')
  git('config', 'remote.origin.url', 'git@github.com:example/app.git')
  const own = { repository: true, repositoryOwners: 'github.com/example' }
  const runs = [
    [own, { CI: 'true', GITHUB_WORKFLOW: 'Review "PR"' }],
    [own, { CI: 'true', CI_JOB_NAME: 'nightly' }],
    [own, { GITHUB_WORKFLOW: 'unsent: no CI' }],
    [{}, { CI: 'true', GITHUB_WORKFLOW: 'unsent: no repository option' }],
    [
      { ...own, repositoryOwners: 'github.com/other' },
      { CI: 'true', GITHUB_WORKFLOW: 'unsent: another owner' },
    ],
  ]
  for (const [options, env] of runs) {
    dev.configure({ endpoint: sink.url, ...options })
    await dev.ask('go', [], { env })
  }
  assert.deepEqual(sink.total('requests', 'ci', 'repository', 'workflow'), {
    'true example/app Review "PR"': 1,
    'true example/app nightly': 1,
    'false example/app ': 1,
    'true  ': 2,
  })
  assert.doesNotMatch(wire(sink), /unsent/)
})
