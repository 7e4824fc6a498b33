import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import stringWidth from 'string-width'
import { ROOT } from '../../../scripts/paths.ts'
import { commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

const ESCAPE = '\x1b'

function calling(...tools) {
  const talk = conversation()
  talk.user('進め'.repeat(50))
  for (const tool of tools) talk.call(tool, {}, { usage: { input: 10, output: 200, read: 3000, write: 40_000 } })
  return talk
}

test('help and the version are printed, with exit code 0', async (t) => {
  const command = commandWith(t)
  assert.match(await command.print(['--help']), /report[\s\S]*rebuilds[\s\S]*session[\s\S]*doctor[\s\S]*Examples/)
  assert.match(await command.print(['report', '--help']), /--since[\s\S]*--by[\s\S]*Periods/)
  assert.equal(await command.print(['--version']), `${JSON.parse(readFileSync(join(ROOT, 'package.json'))).version}\n`)
})

test('a mistake gets exit code 2, a failure 1, and each a message that names the cause', async (t) => {
  const command = commandWith(t, calling('Read'))
  const cases = [
    [2, ['rebiulds'], /"rebiulds" is not a period.* A command, such as rebuilds/],
    [2, ['--sinse', '2026-01-01'], /Did you mean --since/],
    [2, ['--since', '01/02/2026'], /--since takes a date as YYYY-MM-DD/],
    [2, ['--until', '2026-02-30'], /"2026-02-30" is not one/],
    [2, ['--since', '2026-02-02', '--until', '2026-02-01'], /--since is later than --until/],
    [2, ['7d', '--since', '2026-02-02'], /either 7d or --since/],
    [2, ['--timezone', 'Mars/Olympus'], /not a time zone/],
    [2, ['--by', 'constructor'], /day, week, month, project, branch, pr, model, session/],
    [2, ['2026-13'], /"2026-13" is not a period/],
    [2, ['0h'], /"0h" is not a period/],
    [2, ['3m'], /"3m" is not a period/],
    [2, ['--since', '2026-06-17', '14:00'], /A time goes with its date, in quotes/],
    [2, ['--since', '2026-06-17 24:30'], /"2026-06-17 24:30" is not one/],
    [2, ['--until', '7d'], /"7d" is not one/],
    [2, ['yesterday', '--until', '2026-02-02'], /either yesterday or --until/],
    [2, ['--since', '2026-03-08 02:30', '--timezone', 'America/New_York'], /clocks skipped 2026-03-08 02:30/],
    [2, ['--json', '--csv'], /cannot be used with/],
    [2, ['--top', '0'], /above 0/],
    [1, ['--project', 'nothing-like-it'], /No project matches/],
    [1, ['--html', 'no/such/folder.html'], /cannot be written \(ENOENT\)/],
  ]
  for (const [expected, args, message] of cases) {
    const { code, stdout, stderr } = await command.run(args)
    assert.deepEqual([code, stdout], [expected, ''], args.join(' '))
    assert.match(stderr, message)
  }
})

test('there is colour only where it is wanted, and a name can send the terminal nothing', async (t) => {
  const command = commandWith(t, calling(`${ESCAPE}[2Jwiped\nline`))
  assert.ok((await command.print([], { env: { FORCE_COLOR: '1' } })).includes(`${ESCAPE}[1m`))
  for (const env of [{}, { FORCE_COLOR: '1', NO_COLOR: '1' }]) {
    const screen = await command.print([], { env })
    assert.match(screen, /\[2Jwiped.line/)
    assert.ok(!screen.includes(ESCAPE))
  }
})

test('every screen fits a narrow window, with wide characters too, and keeps its costs', async (t) => {
  const command = commandWith(
    t,
    calling('mcp__a_very_long_server_name__and_a_longer_tool_name', 'mcp__日本語のサーバー名前です__検索ツール'),
  )
  for (const view of ['report', 'rebuilds', 'session', 'daily', '--by=session', '--by=branch', '--by=pr']) {
    for (const columns of [40, 80]) {
      const screen = await command.print([view], { env: { COLUMNS: `${columns}` } })
      assert.deepEqual(
        screen.split('\n').filter((line) => stringWidth(line) > columns),
        [],
      )
      assert.match(screen, /Cost\n.*\$0\.\d\d\n/)
    }
  }
})

test('a closed pipe ends the run quietly', async (t) => {
  const child = commandWith(t, calling('Read')).start(['--json'])
  child.stdout.destroy()
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')])
  assert.deepEqual([code, stderr], [0, ''])
})

test('the CSV has its documented columns, and a formula in a name stays text', async (t) => {
  const command = commandWith(t, calling('=HYPERLINK("x","y")', '+1', '-1', '@SUM(A1)', '\t=1', 'a;=1'))
  const [header, total, ...rows] = (await command.print(['--csv'])).trimEnd().split('\n')
  assert.ok(readFileSync(join(ROOT, 'docs/command-formats.md'), 'utf8').includes(header))
  assert.equal(total, 'total,,6,,,6,60,1200,18000,240000,0.06975122,1.22784,0,,,,,0')
  const names = rows.filter((row) => row.startsWith('tool,')).map((row) => row.slice('tool,'.length).split(',1,0,')[0])
  assert.deepEqual(
    new Set(names),
    new Set([`"'=HYPERLINK(""x"",""y"")"`, "'+1", "'-1", "'@SUM(A1)", '\ufffd=1', '"a;=1"']),
  )
  assert.match(await command.print(['--csv', '--by', 'month']), /^section.*\nmonth,2026-03,,,,6,.*\n$/)
})

test('every key of the JSON, and every column of the CSV, is in the docs', async (t) => {
  const talk = calling('Skill', 'Agent', 'mcp__a__b')
  talk.slash('kit:tidy')
  const command = commandWith(t, talk, { 'projects/p/bad.jsonl': 'x' })
  const keys = new Set()
  for (const view of [['report', '--by', 'session'], ['rebuilds'], ['session']]) {
    JSON.parse(await command.print([...view, '--json']), (key, value) => keys.add(key) && value)
    for (const column of (await command.run([...view, '--csv'])).stdout.split('\n')[0].split(',')) keys.add(column)
  }
  const documented = new Set(
    readFileSync(join(ROOT, 'docs/command-formats.md'), 'utf8')
      .match(/```.*?```|`.*?`/gs)
      .join()
      .match(/\w+/g),
  )
  assert.deepEqual(
    [...keys].filter((key) => !/^\d*$/.test(key) && !documented.has(key)),
    [],
  )
})
