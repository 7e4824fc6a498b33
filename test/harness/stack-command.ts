// The built stack command, in a copy of the files that it reads and writes.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'dotenv'
import { ROOT } from '../../scripts/paths.ts'
import { scratchFolder, writeFiles } from './claude.ts'
import { isAdmins } from './compose.ts'

/** The command of the release in `root`. `run` answers `{ code, stdout, stderr }`, and `succeed` the output. */
export function stackCommandIn(root, env = {}) {
  const deploy = join(root, 'deploy')
  const run = (...args) =>
    new Promise((resolve) => {
      // With no PATH of its own, it cannot find a real Docker.
      const options = { cwd: root, env: { PATH: root, ...env } }
      execFile(process.execPath, ['dist/stack/stack.js', ...args], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      )
    })
  async function succeed(...args) {
    const { code, stdout, stderr } = await run(...args)
    assert.equal(code, 0, stdout + stderr)
    return stdout
  }
  function configure(settings) {
    const lines = Object.entries(settings).map((pair) => pair.join('='))
    writeFiles(deploy, { '.env': lines.join('\n') })
  }
  return { root, deploy, run, succeed, configure, settings: () => parse(readFileSync(join(deploy, '.env'))) }
}

/** The command in a clone's deploy/ and dist/stack/, without an admin's own files. */
export function stackClone(t, env) {
  const root = scratchFolder(t)
  for (const name of ['deploy', 'dist/stack', 'package.json']) {
    cpSync(join(ROOT, name), join(root, name), { recursive: true, filter: (path) => !isAdmins(path) })
  }
  return stackCommandIn(root, env)
}
