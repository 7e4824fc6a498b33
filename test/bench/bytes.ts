// The bytes that a session of 500 requests sends. They depend on its pace, so several run at once, for 34 minutes.
import { setTimeout as sleep } from 'node:timers/promises'
import { whole } from '../../src/core/format/numbers.ts'
import { scoped } from '../harness/scoped.ts'
import { seeded } from '../harness/workload.ts'
import { peer, printTable } from './peers.ts'

const NAMES = ['built-in exporter', 'release 0.1.0', 'turnmeter']
const SECONDS_APART = [0.2, 1, 4]
const REQUESTS = 500

/** Counts differ from one request to the next, as they do in real work. Equal ones would pack too well. */
function growingContext() {
  const random = seeded(1)
  let read = 20_000
  return () => {
    const usage = { input: 9, output: Math.ceil(random() * 800), read, write: Math.ceil(random() * 500) }
    read += usage.write
    return { usage }
  }
}

const bytesOf = (name, seconds) =>
  scoped(async (t) => {
    const { dev, collector } = await peer(t, name, { script: growingContext() })
    // In a new home folder, each batch is posted at once.
    await dev.ask('warm up')
    collector.takeBytes()
    const session = dev.converse()
    const start = performance.now()
    for (let made = 1; made <= REQUESTS; made++) {
      await session.say('go')
      dev.api.requests.length = dev.api.billed.length = 0
      await sleep(Math.max(0, start + made * seconds * 1000 - performance.now()))
    }
    await session.end()
    return collector.takeBytes()
  })

const rows = await Promise.all(
  SECONDS_APART.map(async (seconds) => {
    const bytes = await Promise.all(NAMES.map((name) => bytesOf(name, seconds)))
    return [`${seconds} s`, ...bytes.map(whole), (bytes.at(-1) / bytes[0]).toFixed(2)]
  }),
)
printTable([['A request every', ...NAMES, 'Against built-in'], ...rows])
