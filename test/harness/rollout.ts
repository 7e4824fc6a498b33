// The mod as an admin rolls it out, and as it was last released.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.ts'
import { scratchFolder } from './claude.ts'
import { DEPLOY } from './compose.ts'

export const ID = 'turnmeter@turnmeter'
/** The commit of release 0.1.0, whose spool, options and store must go on working. */
const RELEASED = '7faaae8'

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd, stdio: 'pipe' })

/** This checkout as an admin puts it on machines. */
export function release(t) {
  const folder = scratchFolder(t)
  const files = git(ROOT, 'ls-files', '--cached', '--others', '--exclude-standard').toString().trim().split('\n')
  for (const file of files.filter((name) => existsSync(join(ROOT, name)))) cpSync(join(ROOT, file), join(folder, file))
  return folder
}

export function earlierRelease(t) {
  const folder = scratchFolder(t)
  git(ROOT, 'archive', '--output', join(folder, 'release.tar'), RELEASED)
  execFileSync('tar', ['-xf', 'release.tar'], { cwd: folder })
  return folder
}

/** Has a `machine`'s Claude Code install the plugin from a folder or a git URL, with these options. */
export async function installPlugin(dev, source, options = {}) {
  const config = Object.entries(options).flatMap(([name, value]) => ['--config', `${name}=${value}`])
  const { code, stdout, stderr } = await dev.run(['plugin', 'install', 'turnmeter', '--marketplace', source, ...config])
  assert.equal(code, 0, stdout + stderr)
}

/** Claude Code's own copy of a plugin that came from a git URL. */
export function installedCopy(dev) {
  const versions = join(dev.home, '.claude/plugins/cache/turnmeter/turnmeter')
  return join(versions, readdirSync(versions)[0])
}

/** The shipped file, with its placeholders filled in. */
export function managedSettings(stack, source, deploy = DEPLOY) {
  const managed = JSON.parse(readFileSync(join(deploy, 'managed-settings.json'), 'utf8'))
  Object.assign(managed.extraKnownMarketplaces.turnmeter.source, source)
  const { options } = managed.pluginConfigs[ID]
  Object.assign(options, { endpoint: stack.endpoint, headers: options.headers.replace('INGEST_TOKEN', stack.token) })
  return managed
}
