// The command beside ccusage's native binary, on generated transcripts, in interleaved rounds.
// Needs GNU time, and npm to fetch ccusage. --large adds 10 GB, which is deleted afterwards.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync, chmodSync, existsSync, mkdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { loadavg } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { ROOT } from '../../scripts/paths.ts'
import { findTranscripts } from '../../src/cli/transcripts/files.ts'
import { sizeOf } from '../../src/cli/transcripts/scan-files.ts'
import { whole } from '../../src/core/format/numbers.ts'
import { COMMAND, commandEnv } from '../harness/command.ts'
import { writeCorpus } from '../harness/corpus.ts'
import { conversation, jsonl } from '../harness/transcript.ts'

const CCUSAGE = 'ccusage@20.0.24'
const FOLDER = join(ROOT, '.cache/command-bench')
const HOME = join(FOLDER, 'home')
const options = { rounds: { type: 'string', default: '7' }, large: { type: 'boolean' } }
const { values } = parseArgs({ options, strict: false })

function ccusageBinary() {
  const binary = join(FOLDER, `node_modules/@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`)
  const install = ['install', '--prefix', FOLDER, '--no-package-lock', '--ignore-scripts', CCUSAGE]
  if (!existsSync(binary)) execFileSync('npm', install, { stdio: ['ignore', 'ignore', 'inherit'] })
  chmodSync(binary, 0o755)
  return binary
}

function corpus(megabytes) {
  const folder = join(FOLDER, `${megabytes}mb`)
  if (!existsSync(join(folder, 'complete'))) {
    rmSync(folder, { recursive: true, force: true })
    writeFileSync(join(folder, 'complete'), JSON.stringify(writeCorpus(folder, megabytes * 1e6)))
  }
  return folder
}

function measure(argv, config) {
  const env = commandEnv(HOME, { CLAUDE_CONFIG_DIR: config })
  const start = performance.now()
  const run = spawnSync('/usr/bin/time', ['-f', '%U %S %M', ...argv], {
    env,
    cwd: HOME,
    encoding: 'utf8',
    maxBuffer: 1e9,
  })
  const ms = performance.now() - start
  assert.equal(run.status, 0, run.stderr ?? run.error)
  const [user, system, kilobytes] = run.stderr.trim().split('\n').at(-1).split(' ').map(Number)
  return { ms, cpuMs: (user + system) * 1000, megabytes: kilobytes / 1024, stdout: run.stdout }
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]

function compare(title, config, rounds) {
  const { files } = findTranscripts(join(config, 'projects'))
  const bySize = files.toSorted((a, b) => b.size - a.size)
  let bytes = sizeOf(files) / 2
  // Half of all bytes are in larger files, so this is the size of the file that a new row is likely to land in.
  const typical = bySize.find(({ size }) => {
    bytes -= size
    return bytes <= 0
  })
  const [largest] = bySize
  const ccusage = (...args) => measure([ccusageBinary(), 'daily', '--offline', ...args], config)
  const turnmeter = (...args) => measure([process.execPath, COMMAND, ...args], config)
  const first = (...args) => {
    rmSync(join(HOME, 'cache'), { recursive: true, force: true })
    return turnmeter(...args)
  }
  const grow =
    (file) =>
    (...args) => {
      appendFileSync(file.path, jsonl([conversation({ at: Date.now() }).reply({ output: 1 })]))
      return turnmeter(...args)
    }
  const grown = grow(typical)

  // Both must give the same answer, and this puts the files in the page cache.
  const { tokens, requests } = JSON.parse(first('--json').stdout).totals
  const theirs = JSON.parse(ccusage('--json').stdout).totals
  for (const [name, count] of Object.entries(tokens)) assert.equal(count, theirs[`${name}Tokens`], name)

  const cases = {
    [`${CCUSAGE} \`daily --offline\``]: () => ccusage(),
    'first `report`': () => first('report'),
    'repeat `report`': () => grown('report'),
    'repeat `--short`': () => grown('--short'),
    'repeat `7d --short`': () => grown('7d', '--short'),
    'repeat `rebuilds`': () => grown('rebuilds'),
    'repeat `session`': () => grown('session'),
    'repeat `--html`': () => grown('--html', 'page.html'),
    'repeat `report`, the largest file grown too': () => grow(largest)('report'),
  }
  const runs = Object.keys(cases).map(() => [])
  try {
    for (let round = 0; round < rounds; round++) {
      for (const [index, run] of Object.values(cases).entries()) runs[index].push(run())
    }
  } finally {
    for (const { path, size } of [typical, largest]) truncateSync(path, size)
  }

  const of = (index, figure) => median(runs[index].map((run) => run[figure]))
  console.log(`\n${title}: ${whole(files.length)} files, ${whole(requests)} requests. Medians of ${rounds} rounds.`)
  const [usual, most] = [typical, largest].map(({ size }) => `${(size / 1e6).toFixed(1)} MB`)
  console.log(`Before each repeat, a file of ${usual} grows by a row. The largest has ${most}.`)
  console.log(`Load average at the end: ${loadavg()[0].toFixed(1)}.\n`)
  console.log("| Run | Wall ms | Of ccusage's | Processor ms | Peak MiB |\n|---|---:|---:|---:|---:|")
  for (const [index, name] of Object.keys(cases).entries()) {
    const ratio = (of(index, 'ms') / of(0, 'ms')).toFixed(3)
    console.log(
      `| ${name} | ${whole(of(index, 'ms'))} | ${ratio} | ${whole(of(index, 'cpuMs'))} | ${whole(of(index, 'megabytes'))} |`,
    )
  }
}

mkdirSync(HOME, { recursive: true })
const rounds = Number(values.rounds)
compare('20 MB', corpus(20), rounds)
compare('1 GB', corpus(1000), rounds)
if (values.large) {
  compare('10 GB', corpus(10_000), Math.min(rounds, 3))
  rmSync(corpus(10_000), { recursive: true })
}
