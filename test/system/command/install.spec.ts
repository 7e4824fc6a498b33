// What is committed, installed the ways a user would, away from this checkout and its node_modules.

import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { claudeBinary, ROOT } from '../../../scripts/paths.ts'
import { DAY_MS } from '../../../src/core/time.ts'
import { saveTalks } from '../../harness/backfill.ts'
import { machine } from '../../harness/claude.ts'
import { commandEnv } from '../../harness/command.ts'
import { commandFor } from '../../harness/docker.ts'
import { eventually } from '../../harness/eventually.ts'
import { gitRemote } from '../../harness/git-remote.ts'
import { startGrafanaStandIn } from '../../harness/grafana-stand-in.ts'
import { installedCopy, installPlugin } from '../../harness/rollout.ts'
import { startStack } from '../../harness/stack.ts'
import { week } from '../../harness/weeks.ts'

/** Each of four days writes 3,725,000 tokens to the cache at $5 a million, in 50 requests. */
const [DAY_USD, ALL_USD] = [18.625, 74.5]
const WITH_CHARTS = /\$74\.50[\s\S]*chart\.js \S+ \(MIT\)/

async function addsUp({ json }, command) {
  const { groups } = await json(command)
  assert.equal(
    groups.reduce((usd, { costUsd }) => usd + costUsd, 0),
    ALL_USD,
  )
}

/** A check for each command, in an order in which each finds what it needs. */
const COMMANDS = {
  async report({ run, read }) {
    await run('report', '--html', 'page.html')
    assert.match(read('page.html'), WITH_CHARTS)
    assert.match(await run('--short'), /^all time: \$74\.50/)
  },
  daily: addsUp,
  weekly: addsUp,
  monthly: addsUp,
  async rebuilds({ run }) {
    assert.match(await run('rebuilds', '--short'), /196 rebuilds/)
  },
  async limits({ run }) {
    // A day's first five hours hold 29 requests, of 1,856,000 tokens.
    assert.match(await run('limits', '30d'), /08:00 +13:00 +29 .* \$9\.28 /)
  },
  async session({ json }) {
    assert.equal((await json('session')).totals.costUsd, DAY_USD)
  },
  async advise({ run, read }) {
    const before = read('.claude/settings.json')
    // Each day would write 99,000 tokens at $8 a million, and read 3,626,000 at $0.20.
    assert.match(await run('advise'), /"promptCacheTtl": "1h" +\$6\.07 /)
    await run('advise', '--apply', '--yes')
    assert.equal(JSON.parse(read('.claude/settings.json')).promptCacheTtl, '1h')
    await run('advise', '--undo', '--yes')
    assert.equal(read('.claude/settings.json'), before)
  },
  async backfill({ json, stack }) {
    assert.equal((await json('backfill')).sent.requests, 200)
    await eventually(async () => assert.equal(await stack.total('requests'), 200))
  },
  async team({ run, json, read, stack }) {
    const team = ['team', '--url', stack.queryUrl]
    await eventually(async () => assert.equal((await json(...team)).totals.costUsd, ALL_USD))
    await run(...team, '--html', 'team.html')
    assert.match(read('team.html'), WITH_CHARTS)
  },
  async doctor({ run, isPlugin }) {
    const { findings } = JSON.parse(await run('doctor', '--json').catch(({ stdout }) => stdout))
    const problems = findings.filter(({ status }) => status === 'problem').map(({ text }) => text)
    assert.deepEqual(problems, isPlugin ? [] : ['It is not installed.'])
  },
  async forget({ run, json, firstDay }) {
    await run('forget', firstDay, '--yes')
    assert.equal((await json()).totals.costUsd, ALL_USD - DAY_USD)
  },
  async help({ run }) {
    assert.match(await run('help', 'team'), /^Usage: turnmeter team/)
  },
}

/** The same for the stack's command, on a store that holds the user's backfill. */
const STACK_COMMANDS = {
  async up({ succeed, stack }) {
    assert.ok((await succeed('up')).includes(`Ingest    ${stack.endpoint}`))
  },
  async smoke({ succeed }) {
    assert.match(await succeed('smoke'), /^(ok .*\n){11}/)
  },
  async backup({ succeed }) {
    await succeed('backup', 'backup.tar')
  },
  async erase({ succeed, stack }) {
    assert.match(await succeed('erase', 'dev', '--yes'), /\$74\.50 of cost/)
    assert.equal(await stack.total('requests'), 0)
  },
  async restore({ succeed, stack }) {
    await succeed('restore', 'backup.tar', '--replace')
    assert.equal(await stack.total('requests'), 200)
  },
  async rotate({ succeed, settings, stack }) {
    await succeed('rotate')
    assert.equal(settings().INGEST_TOKEN_PREVIOUS, stack.token)
  },
  async help({ succeed }) {
    assert.match(await succeed('help', 'erase'), /^Usage: .* erase/)
  },
}

async function checkEach(t, checks, help, user) {
  const listed = /^Commands:\n((?: .*\n)+)/m.exec(help)[1].match(/(?<=^ {2})[\w-]+/gm)
  assert.deepEqual(listed.sort(), Object.keys(checks).sort(), 'Each command in --help needs a check here.')
  for (const [name, check] of Object.entries(checks)) await t.test(name, () => check(user, name))
}

/** Someone with four days of transcripts, a stack to send to, Claude Code on the PATH, and a clone in their home. */
async function newUser(t) {
  const stack = await startStack(t)
  const options = { ...stack.destination, user: 'dev' }
  const dev = await machine(t, { isNew: true, plugins: [], options })
  const { home } = dev
  const firstDay = new Date(Date.now() - 10 * DAY_MS).toISOString().slice(0, 10)
  saveTalks(join(home, '.claude'), ...week({ days: 4, from: Date.parse(`${firstDay}T08:00Z`) }))
  mkdirSync(join(home, 'bin'))
  symlinkSync(claudeBinary(), join(home, 'bin/claude'))
  const PATH = `${home}/bin:${dirname(process.execPath)}:/usr/bin:/bin`
  const env = commandEnv(home, { ...dev.command([]).env, PATH, npm_config_offline: 'true' })
  const sh = async (program, ...args) => (await promisify(execFile)(program, args, { cwd: home, env })).stdout
  await sh('git', '-c', 'safe.directory=*', 'clone', '--quiet', ROOT, 'clone')

  async function checkCommands(program, isPlugin = false) {
    const run = (...args) => sh(program, ...args)
    const json = async (...args) => JSON.parse(await run(...args, '--json'))
    const read = (name) => readFileSync(join(home, name), 'utf8')
    await checkEach(t, COMMANDS, await run('--help'), { run, json, read, stack, firstDay, isPlugin })
  }

  async function checkNpmInstall(source) {
    await sh('npm', 'install', '--global', '--prefix', join(home, 'global'), source)
    const installed = join(home, 'global/lib/node_modules/turnmeter')
    assert.deepEqual(readdirSync(join(installed, 'dist/cli')), readdirSync(join(ROOT, 'dist/cli')))
    assert.ok(!existsSync(join(installed, 'node_modules')))
    await checkCommands(join(home, 'global/bin/turnmeter'))
  }

  return { dev, stack, clone: join(home, 'clone'), sh, checkCommands, checkNpmInstall }
}

describe('every command runs', { concurrency: true }, () => {
  test('from npm pack', async (t) => {
    const { dev, clone, sh, checkNpmInstall } = await newUser(t)
    await checkNpmInstall(join(dev.home, (await sh('npm', 'pack', '--silent', clone)).trim()))
  })

  test('from a git URL', async (t) => {
    const { clone, checkNpmInstall } = await newUser(t)
    await checkNpmInstall(`git+${pathToFileURL(clone)}`)
  })

  test("from the plugin's copy, and so does each of the stack's", async (t) => {
    const { dev, stack, clone, sh, checkCommands } = await newUser(t)
    assert.match(await sh(join(clone, 'dist/cli/turnmeter.js'), '--short'), /^all time: \$74\.50/)
    await installPlugin(dev, await gitRemote(t, clone))
    const root = installedCopy(dev)
    await checkCommands(join(root, 'bin/turnmeter'), true)

    const admin = await commandFor(t, stack, { root })
    admin.configure((await startGrafanaStandIn(t, stack)).settings)
    await checkEach(t, STACK_COMMANDS, await admin.succeed('--help'), { ...admin, stack })
  })
})
