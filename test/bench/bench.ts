// Runs the named benchmarks of this folder, or else the usual ones: the rest need the servers, or half an hour.
// Other arguments go to each of them.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { cpus, totalmem } from 'node:os'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.ts'

const USUAL = ['overhead', 'startup', 'outage', 'savings', 'spool', 'memory', 'views', 'budget', 'command', 'page']
const words = process.argv.slice(2)
const named = words.filter((word) => [...USUAL, 'bytes', 'stack', 'backfill'].includes(word))
const rest = words.filter((word) => !named.includes(word))

console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`)
for (const name of named.length > 0 ? named : USUAL) {
  console.log(`\n## ${name}\n`)
  const args = [createRequire(import.meta.url).resolve('tsx/cli'), join(ROOT, 'test/bench', `${name}.ts`), ...rest]
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
