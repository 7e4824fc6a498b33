// The command on a pseudo-terminal, which util-linux's script provides.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { machine, writeFiles } from '../../harness/claude.ts'
import { COMMAND, commandEnv, commandWith } from '../../harness/command.ts'
import { openTerminal } from '../../harness/terminal.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'

const ESCAPE = '\x1b'

function onTerminal(t, shell, env = {}) {
  const talk = conversation()
  talk.call('mcp__a_very_long_server_name__and_a_longer_tool_name')
  const { home } = commandWith(t, talk)
  // A clock that gains a second at each look makes any run a long one.
  writeFiles(home, { 'slow.cjs': 'let now = Date.now(); Date.now = () => (now += 1000)' })
  // A Ctrl-C that comes as soon as the bar is drawn.
  const stop = `const write = process.stderr.write.bind(process.stderr)
    process.stderr.write = (text) => write(text) && text.includes('%') && process.kill(process.pid, 'SIGINT')`
  writeFiles(home, { 'stop.cjs': stop })
  const variables = {
    PATH: '/usr/bin:/bin',
    TERM: 'xterm',
    NODE: process.execPath,
    COMMAND,
    SLOW: join(home, 'slow.cjs'),
  }
  const options = { env: commandEnv(home, { ...variables, ...env }), cwd: home, encoding: 'utf8' }
  const { status, stdout } = spawnSync('script', ['--quiet', '--return', '--command', shell, '/dev/null'], options)
  assert.equal(status, 0, stdout)
  return stdout
}

test("a terminal gets colour unless NO_COLOR is set, and tables of the window's width", (t) => {
  const report = 'stty cols 44; "$NODE" "$COMMAND"'
  assert.ok(onTerminal(t, report).includes(`${ESCAPE}[1m`))
  const plain = onTerminal(t, report, { NO_COLOR: '1' })
  assert.ok(!plain.includes(`${ESCAPE}[1m`))
  assert.match(plain, /mcp__\w+…\w+_name/)
})

const SLOW_RUN = '"$NODE" --require "$SLOW" "$COMMAND" --short'
const CLEAR = `\r${ESCAPE}[K`

test("a long run shows a bar of the window's width on standard error, clears it, and keeps it out of a pipe", (t) => {
  const bars = {
    120: `Reading transcripts [${'#'.repeat(30)}] 100%`,
    40: `Reading transcripts [${'#'.repeat(10)}] 100%`,
    20: 'Reading 100%',
  }
  for (const [columns, bar] of Object.entries(bars)) {
    assert.equal(onTerminal(t, `stty cols ${columns}; ${SLOW_RUN} >/dev/null`), CLEAR + bar + CLEAR)
  }
  assert.match(onTerminal(t, `${SLOW_RUN} 2>&1 | cat`), /^all time: [^\r]*\r\n$/)
})

test('Ctrl-C clears the bar, and the run dies of it with no report', (t) => {
  const run = '"$NODE" --require "$SLOW" --require ./stop.cjs "$COMMAND" --short; echo "exit $?"'
  const screen = onTerminal(t, `trap : INT; ${run}`)
  assert.match(screen, /Reading transcripts/)
  assert.match(screen.split(CLEAR).at(-1), /^\s*exit 130\r\n$/)
})

test('session --short does not read a terminal', (t) => {
  assert.match(onTerminal(t, '"$NODE" "$COMMAND" session --short'), /session \w{8}: </)
})

test("Claude Code's status line shows its own session, before and after its first request", async (t) => {
  const statusLine = {
    type: 'command',
    command: `"${process.execPath}" "${COMMAND}" session --short`,
    refreshInterval: 1,
  }
  const dev = await machine(t, { plugins: [], settings: { statusLine } })
  const later = conversation({ session: 'other', at: Date.now() + 86_400_000 })
  later.reply({ output: 1_000_000 })
  writeFiles(join(dev.home, '.claude'), { [later.path]: jsonl(later.rows) })
  const args = ['--session-id', '0123abcd-0000-4000-8000-000000000000']
  const terminal = await openTerminal(dev, { args, env: { NODE_OPTIONS: commandEnv(dev.home).NODE_OPTIONS } })
  await terminal.sees(/session 0123abcd: no requests/)
  await terminal.say('hello')
  await terminal.sees(/session 0123abcd: <?\$0\.\d\d · /)
})
