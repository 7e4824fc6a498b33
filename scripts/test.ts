// Runs the *.spec.ts files in the named folders of test/. Any other argument narrows them by path.
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { ROOT } from './paths.ts'

const SUITES = ['unit', 'host', 'system']
const words = process.argv.slice(2)
const filters = words.filter((word) => !SUITES.includes(word))

const files = SUITES.filter((suite) => words.includes(suite))
  .flatMap((suite) =>
    readdirSync(join(ROOT, 'test', suite), { recursive: true, encoding: 'utf8' }).map((file) =>
      join('test', suite, file),
    ),
  )
  .filter((file) => file.endsWith('.spec.ts') && (filters.length === 0 || filters.some((word) => file.includes(word))))
  .sort()

if (files.length === 0) throw new Error(`No test file matches: ${words.join(' ')}`)

const tsx = createRequire(import.meta.url).resolve('tsx/cli')
const run = spawnSync(
  process.execPath,
  [tsx, '--test', '--test-reporter=spec', `--test-concurrency=${availableParallelism()}`, ...files],
  {
    cwd: ROOT,
    stdio: 'inherit',
  },
)
process.exit(run.status ?? 1)
