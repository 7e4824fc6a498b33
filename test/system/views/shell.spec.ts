// The command as someone gets it who has only the plugin.

import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { machine, scratchFolder, writeFiles } from '../../harness/claude.ts'
import { commandEnv, commandWith } from '../../harness/command.ts'
import { gitRemote } from '../../harness/git-remote.ts'
import { installPlugin } from '../../harness/rollout.ts'
import { openTerminal } from '../../harness/terminal.ts'
import { conversation } from '../../harness/transcript.ts'
import { nodeOfVersion } from './nodes.ts'

const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`
const script = ({ prompt }) => ({ usage: { input: 0, output: 0, write: prompt === 'go' ? 100_000 : 0 } })

function sh(home, line, env = {}) {
  const run = spawnSync('/bin/sh', ['-c', line], {
    cwd: home,
    env: commandEnv(home, { PATH, ...env }),
    encoding: 'utf8',
  })
  return { code: run.status, output: run.stderr + run.stdout }
}

function copyInto(folder) {
  for (const part of ['.claude-plugin/plugin.json', 'package.json', 'bin', 'hooks', 'dist', 'types']) {
    cpSync(join(ROOT, part), join(folder, part), { recursive: true })
  }
  return folder
}

async function succeeds(dev, ...args) {
  const { code, stdout, stderr } = await dev.run(args)
  assert.equal(code, 0, stdout + stderr)
}

test('bin/turnmeter runs from a path with spaces and through links, and keeps its arguments and exit code', (t) => {
  const talk = conversation({ cwd: '/home/dev/my app' })
  talk.reply({ output: 1_000_000 })
  const { home } = commandWith(t, talk)
  copyInto(join(home, "pat's plugins/turn meter"))
  mkdirSync(join(home, 'dot files/bin'), { recursive: true })
  symlinkSync("../../pat's plugins/turn meter/bin/turnmeter", join(home, 'dot files/bin/relative'))
  symlinkSync(join(home, 'dot files/bin'), join(home, 'linked'))
  symlinkSync(join(home, 'linked/relative'), join(home, 'chained'))
  for (const program of [`"pat's plugins/turn meter/bin/turnmeter"`, 'linked/relative', './chained', 'sh chained']) {
    assert.match(sh(home, `${program} --project 'my app' --short`).output, /^all time, my app: \$20\.00/, program)
  }
  assert.equal(sh(home, './chained 7x').code, 2)
})

test('bin/turnmeter says what it needs where Node is missing or too old', (t) => {
  const home = scratchFolder(t)
  const withPath = (PATH) => sh(home, `'${ROOT}/bin/turnmeter' --version`, { PATH })
  const needed = 'turnmeter: Node 20 or later is needed, and'
  const install = 'Install it from https://nodejs.org.\n'
  assert.deepEqual(withPath(home), { code: 1, output: `${needed} there is no "node" on the PATH. ${install}` })
  assert.deepEqual(withPath(nodeOfVersion(join(home, 'old'), '19.9.0')), {
    code: 1,
    output: `${needed} ${process.execPath} is version 19.9.0. ${install}`,
  })
  assert.equal(withPath(nodeOfVersion(join(home, 'new'), '100.0.0')).code, 0)
})

test('once installed, the command runs after !, in the pane and in a status line, and its folder outlives an update', async (t) => {
  const config = join(scratchFolder(t), 'my claude')
  const dev = await machine(t, { script, plugins: [], env: { PATH, CLAUDE_CONFIG_DIR: config } })
  const bin = join(config, 'plugins/marketplaces/turnmeter/bin')
  writeFiles(config, {
    '.claude.json': readFileSync(join(dev.home, '.claude.json')),
    'settings.json': { statusLine: { type: 'command', command: `'${bin}/turnmeter' 7d --short` } },
  })
  const url = await gitRemote(t)
  await installPlugin(dev, url)
  await dev.ask('go')
  assert.ok((await dev.ask('/turnmeter status')).result.endsWith(`add this folder to your PATH: ${bin}`))

  const terminal = await openTerminal(dev)
  await terminal.sees(/last 7 days: \$0\.50/)
  await terminal.say('! turnmeter today --short')
  await terminal.sees(/⎿\s+today: \$0\.50/)
  await terminal.say('/turnmeter 30d')
  await terminal.sees(/\$0\.50[\s\S]*q: close/)
  terminal.press('q')
  await terminal.sees(/last 7 days: /)
  await terminal.quit()

  // The marketplace's next commit is another version, with another command.
  const next = join(dev.root, 'next')
  const manifest = JSON.parse(readFileSync(join(ROOT, '.claude-plugin/plugin.json'), 'utf8'))
  assert.equal(sh(dev.root, `git clone --quiet '${dirname(bin)}' next`).code, 0)
  writeFiles(next, {
    '.claude-plugin/plugin.json': { ...manifest, version: '99.0.0' },
    'dist/cli/turnmeter.js': 'console.log(99)',
  })
  assert.equal(sh(next, 'git -c user.name=a -c user.email=a@example.com commit --quiet --all --message=next').code, 0)
  writeFiles(dev.home, { '.gitconfig': `[url "file://${next}"]\ninsteadOf = ${url}\n` })
  await succeeds(dev, 'plugin', 'marketplace', 'update', 'turnmeter')
  await succeeds(dev, 'plugin', 'update', 'turnmeter@turnmeter')
  assert.match((await dev.ask('/turnmeter today')).result, /99$/)
  assert.deepEqual(sh(dev.home, 'turnmeter', { PATH: `${PATH}:${bin}` }), { code: 0, output: '99\n' })
})

test('from a marketplace that only lists the plugin, the advice is an install that works', async (t) => {
  const dev = await machine(t, { plugins: [], env: { PATH } })
  const plugins = [{ name: 'turnmeter', source: { source: 'url', url: await gitRemote(t) } }]
  const market = writeFiles(scratchFolder(t), {
    '.claude-plugin/marketplace.json': { name: 'acme', owner: { name: 'Acme' }, plugins },
  })
  await installPlugin(dev, market)
  const [advice] = /npm install .*/.exec((await dev.ask('/turnmeter status')).result)
  const npm = { npm_config_prefix: join(dev.home, 'global'), npm_config_offline: 'true' }
  const { output } = sh(dev.home, `${advice} --silent && rm -r .claude/plugins && global/bin/turnmeter --short`, npm)
  assert.match(output, /^all time: /)
})
