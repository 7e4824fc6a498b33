// An interactive Claude Code in a tmux server of its own.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { eventually } from './eventually.ts'

/** Starts `machine`'s Claude Code and waits for its prompt. The rest of `run` is as for any run. */
export async function openTerminal(machine, { args = [], columns = 120, rows = 40, ...run } = {}) {
  const server = ['-u', '-f', '/dev/null', '-L', `turnmeter-${randomUUID()}`]
  const tmux = (...words) => execFileSync('tmux', [...server, ...words], { encoding: 'utf8', stdio: 'pipe' })
  const { argv, env, cwd } = machine.command(args, run)
  const variables = Object.entries({ TERM: 'xterm-256color', LANG: 'C.UTF-8', ...env })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${value}`)
  tmux('new-session', '-d', '-x', `${columns}`, '-y', `${rows}`, '-c', cwd, 'env', '-i', ...variables, ...argv)
  const pid = Number(tmux('display-message', '-p', '#{pane_pid}'))
  const isRunning = () => spawnSync('tmux', [...server, 'has-session']).status === 0
  machine.onEnd(() => isRunning() && process.kill(pid, 'SIGKILL'))

  const terminal = {
    pid,
    /** The screen as text; with '-e', with its colours. */
    screen: (...flags) => tmux('capture-pane', '-p', ...flags),
    press: (...keys) => tmux('send-keys', ...keys),
    /** Waits until the screen matches, and answers it. */
    sees: (pattern) =>
      eventually(() => {
        const screen = terminal.screen()
        assert.ok(pattern.test(screen), `The screen never showed ${pattern}:\n${screen}`)
        return screen
      }),
    async say(text) {
      tmux('send-keys', '-l', '--', text)
      // An Enter that arrives with the text reads as part of a paste.
      await eventually(() =>
        assert.ok(terminal.screen().replace(/\s/g, '').includes(text.replace(/\s/g, '').slice(-20))),
      )
      await sleep(200)
      terminal.press('Enter')
    },
    /** A dialog ignores the keys that come as it opens. */
    async answer(...keys) {
      for (const key of keys) {
        await sleep(key === 'Down' ? 200 : 700)
        terminal.press(key)
      }
    },
    async quit() {
      await terminal.say('/exit')
      await eventually(() => assert.ok(!isRunning(), 'Claude Code did not exit'))
    },
  }
  await terminal.sees(/❯/)
  return terminal
}
