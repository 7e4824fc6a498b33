import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { byName, commandEnv, commandWith } from '../../harness/command.ts'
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
  assert.deepEqual(report.window, {
    since: '2026-11-01',
    until: '2026-11-01',
    start: '2026-11-01T04:00:00.000Z',
    end: '2026-11-02T05:00:00.000Z',
    timezone: 'America/New_York',
  })
})

/** The command in New York at 10:00 on Monday 9 March 2026. The clocks went forward the day before. */
function inNewYork(t, ...contents) {
  const command = commandWith(t, ...contents)
  writeFiles(command.home, { 'clock.cjs': `Date.now = () => ${Date.parse('2026-03-09T14:00Z')}` })
  const clock = `--require ${JSON.stringify(join(command.home, 'clock.cjs'))}`
  const env = { TZ: 'America/New_York', NODE_OPTIONS: `${commandEnv(command.home).NODE_OPTIONS} ${clock}` }
  return { json: (args) => command.json(args, { env }), print: (args) => command.print(args, { env }) }
}

/** Each case is the arguments, then the start and the end in UTC, then the label. */
async function assertWindows(t, cases) {
  const command = inNewYork(t)
  const iso = (time) => time && new Date(`${time}Z`).toISOString()
  for (const [args, start, end, label] of cases) {
    const [{ window }, line] = await Promise.all([command.json(args), command.print([...args, '--short'])])
    assert.deepEqual([window.start, window.end, line], [iso(start), iso(end), `${label}: no requests\n`], `${args}`)
  }
}

test('each period has its exact ends, across a change of the clocks', (t) =>
  assertWindows(t, [
    [['Yesterday'], '2026-03-08T05:00', '2026-03-09T04:00', 'yesterday'],
    [['24h'], '2026-03-08T14:00', null, 'last 24 hours'],
    [['48H'], '2026-03-07T14:00', null, 'last 48 hours'],
    [['2w'], '2026-02-24T05:00', null, 'last 14 days'],
    [['3days'], '2026-03-07T05:00', null, 'last 3 days'],
    [['week'], '2026-03-09T04:00', null, 'this week'],
    [['last-week'], '2026-03-02T05:00', '2026-03-09T04:00', 'last week'],
    [['month'], '2026-03-01T05:00', null, 'this month'],
    [['last-month'], '2026-02-01T05:00', '2026-03-01T05:00', 'last month'],
    [['2026-03'], '2026-03-01T05:00', '2026-04-01T04:00', '2026-03'],
    [['2025-12'], '2025-12-01T05:00', '2026-01-01T05:00', '2025-12'],
    [['2026-06-17'], '2026-06-17T04:00', '2026-06-18T04:00', '2026-06-17'],
    [['2025'], '2025-01-01T05:00', '2026-01-01T05:00', '2025'],
  ]))

test('--since and --until take a time with or without a zone, or a period', (t) =>
  assertWindows(t, [
    [['--since', '2026-06-17 14:00'], '2026-06-17T18:00', null, 'since 2026-06-17 14:00'],
    [['--since', '2026-06-17T14:00:30.25'], '2026-06-17T18:00:30.250', null, 'since 2026-06-17 14:00'],
    [['--until', '2026-06-17T14:00:00Z'], null, '2026-06-17T14:00', 'until 2026-06-17 10:00'],
    [['--since', '2026-06-17T14:00+05:30'], '2026-06-17T08:30', null, 'since 2026-06-17 04:30'],
    [['--since', '2026-06-17 9:00 -0330'], '2026-06-17T12:30', null, 'since 2026-06-17 08:30'],
    [['--since', '2026-11-01 01:30'], '2026-11-01T05:30', null, 'since 2026-11-01 01:30'],
    [['--since', '2026-01', '--until', '2026-02'], '2026-01-01T05:00', '2026-03-01T05:00', '2026-01-01 to 2026-02-28'],
    [['--since', '2d', '--until', 'today'], '2026-03-08T05:00', '2026-03-10T04:00', '2026-03-08 to 2026-03-09'],
    [['week', '--until', '2026-03-08'], '2026-03-02T05:00', '2026-03-09T04:00', '2026-03-02 to 2026-03-08'],
    [
      ['2h', '--until', '2026-03-08 04:00'],
      '2026-03-08T06:00',
      '2026-03-08T08:00',
      '2026-03-08 01:00 to 2026-03-08 04:00',
    ],
  ]))

test("windows that meet at a time count each request once, and the JSON's dates stay dates", async (t) => {
  const command = inNewYork(t, callsAt('2026-03-08T13:59:59Z', '2026-03-08T14:00:00Z', '2026-03-09T13:00Z'))
  const [before, after] = [await command.json(['--until', '2026-03-08 10:00']), await command.json(['24h'])]
  assert.deepEqual([days(before), before.window.until], [{ '2026-03-08': 1 }, '2026-03-08'])
  assert.deepEqual([days(after), after.window.since], [{ '2026-03-08': 1, '2026-03-09': 1 }, '2026-03-08'])
})

test('--by regroups the same requests', async (t) => {
  const other = conversation({ cwd: '/srv/api', at: '2026-04-02' })
  other.reply({ output: 1 }, { model: 'claude-haiku-4-5-20251001' })
  const talk = callsAt('2026-03-10', '2026-03-11')
  const command = commandWith(t, talk, other)
  const expected = {
    day: { '2026-03-10': 1, '2026-03-11': 1, '2026-04-02': 1 },
    week: { '2026-03-09': 2, '2026-03-30': 1 },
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
