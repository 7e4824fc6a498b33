// The command beside the native binaries of ccusage and tokscale, in interleaved rounds. Needs GNU time, and npm to
// fetch those two. --from FOLDER measures on copies of the real transcripts in it, in place of generated ones.
// --large adds 10 GB, which is deleted afterwards. There the command has a heap of 1 GiB.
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
import { settingsFor } from '../harness/backfill.ts'
import { writeFiles } from '../harness/claude.ts'
import { COMMAND, commandAt, commandEnv } from '../harness/command.ts'
import { writeCopies } from '../harness/copies.ts'
import { writeCorpus } from '../harness/corpus.ts'
import { filesIn, remove } from '../harness/history.ts'
import { conversation, jsonl } from '../harness/transcript.ts'
import { GNU_TIME, usageIn } from './gnu-time.ts'
import { median, printTable } from './peers.ts'

const PEERS = {
  ccusage: ['@ccusage/ccusage-linux-x64', '20.0.24'],
  tokscale: ['@tokscale/cli-linux-x64-gnu', '4.17.0'],
}
const LARGE = { megabytes: 10_000, heap: '--max-old-space-size=1024' }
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

const homeOf = (megabytes) => join(FOLDER, `${values.from ? 'real' : 'generated'}-${megabytes}mb`)

/** A home folder with that much in its transcripts. */
function homeWith(megabytes) {
  const home = homeOf(megabytes)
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
  const run = spawnSync(GNU_TIME[0], [...GNU_TIME.slice(1), ...argv], {
    env,
    cwd: home,
    encoding: 'utf8',
    maxBuffer: 1e9,
  })
  const ms = performance.now() - start
  const { cpuSeconds, megabytes } = usageIn(run.stderr)
  const failure = run.status === 0 ? undefined : failureIn(run.stderr)
  return { ms, cpuMs: cpuSeconds * 1000, megabytes, stdout: run.stdout, failure }
}

function failureIn(stderr) {
  const refusal = /^turnmeter: (.*)/m.exec(stderr)?.[1]
  return refusal ? `refused: ${refusal}` : `crashed: ${/FATAL ERROR: (.*)/.exec(stderr)?.[1] ?? stderr.split('\n')[0]}`
}

function jsonOf({ failure, stdout }) {
  assert.equal(failure, undefined)
  return JSON.parse(stdout)
}

/** By each case's name, its medians and its first failure. */
function inRounds(cases, rounds) {
  const runs = Object.entries(cases).map(([name, run]) => ({ name, run, all: [] }))
  for (let round = 0; round < rounds; round++) for (const { run, all } of runs) all.push(run())
  return Object.fromEntries(
    runs.map(({ name, all }) => {
      const [ms, cpuMs, megabytes] = ['ms', 'cpuMs', 'megabytes'].map((key) => median(all.map((run) => run[key])))
      return [name, { rounds, ms, cpuMs, megabytes, failure: all.find(({ failure }) => failure)?.failure }]
    }),
  )
}

function printResults(results) {
  const rows = Object.entries(results).map(([name, { rounds, ms, cpuMs, megabytes, failure }]) => {
    return [failure ? `${name}, ${failure}` : name, ...[rounds, ms, cpuMs, megabytes].map(whole)]
  })
  printTable([['Run', 'Rounds', 'Wall ms', 'Processor ms', 'Peak MiB'], ...rows])
  for (const [own, peer] of [
    ['First `report`', 'ccusage'],
    ['Repeat `report`', 'tokscale, repeat'],
  ]) {
    const times = (key) => (results[own][key] / results[peer][key]).toFixed(2)
    console.log(
      `${own} against ${peer}: ${times('ms')} in wall time, ${times('cpuMs')} in processor time, ${times('megabytes')} in memory.`,
    )
  }
  if (Object.values(results).some(({ failure }) => failure)) process.exitCode = 1
}

/** `rounds` has how often to run what is `first`, a `repeat`, and `slow`. */
function compare(megabytes, rounds, nodeOptions = []) {
  const home = homeWith(megabytes)
  const { config, cache, history } = commandAt(home)
  // A dry run of backfill needs a destination, and never calls it.
  writeFiles(config, settingsFor({ url: 'http://127.0.0.1:4318' }))
  const turnmeter = (...args) => measure(home, [process.execPath, ...nodeOptions, COMMAND, ...args])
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
  const { tokens, requests, unexplained } = jsonOf(first('--json')).totals
  const theirs = jsonOf(ccusage('--json')).totals
  for (const [name, count] of Object.entries(tokens))
    assert.equal(count - unexplained.tokens[name], theirs[`${name}Tokens`], name)
  tokscale()
  const bytes = (folder) => filesIn(folder).reduce((sum, path) => sum + statSync(path).size, 0)
  console.log(
    `\n${whole(megabytes)} MB: ${whole(filesIn(join(config, 'projects')).length)} files, ${whole(requests)} requests. Each figure is a median.`,
  )
  console.log(
    `For each request, the history has ${whole(bytes(history) / requests)} bytes, and the index ${whole(bytes(cache) / requests)}.\n`,
  )

  let long
  try {
    const firsts = { ccusage, 'First `report`': () => first('report') }
    const repeats = {
      'tokscale, repeat': growing(typical.path, tokscale),
      'Repeat `report`': repeat('report'),
      'Repeat `today --short`': repeat('today', '--short'),
      'Repeat `rebuilds`': repeat('rebuilds'),
      'Repeat `session`': repeat('session'),
      'Repeat `--html`': repeat('--html', 'page.html'),
      'Repeat `limits`': repeat('limits'),
    }
    const slow = {
      '`limits 90d`': repeat('limits', '90d'),
      '`advise`': repeat('advise'),
      '`backfill --dry-run`': repeat('backfill', '--dry-run'),
    }
    const results = {
      ...inRounds(firsts, rounds.first),
      ...inRounds(repeats, rounds.repeat),
      ...inRounds(slow, rounds.slow),
    }
    long = writeLongSession(typical.path)
    turnmeter()
    const name = `\`today --short\`, a file of ${whole(statSync(long).size / 1e6)} MB growing`
    printResults({
      ...results,
      ...inRounds({ [name]: growing(long, () => turnmeter('today', '--short')) }, rounds.repeat),
    })
  } finally {
    truncateSync(typical.path, typical.size)
    if (long) remove(long)
  }
  console.log(`Load average at the end: ${loadavg()[0].toFixed(1)}.`)
}

mkdirSync(FOLDER, { recursive: true })
const rounds = Number(values.rounds)
const few = Math.min(rounds, 3)
compare(20, { first: rounds, repeat: rounds, slow: rounds })
compare(1000, { first: rounds, repeat: rounds, slow: few })
if (values.large) {
  try {
    compare(LARGE.megabytes, { first: 1, repeat: few, slow: 1 }, [LARGE.heap])
  } finally {
    remove(homeOf(LARGE.megabytes))
  }
}
