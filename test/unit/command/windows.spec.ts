import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { byName, commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

const DAY_MS = 86_400_000

/** One session with a call at each of the times. */
function callsAt(...times) {
  const talk = conversation()
  for (const time of times) {
    talk.state.now = new Date(time).getTime() - 1000
    talk.call('Read')
  }
  return talk
}

const days = (report) => Object.fromEntries(report.days.map(({ date, requests }) => [date, requests]))

test("a period takes a long session's recent rows only", async (t) => {
  const command = commandWith(t, callsAt(...[40, 20, 3, 0].map((ago) => Date.now() - ago * DAY_MS)))
  for (const [period, count] of Object.entries({ '7d': 2, '30d': 3, all: 4 })) {
    const { totals } = await command.json(['report', period])
    assert.deepEqual([totals.requests, totals.toolCalls], [count, count], period)
  }
  assert.match(await command.print(['7d', '--short']), /^last 7 days: <\$0\.01 · 2 tokens · .*\n$/)
})

test("days are the user's own, or those of --timezone", async (t) => {
  const command = commandWith(t, callsAt('2026-03-10T18:20Z', '2026-03-10T18:40Z'))
  assert.deepEqual(days(await command.json()), { '2026-03-10': 2 })
  const split = { '2026-03-10': 1, '2026-03-11': 1 }
  assert.deepEqual(days(await command.json([], { env: { TZ: 'Asia/Kolkata' } })), split)
  assert.deepEqual(days(await command.json(['--timezone', 'asia/kolkata'])), split)
})

test('--since and --until take whole local days, also one of 25 hours', async (t) => {
  const times = ['2026-11-01T03:59:59Z', '2026-11-01T04:00:00Z', '2026-11-02T04:59:59Z', '2026-11-02T05:00:00Z']
  const command = commandWith(t, callsAt(...times))
  const report = await command.json(['--since', '2026-11-01', '--until', '20261101', '--timezone', 'America/New_York'])
  assert.deepEqual(days(report), { '2026-11-01': 2 })
  assert.deepEqual(report.window, { since: '2026-11-01', until: '2026-11-01', timezone: 'America/New_York' })
})

test('--by regroups the same requests', async (t) => {
  const other = conversation({ cwd: '/srv/api', at: '2026-04-02' })
  other.reply({ output: 1 }, { model: 'claude-haiku-4-5-20251001' })
  const talk = callsAt('2026-03-10', '2026-03-11')
  const command = commandWith(t, talk, other)
  const expected = {
    day: { '2026-03-10': 1, '2026-03-11': 1, '2026-04-02': 1 },
    month: { '2026-03': 2, '2026-04': 1 },
    project: { '/home/dev/app': 2, '/srv/api': 1 },
    model: { 'claude-opus-5-6': 2, 'claude-haiku-4-5': 1 },
    session: { [talk.session]: 2, [other.session]: 1 },
  }
  for (const [by, groups] of Object.entries(expected)) {
    assert.deepEqual(byName((await command.json(['--by', by])).groups, 'requests'), groups)
    assert.ok((await command.print(['--by', by])).includes(`\n${Object.keys(groups)[1].slice(0, 7)}`), by)
  }
})

test('--project takes a name, part of one, or a path', async (t) => {
  const command = commandWith(t)
  const here = join(command.home, 'app')
  mkdirSync(here)
  for (const cwd of [here, join(here, 'web'), `${here}2`, '/home/dev/文档', '/home/dev/项目']) {
    const talk = conversation({ cwd })
    talk.reply({ output: 1 })
    command.save(talk)
  }
  const chosen = async (name) =>
    (await command.json(['--project', name, '--by', 'project'], { cwd: here })).groups.map((group) => group.name)
  assert.deepEqual(await chosen('app'), [here])
  assert.deepEqual(await chosen('PP2'), [`${here}2`])
  assert.deepEqual(await chosen('.'), [here, join(here, 'web')])
  assert.deepEqual(await chosen('文档'), ['/home/dev/文档'])
})
