// What is committed, installed the ways a user would, away from this checkout and its node_modules.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../../scripts/paths.ts'
import { commandEnv, commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

function newUser(t) {
  const talk = conversation()
  talk.reply({ output: 1_000_000 })
  const { home } = commandWith(t, talk)
  const tools = commandEnv(home, { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, npm_config_offline: 'true' })
  const sh = (program, ...args) =>
    execFileSync(program, args, { cwd: home, env: tools, encoding: 'utf8', stdio: 'pipe' })
  sh('git', '-c', 'safe.directory=*', 'clone', '--quiet', ROOT, 'clone')

  function assertRuns(program) {
    assert.match(sh(program, '--short'), /^all time: \$20\.00/)
    sh(program, '--html', 'page.html')
    assert.match(readFileSync(join(home, 'page.html'), 'utf8'), /\$20\.00[\s\S]*chart\.js \S+ \(MIT\)/)
  }

  function assertInstalls(source) {
    sh('npm', 'install', '--global', '--prefix', join(home, 'global'), source)
    const installed = join(home, 'global/lib/node_modules/turnmeter')
    assert.deepEqual(readdirSync(join(installed, 'dist/cli')), readdirSync(join(ROOT, 'dist/cli')))
    assert.ok(!existsSync(join(installed, 'node_modules')))
    assertRuns(join(home, 'global/bin/turnmeter'))
  }

  return { clone: join(home, 'clone'), home, sh, assertRuns, assertInstalls }
}

test('the command runs straight from a clone', (t) => {
  const { clone, assertRuns } = newUser(t)
  assertRuns(join(clone, 'dist/cli/turnmeter.js'))
})

test('the command installs from npm pack', (t) => {
  const { clone, home, sh, assertInstalls } = newUser(t)
  assertInstalls(join(home, sh('npm', 'pack', '--silent', clone).trim()))
})

test('the command installs from a git URL', (t) => {
  const { clone, assertInstalls } = newUser(t)
  assertInstalls(`git+${pathToFileURL(clone)}`)
})
