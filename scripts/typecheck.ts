// Claude Code writes its API's types into a mod's folder when it starts in a terminal, and they are not ours to commit.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { devDependencies } from '../package.json'
import { ROOT } from './paths.ts'

const types = join(ROOT, '.claude-plugin/types/claude-code/index.d.ts')
const version = devDependencies['@anthropic-ai/claude-code']

function run(command: string): void {
  const { status } = spawnSync(command, { cwd: ROOT, stdio: 'inherit', shell: true })
  if (status !== 0) process.exit(status ?? 1)
}

if (!existsSync(types) || !readFileSync(types, 'utf8').slice(0, 100).includes(version))
  run('tsx test/harness/write-types.ts')
run('tsc')
// The page's script is checked apart, so that nothing else sees the DOM's types.
run('tsc -p src/cli/page/browser')
