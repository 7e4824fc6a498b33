// The real Claude Code, in a scratch HOME, with an environment built from nothing.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { claudeBinary, ROOT } from '../../scripts/paths.ts'
import { managedFolder } from '../../src/cli/folders.ts'
import { startScriptedApi } from './scripted-api.ts'

/** Set to run the tests on another version of Claude Code. */
const BINARY = process.env.TEST_CLAUDE_BINARY ?? claudeBinary()

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content)
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content))
  }
  return folder
}

/** A folder that is removed when the test (or anything else with an `after`) ends. */
export function scratchFolder(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'turnmeter-')))
  t.after(() => {
    // The command that an open pane has started may still be writing, and Node's own retries do not list a folder again.
    for (let tries = 5; existsSync(folder); tries--) {
      try {
        rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
      } catch (error) {
        if (tries === 0) throw error
      }
    }
  })
  return folder
}

/**
 * One person's machine. Of its setup:
 *
 *   script    the model's part (see scripted-api.ts), or `api` to share one that is running
 *   options   turnmeter's options; `settings` is the rest of the user's settings.json
 *   plugins   folders to load with --plugin-dir; this repository when left out
 *   managed   managed settings, seen only inside a private mount namespace (needs root)
 *   isNew     turnmeter has never run here; otherwise it has been installed for a day
 *   env       added variables; `config` is added to .claude.json
 *
 * Each run takes `env`, `plugins` and `managed` again, for that run alone.
 */
export async function machine(t, setup = {}) {
  // Registered first, so that processes are gone before their folder is removed.
  const endings = []
  const onEnd = (ending) => endings.push(ending)
  t.after(() => Promise.all(endings.map((ending) => ending())))
  const api = setup.api ?? (await startScriptedApi(setup.script))
  if (!setup.api) t.after(api.close)
  const root = scratchFolder(t)
  const [home, work, temp] = ['home', 'work', 'tmp'].map((name) => join(root, name))
  for (const folder of [work, temp]) mkdirSync(folder)

  const configure = (options, settings = setup.settings) =>
    writeFiles(home, { '.claude/settings.json': { pluginConfigs: { turnmeter: { options } }, ...settings } })
  configure(setup.options ?? {})
  writeFiles(home, {
    '.claude.json': {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['mock-key'] },
      projects: { [work]: { hasTrustDialogAccepted: true } },
      ...setup.config,
    },
  })

  for (const name of setup.isNew ? [] : ['turnmeter-inline', 'turnmeter-turnmeter']) {
    const folder = writeFiles(join(home, '.claude/plugins/data', name), { seed: randomUUID() })
    utimesSync(join(folder, 'seed'), new Date(), new Date(Date.now() - 86_400_000))
  }

  /** What to start: `{ argv, env, cwd }`. */
  function command(args, run = {}) {
    const { plugins = [ROOT], managed } = { ...setup, ...run }
    const env = {
      HOME: home,
      TMPDIR: temp,
      ...systemEnv(home, temp),
      ANTHROPIC_BASE_URL: api.url,
      ANTHROPIC_API_KEY: 'mock-key',
      DISABLE_AUTOUPDATER: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      ...setup.env,
      ...run.env,
    }
    const session = ['--permission-mode', 'default', ...plugins.flatMap((folder) => ['--plugin-dir', folder])]
    const argv = args[0] === 'plugin' ? [BINARY, ...args] : [BINARY, ...session, ...args]
    return { argv: [...(run.wrap ?? []), ...underManaged(root, managed), ...argv], env, cwd: work }
  }

  function start(args, run) {
    const { argv, env, cwd } = command(args, run)
    const child = spawn(argv[0], argv.slice(1), { env, cwd })
    onEnd(() => child.kill('SIGKILL'))
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
    const exited = once(child, 'close').then(([code]) => ({ code, ...output }))
    return { child, exited }
  }

  /** Runs to the end: `{ code, stdout, stderr }`. */
  function run(args, overrides) {
    const { child, exited } = start(args, overrides)
    child.stdin.end()
    return exited
  }

  /** One `-p` run that must succeed. Answers the host's own result, with `total_cost_usd` and `modelUsage`. */
  async function ask(prompt, args = [], overrides = {}) {
    const { code, stdout, stderr } = await run(['-p', prompt, '--output-format', 'json', ...args], overrides)
    assert.equal(code, 0, stdout + stderr)
    return JSON.parse(stdout)
  }

  /** A stream-json session. `say` answers the turn's result row, and `control` sends a control request. */
  function converse(args = [], overrides = {}) {
    const format = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
    const { child, exited } = start(['-p', ...format, ...args], overrides)
    const rows = new EventEmitter()
    createInterface({ input: child.stdout }).on('line', (line) => {
      const row = JSON.parse(line)
      rows.emit(row.type, row)
    })
    const exchange = async (row, answer) => {
      child.stdin.write(`${JSON.stringify(row)}\n`)
      const first = await Promise.race([once(rows, answer), exited])
      assert.ok(Array.isArray(first), `Claude Code exited early: ${first.stderr}`)
      return first[0]
    }
    return {
      child,
      exited,
      rows,
      say: (content) => exchange({ type: 'user', message: { role: 'user', content } }, 'result'),
      control: (request) => exchange({ type: 'control_request', request_id: 'r', request }, 'control_response'),
      end: () => child.stdin.end() && exited,
    }
  }

  /** Writes another mod and answers its folder, for `plugins`. */
  function mod(name, source) {
    return writeFiles(join(root, 'mods', name), {
      '.claude-plugin/plugin.json': { name, version: '1.0.0' },
      'hooks/hooks.json': { modules: ['./register.js'] },
      'hooks/register.js': source,
    })
  }

  return { root, home, work, api, configure, command, start, run, ask, converse, mod, onEnd }
}

function systemEnv(home, temp) {
  if (process.platform !== 'win32') return { PATH: '/usr/local/bin:/usr/bin:/bin' }
  const { SystemRoot, PATH } = process.env
  return { SystemRoot, PATH, USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home, TEMP: temp, TMP: temp }
}

/**
 * Lays the settings over the managed folder in a mount namespace of their own, so the machine's are never touched.
 * A machine that has some needs this for every run, or its organization's collector would get the tests' requests.
 */
function underManaged(root, settings) {
  if (!settings && !existsSync(managedFolder())) return []
  assert.equal(
    process.platform,
    'linux',
    `The tests cannot keep Claude Code from ${managedFolder()}: run them elsewhere.`,
  )
  const layer = writeFiles(mkdtempSync(join(root, 'etc-')), { 'claude-code/managed-settings.json': settings ?? {} })
  const makeFolder = '{ [ -d /etc/claude-code ] || mount -t overlay overlay -o "lowerdir=$0:/etc" /etc; }'
  const script = `${makeFolder} && mount --bind "$0/claude-code" /etc/claude-code && exec "$@"`
  return ['unshare', '--mount', ...(process.getuid() === 0 ? [] : ['--map-root-user']), 'sh', '-c', script, layer]
}
