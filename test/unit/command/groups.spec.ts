import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { byName, commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

const HAIKU = 'claude-haiku-4-5'
/** A dollar, on the model that a conversation has unless it is told otherwise. */
const DOLLAR = { output: 50_000 }

function replyOn(talk, gitBranch, usage = DOLLAR, options = {}) {
  talk.reply(usage, options).gitBranch = gitBranch
}

function link(talk, prNumber) {
  const timestamp = new Date(talk.state.now).toISOString()
  talk.rows.push({ type: 'pr-link', sessionId: talk.session, prNumber, prRepository: 'acme/app', timestamp })
}

test('main of two projects is two rows, also where their folders have one name', async (t) => {
  const [one, two] = [conversation({ cwd: '/one/app' }), conversation({ cwd: '/two/app' })]
  replyOn(one, 'main', { output: 200_000 })
  replyOn(one, 'fix', { output: 150_000 })
  replyOn(two, 'main', { output: 100_000 })
  replyOn(two, '')
  const command = commandWith(t, one, two)
  const { groups } = await command.json(['--by', 'branch'])
  assert.deepEqual(
    groups.map(({ project, name, costUsd }) => `${project} ${name} ${costUsd}`),
    ['/one/app main 4', '/one/app fix 3', '/two/app main 2', '/two/app (no branch) 1'],
  )
  assert.match(
    await command.print(['--by', 'branch']),
    /\nmain +\/one\/app .*\$4\.00\n.*\nmain +\/two\/app .*\$2\.00\n/,
  )
  assert.match(await command.print(['--by', 'branch', '--csv']), /\nbranch,main,.*,2,0,,\/two\/app,/)
})

test('what belongs to no pull request is in one row that says so', async (t) => {
  const [talk, idle, other] = [conversation(), conversation(), conversation({ cwd: '/srv/api' })]
  replyOn(talk, 'fix', { output: 150_000 })
  link(talk, 12)
  idle.reply(DOLLAR)
  other.reply(DOLLAR)
  const command = commandWith(t, talk, idle, other)
  const { groups } = await command.json(['--by', 'pr'])
  assert.deepEqual(byName(groups, 'costUsd'), { 'acme/app#12': 3, '(no pull request)': 2 })
  assert.match(await command.print(['--by', 'pr']), /\nacme\/app#12 .*\$3\.00\n\(no pull request\) .*\$2\.00\n/)
})

test('a week starts on a local Monday, also over the new year, and each time lists its models', async (t) => {
  const talk = conversation({ at: '2026-01-04T22:00Z' })
  talk.reply(DOLLAR)
  talk.reply({ output: 100_000 }, { model: HAIKU })
  talk.wait(90 * 60_000)
  talk.reply(DOLLAR)
  const command = commandWith(t, talk)
  const paris = ['--timezone', 'Europe/Paris']
  const models = (groups) => groups.map(({ name, date, models }) => [name ?? date, byName(models, 'costUsd')])
  const [both, one] = [{ 'claude-opus-5-6': 1, [HAIKU]: 0.5 }, { 'claude-opus-5-6': 1 }]
  const { groups, days } = await command.json(['--by', 'week', ...paris])
  assert.deepEqual(Object.fromEntries(models(groups)), { '2025-12-29': both, '2026-01-05': one })
  assert.deepEqual(Object.fromEntries(models(days)), { '2026-01-04': both, '2026-01-05': one })
  assert.match(
    await command.print(['weekly', ...paris]),
    /\n2025-12-29 +2 models .*\$1\.50\n +claude-opus-5-6 .*\$1\.00\n +claude-haiku-4-5 .*\$0\.50\n2026-01-05 +claude-opus-5-6 .*\$1\.00\n/,
  )
})

test('groups, commands and options are understood in any case, and as ccusage spells them', async (t) => {
  const command = commandWith(t)
  const cases = {
    '--by Day': 'day',
    '--by daily': 'day',
    '--BY=Weekly': 'week',
    '--by PRs --top ALL': 'pr',
    '--by branches': 'branch',
    daily: 'day',
    'Weekly 2026-06': 'week',
    'monthly --Since 20260601': 'month',
  }
  for (const [args, by] of Object.entries(cases)) assert.equal((await command.json(args.split(' '))).by, by, args)
})

test('the groups of every kind, the models of each day and the parts all add up to the total', async (t) => {
  const step = fc.record({
    hours: fc.nat(200),
    branch: fc.constantFrom('main', 'fix', ''),
    model: fc.constantFrom(HAIKU, 'claude-opus-5-6'),
    usage: fc.record({ output: fc.nat(9000), read: fc.nat(90_000), write: fc.nat(90_000) }),
    pullRequest: fc.option(fc.integer({ min: 1, max: 3 }), { freq: 2 }),
  })
  const talks = fc.sample(fc.array(step, { minLength: 4 }), { seed: 13, numRuns: 30 }).map((steps, index) => {
    const talk = conversation({ cwd: `/srv/project${index % 3}` })
    for (const { hours, branch, model, usage, pullRequest } of steps) {
      talk.wait(hours * 3_600_000)
      replyOn(talk, branch, usage, { model })
      if (pullRequest) link(talk, pullRequest)
    }
    return talk
  })
  const command = commandWith(t, ...talks)
  const sum = (numbers) => numbers.reduce((total, number) => total + number)
  for (const by of ['day', 'week', 'month', 'project', 'branch', 'pr', 'model', 'session']) {
    const { totals, groups, costUsdByPart } = await command.json(['--by', by])
    assert.ok(groups.length > 1, by)
    for (const rows of [groups, groups.flatMap((group) => group.models ?? group)]) {
      assert.equal(sum(rows.map(({ requests }) => requests)), totals.requests, by)
      assert.ok(Math.abs(sum(rows.map(({ costUsd }) => costUsd)) - totals.costUsd) < 1e-5, by)
    }
    assert.ok(Math.abs(sum(Object.values(costUsdByPart)) - totals.costUsd) < 1e-6)
  }
})
