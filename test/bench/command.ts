// The command beside the native binaries of ccusage and tokscale, in interleaved rounds. Needs GNU time, and npm to
// fetch those two. --from FOLDER measures on copies of the real transcripts in it, in place of generated ones.
// --large adds 10 GB, which is deleted afterwards.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { loadavg } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { ROOT } from '../../scripts/paths.ts'
import { whole } from '../../src/core/format/numbers.ts'
import { COMMAND, commandAt, commandEnv } from '../harness/command.ts'
import { writeCopies } from '../harness/copies.ts'
import { writeCorpus } from '../harness/corpus.ts'
import { filesIn, remove } from '../harness/history.ts'
import { conversation, jsonl } from '../harness/transcript.ts'
import { median, printTable } from './peers.ts'

const PEERS = {
  ccusage: ['@ccusage/ccusage-linux-x64', '20.0.24'],
  tokscale: ['@tokscale/cli-linux-x64-gnu', '4.17.0'],
}
const FOLDER = join(ROOT, '.cache/command-bench')
const options = { rounds: { type: 'string', default: '7' }, large: { type: 'boolean' }, from: { type: 'string' } }
const { values } = parseArgs({ options, strict: false })

function binaryOf(peer) {
  const [name, version] = PEERS[peer]
  const binary = join(FOLDER, 'node_modules', name, 'bin', peer)
  const install = ['install', '--prefix', FOLDER, '--no-package-lock', '--ignore-scripts', `${name}@${version}`]
  if (!existsSync(binary)) execFileSync('npm', install, { stdio: ['ignore', 'ignore', 'inherit'] })
  chmodSync(binary, 0o755)
  return binary
}

const write = (config, megabytes, seed) =>
  values.from ? writeCopies(config, megabytes * 1e6, values.from) : writeCorpus(config, megabytes * 1e6, seed)

/** A home folder with that much in its transcripts. */
function homeWith(megabytes) {
  const home = join(FOLDER, `${values.from ? 'real' : 'generated'}-${megabytes}mb`)
  if (!existsSync(join(home, 'complete'))) {
    remove(home)
    write(join(home, '.claude'), megabytes)
    writeFileSync(join(home, 'complete'), '')
  }
  return home
}

const mainFilesIn = (config) =>
  filesIn(join(config, 'projects')).filter((path) => path.endsWith('.jsonl') && !basename(path).startsWith('agent-'))

/** One session of about 200 MB, made of many, beside the transcript at `neighbour`. */
function writeLongSession(neighbour) {
  const [parts, { session }] = [join(FOLDER, 'parts'), conversation()]
  const path = join(dirname(neighbour), `${session}.jsonl`)
  write(parts, values.from ? 200 : 240, 2)
  for (const part of mainFilesIn(parts)) {
    appendFileSync(
      path,
      readFileSync(part, 'latin1').replace(/"sessionId":"[^"]+"/g, `"sessionId":"${session}"`),
      'latin1',
    )
  }
  remove(parts)
  return path
}

function measure(home, argv) {
  // Without this, tokscale fetches prices.
  const env = commandEnv(home, { TOKSCALE_PRICING_CACHE_ONLY: '1' })
  const start = performance.now()
  const run = spawnSync('/usr/bin/time', ['-f', '%U %S %M', ...argv], {
    env,
    cwd: home,
    encoding: 'utf8',
    maxBuffer: 1e9,
  })
  const ms = performance.now() - start
  assert.equal(run.status, 0, run.stderr ?? run.error)
  const [user, system, kilobytes] = run.stderr.trim().split('\n').at(-1).split(' ').map(Number)
  return { ms, cpuMs: (user + system) * 1000, megabytes: kilobytes / 1024, stdout: run.stdout }
}

function printRounds(cases, rounds) {
  const runs = Object.keys(cases).map(() => [])
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of Object.values(cases).entries()) runs[index].push(run())
  }
  const figures = (index) =>
    ['ms', 'cpuMs', 'megabytes'].map((figure) => whole(median(runs[index].map((run) => run[figure]))))
  printTable([
    ['Run', 'Wall ms', 'Processor ms', 'Peak MiB'],
    ...Object.keys(cases).map((name, index) => [name, ...figures(index)]),
  ])
}

function compare(megabytes, rounds) {
  const home = homeWith(megabytes)
  const { config, cache, history } = commandAt(home)
  const turnmeter = (...args) => measure(home, [process.execPath, COMMAND, ...args])
  const ccusage = (...args) => measure(home, [binaryOf('ccusage'), 'daily', '--offline', ...args])
  const tokscale = () => measure(home, [binaryOf('tokscale'), '--light', '--no-spinner', '--client', 'claude'])
  const first = (...args) => remove(cache, history) && turnmeter(...args)
  const files = mainFilesIn(config).map((path) => ({ path, size: statSync(path).size }))
  const typical = files.toSorted((a, b) => Math.abs(a.size - 1.5e6) - Math.abs(b.size - 1.5e6))[0]
  const growing = (path, run) => () => {
    const talk = conversation({ at: Date.now() - 2000, session: basename(path, '.jsonl') })
    appendFileSync(path, jsonl([talk.reply({ output: 1 })]))
    return run()
  }
  const repeat = (...args) => growing(typical.path, () => turnmeter(...args))

  // Both must give the same answer. This also puts the files in the page cache, and fills tokscale's own.
  const { tokens, requests, unexplained } = JSON.parse(first('--json').stdout).totals
  const theirs = JSON.parse(ccusage('--json').stdout).totals
  for (const [name, count] of Object.entries(tokens))
    assert.equal(count - unexplained.tokens[name], theirs[`${name}Tokens`], name)
  tokscale()
  const bytes = (folder) => filesIn(folder).reduce((sum, path) => sum + statSync(path).size, 0)
  console.log(
    `\n${whole(megabytes)} MB: ${whole(filesIn(config).length)} files, ${whole(requests)} requests. Medians of ${rounds} rounds.`,
  )
  console.log(
    `For each request, the history has ${whole(bytes(history) / requests)} bytes, and the index ${whole(bytes(cache) / requests)}.\n`,
  )

  let long
  try {
    printRounds(
      {
        ccusage,
        'First `report`': () => first('report'),
        'tokscale, repeat': growing(typical.path, tokscale),
        'Repeat `report`': repeat('report'),
        'Repeat `today --short`': repeat('today', '--short'),
        'Repeat `rebuilds`': repeat('rebuilds'),
        'Repeat `session`': repeat('session'),
        'Repeat `--html`': repeat('--html', 'page.html'),
      },
      rounds,
    )
    long = writeLongSession(typical.path)
    turnmeter()
    const name = `\`today --short\`, a file of ${whole(statSync(long).size / 1e6)} MB growing`
    printRounds({ [name]: growing(long, () => turnmeter('today', '--short')) }, rounds)
  } finally {
    truncateSync(typical.path, typical.size)
    if (long) remove(long)
  }
  console.log(`Load average at the end: ${loadavg()[0].toFixed(1)}.`)
}

mkdirSync(FOLDER, { recursive: true })
const rounds = Number(values.rounds)
compare(20, rounds)
compare(1000, rounds)
if (values.large) {
  compare(10_000, Math.min(rounds, 5))
  remove(homeWith(10_000))
}
