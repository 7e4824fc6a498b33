// What the mod adds to a one-shot run, to each request and to each chunk, and the bytes that it sends.
import { scoped } from '../harness/scoped.ts'
import { interleaved, median, peer, printTable, timed } from './peers.ts'

const NAMES = ['no mod', 'empty mod', 'pass-through mod', 'built-in exporter', 'turnmeter']
const ONE_SHOTS = 41
const SESSIONS = 5
const REQUESTS = 300
const CHUNKS = 5000
const usage = { input: 9, output: 200, read: 50_000, write: 800 }
const only = process.argv[2]

await scoped(async (t) => {
  const peers = await Promise.all(NAMES.map((name) => peer(t, name, { script: () => ({ usage }) })))
  const columns = []
  const addColumn = (title, values, digits) => {
    columns.push([title, ...values.map((value) => value.toFixed(digits))])
    return values
  }
  const bytesDuring = async (work) => {
    for (const { collector } of peers) collector.bytes = 0
    const results = await work()
    return [results.map(median), peers.map(({ collector }, index) => collector.bytes / results[index].length)]
  }

  if (only !== 'session') {
    await interleaved(peers, 2, ({ dev }) => dev.ask('warm up'))
    const [times, bytes] = await bytesDuring(() =>
      interleaved(peers, ONE_SHOTS, ({ dev }) => timed(() => dev.ask('go'))),
    )
    addColumn('One-shot, ms', times, 0)
    addColumn(
      'Against an empty mod',
      times.map((ms) => ms / times[1]),
      2,
    )
    addColumn('One-shot, bytes', bytes, 0)
  }

  if (only !== 'one-shot') {
    const session = async ({ dev }) => {
      const conversation = dev.converse()
      await conversation.say('warm up')
      const ms = await timed(async () => {
        for (let count = 0; count < REQUESTS; count++) await conversation.say('go')
      })
      await conversation.end()
      dev.api.requests.length = dev.api.billed.length = 0
      return ms / REQUESTS
    }
    const [times, bytes] = await bytesDuring(() => interleaved(peers, SESSIONS, session))
    addColumn('Request, ms', times, 2)
    addColumn(`${REQUESTS} requests, bytes`, bytes, 0)

    const streaming = async ({ dev }) => {
      dev.api.script = ({ prompt }) => ({ usage, text: 'word '.repeat(CHUNKS), chunks: prompt === 'many' ? CHUNKS : 1 })
      const conversation = dev.converse()
      await conversation.say('many')
      const ms = (await timed(() => conversation.say('many'))) - (await timed(() => conversation.say('one')))
      await conversation.end()
      return (1000 * ms) / CHUNKS
    }
    addColumn('Chunk, µs', (await interleaved(peers, SESSIONS, streaming)).map(median), 0)
  }
  printTable(['', ...NAMES].map((name, row) => [name, ...columns.map((column) => column[row])]))
})
