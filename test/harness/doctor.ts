import assert from 'node:assert/strict'
import { cpSync, mkdirSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { claudeBinary, ROOT } from '../../scripts/paths.ts'
import { machine, writeFiles } from './claude.ts'
import { commandAt } from './command.ts'
import { installPlugin } from './rollout.ts'

/** A machine with no plugin yet, whose PATH holds the test's Claude Code and nothing else. */
export async function patient(t, setup = {}) {
  const dev = await machine(t, { ...setup, plugins: [] })
  writeFiles(dev.home, { '.claude/settings.json': setup.settings ?? {} })
  const [bin, source] = [join(dev.home, 'bin'), join(dev.root, 'turnmeter')]
  mkdirSync(bin)
  symlinkSync(claudeBinary(), join(bin, basename(claudeBinary())))
  for (const part of ['.claude-plugin/plugin.json', '.claude-plugin/marketplace.json', 'hooks', 'dist', 'types']) {
    cpSync(join(ROOT, part), join(source, part), { recursive: true })
  }
  const command = commandAt(dev.home, { ...dev.command([]).env, PATH: bin })

  const install = (options) => installPlugin(dev, source, options)

  /** The doctor's findings, a line each, as `status topic: text fix`. */
  async function examine(options) {
    const { code, stdout } = await command.run(['doctor', '--json'], options)
    const { findings, problems } = JSON.parse(stdout)
    assert.equal(code, problems > 0 ? 1 : 0)
    for (const { status, fix } of findings) assert.ok(status !== 'problem' || fix, 'a problem has no fix')
    return findings.map(({ status, topic, text, fix = '' }) => `${status} ${topic}: ${text} ${fix}`).join('\n')
  }

  return { dev, source, command, install, examine }
}
