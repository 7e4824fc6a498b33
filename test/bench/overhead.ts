// What the mod adds to a one-shot run, to each request and to each chunk, and the bytes that a one-shot sends.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { writeFiles } from '../harness/claude.ts'
import { scoped } from '../harness/scoped.ts'
import { interleaved, median, peer, printTable, timed } from './peers.ts'

const NAMES = [
  'no mod',
  'pass-through mod',
  'mod with only the hooks',
  'built-in exporter',
  'release 0.1.0',
  'turnmeter',
]
const BASE = NAMES.indexOf('pass-through mod')
const ONE_SHOTS = 41
const REQUESTS = 500
const CHUNKS = 2000
const CALLS = 9
const usage = { input: 9, output: 200, read: 50_000, write: 800 }

await scoped(async (t) => {
  const peers = await Promise.all(NAMES.map((name) => peer(t, name, { script: () => ({ usage }) })))
  const columns = []
  const addColumn = (title, values, digits = 0) =>
    columns.push([title, ...values.map((value) => value.toFixed(digits))])
  const takeBytes = (runs) => peers.map(({ collector }) => collector.takeBytes() / runs)
  /** Each round is compared with the pass-through mod's own, so that a session's growth and the machine's mood cancel out. */
  const overBase = (results) => results.map((own) => median(own.map((ms, round) => ms - results[BASE][round])))

  await interleaved(peers, 2, ({ dev }) => dev.ask('warm up'))
  takeBytes(1)
  const oneShots = (await interleaved(peers, ONE_SHOTS, ({ dev }) => timed(() => dev.ask('go')))).map(median)
  addColumn('One-shot, ms', oneShots)
  addColumn(
    'Against pass-through',
    oneShots.map((ms) => ms / oneShots[BASE]),
    2,
  )
  addColumn('One-shot, bytes', takeBytes(ONE_SHOTS))

  const say = async ({ dev, session }, prompt) => {
    const ms = await timed(() => session.say(prompt))
    dev.api.requests.length = dev.api.billed.length = 0
    // What one does after its answer must not be put down to the next.
    await sleep(10)
    return ms
  }
  const inSessions = async (rounds, measure) => {
    for (const one of peers) one.session = one.dev.converse()
    await interleaved(peers, 1, (one) => say(one, 'warm up'))
    const results = await interleaved(peers, rounds, measure)
    await Promise.all(peers.map(({ session }) => session.end()))
    return results
  }
  addColumn('Added to a request, ms', overBase(await inSessions(REQUESTS, (one) => say(one, 'go'))), 1)

  for (const { dev } of peers) {
    const read = { name: 'Read', input: { file_path: join(writeFiles(dev.work, { 'a.txt': 'text' }), 'a.txt') } }
    dev.api.script = ({ step }) => ({ usage, tools: step < CALLS ? [read] : undefined })
  }
  const perCall = async (one) => (await say(one, 'go')) / (CALLS + 1)
  addColumn('With a tool call, ms', overBase(await inSessions(41, perCall)), 1)

  for (const { dev } of peers) {
    dev.api.script = ({ prompt }) => ({ usage, text: 'word '.repeat(CHUNKS), chunks: prompt === 'many' ? CHUNKS : 1 })
  }
  const perChunk = async (one) => (1000 * ((await say(one, 'many')) - (await say(one, 'one')))) / CHUNKS
  addColumn('Added to a chunk, µs', overBase(await inSessions(11, perChunk)))
  printTable(['', ...NAMES].map((name, row) => [name, ...columns.map((column) => column[row])]))
})
