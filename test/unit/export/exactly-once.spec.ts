import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { createWorld, YEAR_OLD } from '../../harness/world.ts'

/** Sessions 0 to 2 share a machine. The others each run in a container made from its disk. */
const SLOTS = 5
const SHARING = 3
/** A record is promised to the disk after this long. */
const DURABLE_MS = 2000

const ANSWERS = [
  ...[200, 200, 200, 400, 401, 429, 500, 503, 'refuse', 'hang', 'lose reply'],
  { status: 200, text: 'Please sign in' },
  { status: 200, text: '', isTaken: true },
  { status: 502, headers: YEAR_OLD },
  (_, isGzip) => (isGzip ? 400 : 200),
  (text) => (text.length > 50 ? 400 : 200),
]

const slot = fc.nat(SLOTS - 1)
const move = fc.oneof(
  { weight: 6, arbitrary: fc.record({ record: slot }) },
  { weight: 5, arbitrary: fc.record({ wait: fc.constantFrom(1, 4, 9, 150, 395, 410, 420, 1000, 2500, 70_000) }) },
  { weight: 2, arbitrary: fc.record({ crash: slot }) },
  { weight: 2, arbitrary: fc.record({ reload: slot, lingers: fc.boolean() }) },
  { weight: 1, arbitrary: fc.record({ exit: slot }) },
  {
    weight: 3,
    arbitrary: fc.record({ collector: fc.constantFrom(...ANSWERS) }),
  },
)

test('through any order of records, crashes, reloads, clones and failures, a record arrives once, or was too new to survive a crash', async () => {
  const property = fc.asyncProperty(fc.array(move, { minLength: 10, maxLength: 45, size: 'max' }), async (moves) => {
    const world = createWorld()
    const running = []
    // Each record is a bit of its own in one shared series, so the total says which ones arrived.
    const records = []
    const disks = []
    const start = async (index, kept) => {
      disks[index] ??= index < SHARING ? world.disk : structuredClone(world.disk)
      const machine = { name: index < SHARING ? 'laptop' : `laptop /layer/${index}`, bootId: '1' }
      running[index] = world.start({ kept, machine, disk: disks[index] })
      await world.time(running[index].exporter)
      return running[index]
    }
    const stop = (index) => {
      const process = running[index]
      if (process) process.isAlive = false
      running[index] = undefined
      return process
    }

    for (const { record, wait, crash, reload, lingers, exit, collector } of moves) {
      if (record !== undefined) {
        await (running[record] ?? (await start(record))).record(2 ** records.length)
        records.push({ slot: record, at: world.now, isOwed: true })
      }
      if (wait) await world.pass(wait)
      if (collector) world.collector = collector
      if (running[reload]) {
        // The old copy is unloaded at once, or goes on until its last hook returns.
        const old = lingers ? Object.assign(running[reload], { isReplaced: true }) : stop(reload)
        await start(reload, old.kept)
        if (lingers) await world.pass(450)
        old.isAlive = false
        // The promise starts over with the new copy.
        for (const made of records) if (made.slot === reload && world.now - made.at < DURABLE_MS) made.at = world.now
      }
      if (running[exit]) {
        await world.time((await running[exit].exporter).exit.finish(1250))
        stop(exit)
        for (const made of records) if (made.slot === exit) made.slot = undefined
      }
      if (stop(crash)) {
        for (const made of records) if (made.slot === crash && world.now - made.at < DURABLE_MS) made.isOwed = false
      }
    }

    world.collector = 200
    await world.pass(80_000)
    for (let index = SHARING - 1; index < SLOTS; index++) await start(index)
    await world.pass(5000)
    const total = BigInt(world.store.total('input'))
    const arrived = records.map((_, index) => ((total >> BigInt(index)) & 1n) === 1n)
    assert.equal(total >> BigInt(records.length), 0n)
    assert.equal(arrived.filter(Boolean).length, world.store.total('output'), 'none was counted twice')
    assert.deepEqual(
      records.filter(({ isOwed }, index) => isOwed && !arrived[index]),
      [],
    )
    assert.deepEqual([disks.flatMap((disk) => world.spooled(disk)), world.faults], [[], []])
  })
  await fc.assert(property, { seed: 20270102, numRuns: Number(process.env.RUNS ?? 120), endOnFailure: true })
})
