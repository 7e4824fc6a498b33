// The command on a pseudo-terminal, which util-linux's script provides.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { COMMAND, commandEnv, commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

const ESCAPE = '\x1b'

function onTerminal(t, shell, env = {}) {
  const talk = conversation()
  talk.call('mcp__a_very_long_server_name__and_a_longer_tool_name')
  const { home } = commandWith(t, talk)
  // A clock that gains a second at each look makes any run a long one.
  writeFiles(home, { 'slow.cjs': 'let now = Date.now(); Date.now = () => (now += 1000)' })
  const variables = {
    PATH: '/usr/bin:/bin',
    TERM: 'xterm',
    NODE: process.execPath,
    COMMAND,
    SLOW: join(home, 'slow.cjs'),
  }
  const options = { env: commandEnv(home, { ...variables, ...env }), cwd: home, encoding: 'utf8' }
  return execFileSync('script', ['--quiet', '--return', '--command', shell, '/dev/null'], options)
}

test("a terminal gets colour unless NO_COLOR is set, and tables of the window's width", (t) => {
  const report = 'stty cols 44; "$NODE" "$COMMAND"'
  assert.ok(onTerminal(t, report).includes(`${ESCAPE}[1m`))
  const plain = onTerminal(t, report, { NO_COLOR: '1' })
  assert.ok(!plain.includes(`${ESCAPE}[1m`))
  assert.match(plain, /mcp__\w+…\w+_name/)
})

test('a long run shows progress on standard error, clears it, and keeps it out of a pipe', (t) => {
  const slow = '"$NODE" --require "$SLOW" "$COMMAND" --short'
  assert.equal(onTerminal(t, `${slow} >/dev/null`), `\r${ESCAPE}[KReading transcripts: 100%\r${ESCAPE}[K`)
  assert.match(onTerminal(t, `${slow} 2>&1 | cat`), /^all time: [^\r]*\r\n$/)
})
