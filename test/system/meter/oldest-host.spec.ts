import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { claudeBinary, ROOT } from '../../../scripts/paths.ts'
import { OLDEST_CLAUDE_CODE } from '../../../src/core/settings/oldest-host.ts'
import { writeFiles } from '../../harness/claude.ts'

const SUITES = [
  'meter/cost',
  'meter/rebuilds',
  'export/payload',
  'export/delivery',
  'budget/headless',
  'command/journal',
].map((name) => `test/host/${name}.spec.ts`)

test(`metering, export, budgets and the journal pass their tests on Claude Code ${OLDEST_CLAUDE_CODE}, which the README names`, async (t) => {
  assert.ok(readFileSync(join(ROOT, 'README.md'), 'utf8').includes(`Claude Code ${OLDEST_CLAUDE_CODE} or later`))
  const folder = join(tmpdir(), `turnmeter-claude-code-${OLDEST_CLAUDE_CODE}`)
  if (!existsSync(join(folder, 'package-lock.json'))) {
    writeFiles(folder, { 'package.json': { dependencies: { '@anthropic-ai/claude-code': OLDEST_CLAUDE_CODE } } })
    execFileSync('npm', ['install', '--ignore-scripts', '--no-audit'], { cwd: folder, stdio: 'pipe' })
  }
  const { NODE_TEST_CONTEXT: _, ...env } = process.env
  const args = [createRequire(import.meta.url).resolve('tsx/cli'), '--test', '--test-reporter=spec', ...SUITES]
  const run = spawnSync(process.execPath, args, {
    cwd: ROOT,
    env: { ...env, TEST_CLAUDE_BINARY: claudeBinary(folder) },
    encoding: 'utf8',
  })
  assert.equal(run.status, 0, run.stdout)
  t.diagnostic(/pass \d+/.exec(run.stdout)[0])
})
