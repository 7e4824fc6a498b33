// The built stack command, in a copy of the files that it reads and writes.
import { execFile } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'dotenv'
import { ROOT } from '../../scripts/paths.ts'
import { scratchFolder } from './claude.ts'
import { isAdmins } from './compose.ts'

/** A clone's deploy/ and dist/stack/, without an admin's own files. `run` answers `{ code, stdout, stderr }`. */
export function stackClone(t, env = {}) {
  const root = scratchFolder(t)
  for (const name of ['deploy', 'dist/stack', 'package.json']) {
    cpSync(join(ROOT, name), join(root, name), {
      recursive: true,
      filter: (path) => !isAdmins(path),
    })
  }
  const deploy = join(root, 'deploy')
  const run = (...args) =>
    new Promise((resolve) => {
      // With no PATH of its own, it cannot find a real Docker.
      const options = { cwd: root, env: { PATH: root, ...env } }
      execFile(process.execPath, ['dist/stack/stack.js', ...args], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      )
    })
  return { root, deploy, run, settings: () => parse(readFileSync(join(deploy, '.env'))) }
}
