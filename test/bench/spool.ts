// How long a session takes to deliver a backlog, up to 14 days at 5,000 requests a day, and what that does to its turns.
import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { HOUR_MS } from '../../src/core/time.ts'
import { spooled } from '../harness/exporting.ts'
import { scoped } from '../harness/scoped.ts'
import { median, peer, printTable, timed } from './peers.ts'

const SPACING_MS = 17_000
const usage = { input: 9, output: 200, read: 50_000, write: 800 }
const rows = [
  ['Batches', 'MB on disk', 'Delivered in, s', 'MB sent', 'Median turn meanwhile, ms', 'Offline one-shot, ms'],
]

for (const batches of [100, 5000, 70_000]) {
  await scoped(async (t) => {
    const { dev, collector } = await peer(t, 'turnmeter', { script: () => ({ usage }) })
    collector.mode = 'down'
    await dev.ask('go')
    // Copies of a real batch, each at a time of its own.
    const [sample] = spooled(dev)
    const json = readFileSync(sample, 'utf8')
    const stamp = Number(/(\d+)-\w+\.json$/.exec(sample)[1])
    const folder = dirname(dirname(sample))
    for (let index = batches - 1; index > 0; index--) {
      const time = stamp - index * SPACING_MS
      const path = join(folder, String(Math.floor(time / HOUR_MS)), `${time}-copy.json`)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, json.replaceAll(`"${stamp}`, `"${time}`).replaceAll(`"${stamp - 1000}`, `"${time - 1000}`))
    }
    rmSync(join(folder, 'health.json'))
    const offline = await timed(() => dev.ask('go'))

    collector.mode = 'up'
    const session = dev.converse()
    const turns = []
    const ms = await timed(async () => {
      while (readdirSync(dirname(sample)).some((name) => sample.endsWith(name))) {
        turns.push(await timed(() => session.say('go')))
        await sleep(250)
      }
    })
    await session.end()
    assert.equal(collector.tokens(), (batches + 1 + turns.length) * Object.values(usage).reduce((a, b) => a + b))
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1)
    const turn = median(turns.slice(turns.length > 1 ? 1 : 0))
    rows.push([
      batches,
      megabytes(batches * json.length),
      (ms / 1000).toFixed(1),
      megabytes(collector.takeBytes()),
      turn.toFixed(0),
      offline.toFixed(0),
    ])
  })
}
printTable(rows)
