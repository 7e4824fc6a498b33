import assert from 'node:assert/strict'
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { ATTRIBUTES, RESOURCE_ATTRIBUTES } from '../../../src/core/catalogue.ts'
import { DAY_MS, MINUTE_MS } from '../../../src/core/time.ts'
import { checkSettings } from '../../../src/stack/cli/settings.ts'
import { pointsIn, pointsOf, requestOf, sampleOf } from '../../../src/stack/forwarder/otlp.ts'
import { openShelves } from '../../../src/stack/forwarder/shelves.ts'
import { sharedLabels } from '../../../src/stack/forwarder/team-only/labels.ts'
import { Pool } from '../../../src/stack/forwarder/team-only/pool.ts'
import { scratchFolder } from '../../harness/claude.ts'
import { DEPLOY } from '../../harness/compose.ts'

const NOON = Math.floor(Date.now() / DAY_MS) * DAY_MS - DAY_MS / 2

const overTheWire = (points) => pointsIn(requestOf(points))

const cost = (user, time, dollars) =>
  overTheWire(
    pointsOf([
      {
        resource: { user, 'service.instance.id': user, team: 'web' },
        metric: { name: 'turnmeter.cost', kind: 'sum' },
        ...{ labels: { model: 'm' }, time, amounts: [dollars] },
      },
    ]),
  )

/** A pool before a store that keeps one value for each series and time. `onWrite` runs after each write to it. */
function rig(folder) {
  const stored = new Map()
  const self = { log: [], onWrite: () => {}, samples: () => [...stored.values()] }
  const forwarder = {
    checkRoom: () => {},
    async accept(points) {
      for (const sample of overTheWire(points).map(sampleOf)) {
        const key = JSON.stringify({ ...sample, amounts: undefined })
        assert.deepEqual(stored.get(key) ?? sample, sample, 'two values met in one series and millisecond')
        stored.set(key, sample)
      }
      self.onWrite()
    },
  }
  const ports = { forwarder, shelves: openShelves(folder), log: (line) => self.log.push(line) }
  self.open = (isOn = true) => Pool.open(folder, { isOn, repositories: [], periodMs: MINUTE_MS }, ports)
  return self
}

function byMinute(pairs) {
  const sums = {}
  for (const [time, dollars] of pairs) {
    const minute = Math.floor(time / MINUTE_MS)
    sums[minute] = (sums[minute] ?? 0) + dollars
  }
  return sums
}

test('any batches, however late, resent in any groups around any kills, are counted once in their minute', async (t) => {
  const batch = fc.tuple(
    fc.constantFrom('a', 'b', 'c'),
    fc.constantFrom(0, 1, 999, MINUTE_MS, 21 * DAY_MS, 400 * DAY_MS),
    fc.integer({ min: 1, max: 1e6 }),
  )
  const batches = fc.uniqueArray(batch, { minLength: 1, selector: ([user, ago]) => user + ago })
  const ending = fc.constantFrom('waits', 'releases', 'killed at the write', 'killed before tidying', 'restarts')
  const steps = fc.array(fc.tuple(fc.array(fc.nat(), { maxLength: 5 }), ending), { maxLength: 6 })
  const property = fc.asyncProperty(batches, steps, async (all, plan) => {
    const [folder, saved] = [scratchFolder(t), scratchFolder(t)]
    const store = rig(folder)
    let [pool, now] = [await store.open(), NOON]
    const post = (some) =>
      pool.accept(
        some.flatMap(([user, ago, dollars]) => cost(user, NOON - ago, dollars)),
        now,
      )
    for (const [picks, how] of plan) {
      await post(picks.map((pick) => all[pick % all.length]))
      if (how === 'waits') continue
      now += 2 * MINUTE_MS
      let hasWritten = false
      store.onWrite = () => {
        cpSync(folder, saved, { recursive: true })
        hasWritten = true
      }
      if (how !== 'restarts') await pool.release(now)
      if (how.startsWith('killed') && hasWritten) {
        // The disk as it was at the write; for a later kill, with the marks that were added after it.
        if (how === 'killed at the write') rmSync(folder, { recursive: true })
        cpSync(saved, folder, { recursive: true, force: false })
      }
      rmSync(saved, { recursive: true, force: true })
      if (how !== 'releases') pool = await store.open()
    }
    store.onWrite = () => {}
    await post(all)
    await pool.release(now + 2 * MINUTE_MS)
    assert.deepEqual(
      byMinute(store.samples().map(({ time, amounts }) => [time, amounts[0]])),
      byMinute(all.map(([, ago, dollars]) => [NOON - ago, dollars])),
    )
  })
  await fc.assert(property, { seed: 16, numRuns: 40 })
})

test('posts of one minute leave as one sum, and only once that minute is over', async (t) => {
  const store = rig(scratchFolder(t))
  const pool = await store.open()
  await pool.accept(cost('a', NOON + 1000, 1), NOON + 1500)
  await pool.release(NOON + 59_000)
  await pool.accept(cost('b', NOON + 59_500, 2), NOON + 61_000)
  await pool.release(NOON + 65_000)
  assert.deepEqual(store.samples(), [])
  await pool.release(NOON + 70_000)
  assert.deepEqual(
    store.samples().map(({ resource, amounts }) => [resource, amounts]),
    [[{ 'service.name': 'turnmeter', team: 'web' }, [3]]],
  )
})

test('once the mode is off, a post is refused until the last sums are out, and is then not stored by name', async (t) => {
  const store = rig(scratchFolder(t))
  await (await store.open()).accept(cost('a', NOON, 1), NOON)
  const pool = await store.open(false)
  await assert.rejects(pool.accept(cost('a', NOON, 1), NOON), /not yet queued/)
  await pool.release(NOON)
  await pool.accept([...cost('a', NOON, 1), ...cost('a', NOON + 1, 2)], NOON)
  assert.deepEqual(
    store.samples().map(({ resource, amounts }) => [resource.user, ...amounts]),
    [
      [undefined, 1],
      ['a', 2],
    ],
  )
})

test('a damaged file is given up with a word, and holds up no other', async (t) => {
  const folder = scratchFolder(t)
  const store = rig(folder)
  const pool = await store.open()
  writeFileSync(join(folder, 'team-only-v1/waiting/1-damaged.json'), '[{"ma')
  await pool.accept(cost('a', NOON, 1), NOON)
  await pool.release(NOON + 2 * MINUTE_MS)
  assert.deepEqual([store.samples().length, store.log], [1, ['Gave up 1-damaged.json, which cannot be read.']])
  assert.deepEqual(readdirSync(join(folder, 'team-only-v1/waiting')), [])
})

test('of the catalogue, exactly these labels are left out', () => {
  const names = Object.keys({ ...ATTRIBUTES, ...RESOURCE_ATTRIBUTES })
  const kept = sharedLabels(Object.fromEntries(names.map((name) => [name, 'text'])), [])
  assert.deepEqual(names.filter((name) => !(name in kept)).sort(), [
    'agent.id',
    'claude_code.version',
    'repository',
    'service.instance.id',
    'service.name',
    'service.version',
    'session.id',
    'user',
    'window',
    'workflow',
  ])
})

test('the mode is refused for a store whose durations it could not add up', () => {
  const settings = { TEAM_ONLY: 'true', STORE: 'otlp', STORE_URL: 'https://store.example.com' }
  assert.throws(() => checkSettings(settings, DEPLOY, '.env'), /Use STORE=gauges/)
})
