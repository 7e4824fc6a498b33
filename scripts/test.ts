// Brings the generated files up to date, since the tests run the bundles, and then runs the tests.
// The first argument lists the suites to run by default. The others are for `selectTests`.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { ROOT } from './paths.ts'
import { selectTests } from './select-tests.ts'

function tsx(...args: string[]): void {
  const program = createRequire(import.meta.url).resolve('tsx/cli')
  const { status } = spawnSync(process.execPath, [program, ...args], { cwd: ROOT, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

const [suites = '', ...words] = process.argv.slice(2)
const files = selectTests(suites.split(','), words)
if (files.length === 0) throw new Error(`No test file matches: ${words.join(' ')}`)

tsx('scripts/generate.ts')
tsx('--test', '--test-reporter=spec', `--test-concurrency=${availableParallelism()}`, ...files)
