// Installs the development dependencies unless they are current. Plain JavaScript, since it runs before any are there.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

const PNPM = 'pnpm@10.34.9'
const root = new URL('..', import.meta.url)
const read = (path) => existsSync(new URL(path, root)) && readFileSync(new URL(path, root), 'utf8')

// pnpm keeps a copy of the lockfile that it installed from.
if (read('pnpm-lock.yaml') !== read('node_modules/.pnpm/lock.yaml')) {
  const install = `npx --yes ${PNPM} install --frozen-lockfile --ignore-scripts --prod=false`
  process.exit(spawnSync(install, { cwd: root, stdio: ['ignore', 2, 2], shell: true }).status ?? 1)
}
