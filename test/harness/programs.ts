// Builds the real servers from the Go modules pinned in test/programs, once for each state of a module.
import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { ROOT } from '../../scripts/paths.ts'
import { writeFiles } from './claude.ts'

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'turnmeter-test-programs')

export const PROGRAMS = {
  otelcol: { module: 'collector', build: ['.'] },
  prometheus: { module: 'prometheus', build: ['-tags', 'remove_all_sd', 'tool'] },
  promtool: { module: 'prometheus', build: ['-tags', 'remove_all_sd', 'tool'] },
  alertmanager: { module: 'alertmanager', build: ['tool'], prepare: addPlaceholderPage },
  'victoria-metrics': { module: 'victoriametrics', build: ['tool'] },
}

const go = (cwd, ...args) => promisify(execFile)('go', args, { cwd, env: { ...process.env, CGO_ENABLED: '0' } })

/** Alertmanager embeds a web page that its Go module leaves out, so it is built from a copy that has one. */
async function addPlaceholderPage(source) {
  const name = 'github.com/prometheus/alertmanager'
  const copy = join(source, 'upstream')
  cpSync(JSON.parse((await go(source, 'mod', 'download', '-json', name)).stdout).Dir, copy, { recursive: true })
  for (const entry of ['', ...readdirSync(copy, { recursive: true })]) chmodSync(join(copy, entry), 0o755)
  writeFiles(copy, { 'ui/app/dist/index.html': 'No web page in this build.' })
  await go(source, 'mod', 'edit', `-replace=${name}=./upstream`)
}

async function build({ module, build, prepare }, folder) {
  mkdirSync(CACHE, { recursive: true })
  const work = mkdtempSync(join(CACHE, 'building-'))
  try {
    const [source, output] = [join(work, 'source'), join(work, 'output/')]
    cpSync(join(ROOT, 'test/programs', module), source, { recursive: true })
    await prepare?.(source)
    await go(source, 'build', '-o', output, ...build)
    // The folder appears whole or not at all, so test files that race to build it never see half a program.
    renameSync(output, folder)
  } catch (error) {
    if (!existsSync(folder)) throw error
  } finally {
    rmSync(work, { recursive: true, force: true })
  }
}

/** The path of a program, built first if need be. */
export async function program(name) {
  const recipe = PROGRAMS[name]
  const source = join(ROOT, 'test/programs', recipe.module)
  const hash = createHash('sha256').update(recipe.build.join(' '))
  for (const file of readdirSync(source).sort()) hash.update(readFileSync(join(source, file)))
  const folder = join(CACHE, `${recipe.module}-${hash.digest('hex').slice(0, 12)}`)
  if (!existsSync(folder)) await build(recipe, folder)
  return join(folder, name)
}
