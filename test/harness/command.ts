// The built command, with a scratch HOME and an environment built from nothing.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { ROOT } from '../../scripts/paths.ts'
import { scratchFolder, writeFiles } from './claude.ts'
import { jsonl } from './transcript.ts'

export const COMMAND = join(ROOT, 'dist/cli/turnmeter.js')

/** NODE_OPTIONS that keep the command from this machine's managed settings, and load these files of the harness too. */
export const preloading = (...names) =>
  ['no-managed-settings.cjs', ...names]
    .map((name) => `--require ${JSON.stringify(join(ROOT, 'test/harness', name))}`)
    .join(' ')

export function commandEnv(home, more = {}) {
  const windows = process.platform === 'win32' && { SystemRoot: process.env.SystemRoot, USERPROFILE: home }
  return {
    HOME: home,
    ...windows,
    PATH: join(home, 'bin'),
    TZ: 'UTC',
    XDG_CACHE_HOME: join(home, 'cache'),
    XDG_DATA_HOME: join(home, '.local/share'),
    NODE_OPTIONS: preloading(),
    ...more,
  }
}

/** The command as the owner of `home` runs it. A run takes added `env`, a `cwd`, and `wrap` to put before Node. */
export function commandAt(home, baseEnv = {}) {
  function start(args, { env, cwd = home, wrap = [] } = {}) {
    const [program, ...rest] = [...wrap, process.execPath, COMMAND, ...args]
    return spawn(program, rest, { env: commandEnv(home, { ...baseEnv, ...env }), cwd })
  }

  async function run(args, options) {
    const child = start(args, options)
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    return { code, stdout, stderr }
  }

  /** The output of a run that must succeed without a word on standard error. */
  async function print(args, options) {
    const { code, stdout, stderr } = await run(args, options)
    assert.deepEqual({ code, stderr }, { code: 0, stderr: '' })
    return stdout
  }

  const json = async (args = [], options = {}) => JSON.parse(await print([...args, '--json'], options))
  const [cache, history] = [join(home, 'cache/turnmeter'), join(home, '.local/share/turnmeter/history')]
  return { home, config: join(home, '.claude'), cache, history, start, run, print, json }
}

/** A new user whose config folder holds `contents`: conversations, or files by their path. */
export function commandWith(t, ...contents) {
  const command = commandAt(scratchFolder(t))
  const save = (content) => writeFiles(command.config, content.rows ? { [content.path]: jsonl(content.rows) } : content)
  contents.forEach(save)
  return { ...command, save }
}

/** `{ name: figure }` for a list in the JSON. */
export const byName = (items, figure) => Object.fromEntries(items.map((item) => [item.name, item[figure]]))
