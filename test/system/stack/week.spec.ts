// The shipped rules over a simulated organization that replays real sessions, with their own gaps and rebuilds.

import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { EVERYTHING } from '../../../src/cli/history/filter.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../src/core/time.ts'
import { sender } from '../../harness/batches.ts'
import { scratchFolder } from '../../harness/claude.ts'
import { historyIn } from '../../harness/history.ts'
import { FOR_HISTORY_IN_ANY_ORDER, remoteWrite, toSeries } from '../../harness/remote-write.ts'
import { startStack } from '../../harness/stack.ts'
import { groupBy, requestPoints, seeded } from '../../harness/workload.ts'
import { replayRules } from './rule-replay.ts'
import { RUNAWAYS } from './runaways.ts'

const TRANSCRIPTS = join(ROOT, '../shared/transcripts')
const TEAM_SIZES = [90, 60, 45, 30, 25, 20, 12, 8, 6, 4]
const TEAMS = TEAM_SIZES.flatMap((size) => Array(size).fill(`team-of-${size}`))

// A week of history, the ordinary week, and a Monday on which things break.
const FIRST_MONDAY = Date.UTC(2026, 10, 2)
const [WEEK, BAD_DAY] = [7, 14].map((days) => FIRST_MONDAY + days * DAY_MS)
const BREAKS_AT = BAD_DAY + 13 * HOUR_MS

const book = new PriceBook()

/** Each session, cut where its person went home, as requests with `at` from zero. */
async function realSittings(t) {
  const requests = []
  const history = await historyIn(TRANSCRIPTS, scratchFolder(t))
  history.eachPriced(EVERYTHING, (request) => request.outcome && requests.push(request))
  const sittings = []
  for (const session of groupBy(requests, ({ loop }) => loop.session).values()) {
    session.sort((a, b) => a.at - b.at)
    for (const [index, request] of session.entries()) {
      if (index === 0 || request.at - session[index - 1].at > 4 * HOUR_MS) sittings.push([])
      sittings.at(-1).push(request)
    }
  }
  return sittings.map((sitting) => sitting.map((request) => ({ ...request, at: request.at - sitting[0].at })))
}

function rebuilt(request, cause) {
  const { cacheRead, cacheCreation } = request.tokens
  const tokens = { ...request.tokens, cacheRead: 0, cacheCreation: cacheRead + cacheCreation }
  return cacheRead > 0 ? { ...request, tokens, rebuild: { tokens: cacheRead, cause } } : request
}

function pointsOf(request) {
  const { cacheCreation1h: _, ...tokens } = request.tokens
  const rebuild = request.rebuild && { ...request.rebuild, cost: book.rebuildCost(request, request.rebuild.tokens) }
  return requestPoints({ tokens, cost: book.cost(request), rebuild }, { model: request.model })
}

/** An ordinary release comes out each Wednesday, and people take it over two days. */
const versionOf = (person, day) => `2.1.${358 + Math.floor((day + 4 + (person % 2)) / 7)}`

function personDay(sittings, person, day) {
  const random = seeded(person * 100 + day)
  const isWeekend = day % 7 >= 5
  if (random() > (isWeekend ? 0.04 : 0.9)) return []
  const start = FIRST_MONDAY + day * DAY_MS + (7 + random() * 4) * HOUR_MS
  const end = start + (isWeekend ? 3 : 8) * HOUR_MS
  const usual = sender({
    user: `dev-${person}@example.com`,
    team: TEAMS[person],
    'claude_code.version': versionOf(person, day),
  })
  const badRelease = { ...usual, 'claude_code.version': '2.1.400' }
  const batches = []
  let second = Math.floor(start / 1000)
  while (second * 1000 < end) {
    const began = second
    for (let request of random.pick(sittings)) {
      second = Math.max(second + 1, began + Math.floor(request.at / 1000))
      if (second * 1000 >= end) break
      const isBroken = second * 1000 >= BREAKS_AT
      // A plugin breaks one team's cache, and a release that of a fifth of the others.
      const hasPlugin = isBroken && usual.team === 'team-of-30'
      const hasRelease = isBroken && !hasPlugin && person % 5 === 0
      if ((hasPlugin || hasRelease) && random() < 0.25)
        request = rebuilt(request, hasPlugin ? 'tools_changed' : 'unknown')
      batches.push({ resource: hasRelease ? badRelease : usual, at: second * 1000, points: pointsOf(request) })
    }
    second += Math.floor(random() * 3600)
  }
  return batches
}

/** A third of the people start a CI job on each working day, in their team's one repository. */
function ciJob(sittings, person, day) {
  if (day % 7 >= 5 || (person + day) % 3 > 0) return []
  const random = seeded(100_000 + person * 100 + day)
  const start = FIRST_MONDAY + day * DAY_MS + Math.floor((9 + random() * 8) * HOUR_MS)
  const resource = sender({
    user: 'ci',
    ci: 'true',
    'service.instance.id': `job-${person}-${day}`,
    team: TEAMS[person],
    repository: `example/${TEAMS[person]}`,
    'claude_code.version': versionOf(person, day),
  })
  const requests = random.pick(sittings).filter(({ at }) => at < HOUR_MS / 2)
  return requests.map((request, index) => ({ resource, at: start + request.at + index, points: pointsOf(request) }))
}

/** A loop that waits six minutes each round, and so writes its 150,000 tokens again every time. */
function slowLoop() {
  const resource = sender({ user: 'poller@example.com', team: 'pollers' })
  const rebuild = { tokens: 150_000, cost: 0.72, cause: 'expired' }
  const points = requestPoints({ tokens: { cacheCreation: 150_000 }, cost: 0.75, rebuild }, {})
  return Array.from({ length: 20 }, (_, round) => ({ resource, at: BREAKS_AT + round * 6 * MINUTE_MS + 1, points }))
}

const skip = !existsSync(TRANSCRIPTS) && 'needs real transcripts in ../shared/transcripts'

test('300 people and their CI jobs, on real sessions', { skip }, async (t) => {
  const sittings = await realSittings(t)
  const stack = await startStack(t, FOR_HISTORY_IN_ANY_ORDER)
  const store = (batches) => remoteWrite(stack.queryUrl, toSeries(batches))
  for (let day = 0; day <= 14; day++) {
    await store(TEAMS.flatMap((_, person) => [...personDay(sittings, person, day), ...ciJob(sittings, person, day)]))
  }
  await store([...slowLoop(), ...RUNAWAYS.flatMap(({ batchesFrom }) => batchesFrom(BREAKS_AT))])
  const firings = await replayRules(stack, WEEK, BAD_DAY + DAY_MS)
  const ordinary = (audience) => firings.filter((firing) => firing.audience === audience && firing.at < BREAKS_AT)
  const minutesUntil = (alert) => (firings.find((firing) => firing.alert === alert)?.at - BREAKS_AT) / MINUTE_MS

  await t.test('an ordinary week with a weekend and a release fires no team alert', async (t) => {
    const inWeek = async (name) => (await stack.query(`sum(sum_over_time(turnmeter_${name}[7d]))`, BAD_DAY))[0].value
    const [requests, rebuilds, inCi] = await Promise.all(
      ['requests', 'cache_rebuilds', 'requests{ci="true"}'].map(inWeek),
    )
    t.diagnostic(`${requests} requests, ${inCi} of them in CI, and ${rebuilds} rebuilds`)
    assert.ok(requests > 100_000 && inCi > 5000 && rebuilds > requests / 100)
    assert.deepEqual(ordinary('team'), [])
  })

  await t.test('it fires at most five personal alerts', (t) => {
    const byName = groupBy(ordinary('person'), ({ alert }) => alert.split(' ')[0])
    const counts = [...byName].map(([name, some]) => `${some.length} ${name}`).join(', ') || 'none'
    t.diagnostic(counts)
    assert.ok(ordinary('person').length <= 5, counts)
  })

  await t.test('most of the 84 people whose cache breaks get an alert that day', (t) => {
    const alerts = firings.filter(({ alert, at }) => alert.startsWith('RepeatedRebuilds team-of') && at >= BREAKS_AT)
    const people = new Set(alerts.map(({ alert }) => alert)).size
    t.diagnostic(`${people} people`)
    assert.ok(people >= 55)
  })

  for (const expected of [
    'HitRatioFalling team-of-30',
    'VersionRebuildsMore 2.1.400',
    'RepeatedRebuilds pollers poller@example.com',
  ]) {
    await t.test(`a regression fires ${expected} within an hour`, (t) => {
      const minutes = minutesUntil(expected)
      t.diagnostic(`after ${minutes} minutes`)
      assert.ok(minutes > 0 && minutes <= 60)
    })
  }

  for (const { name, alert, minutes } of RUNAWAYS) {
    await t.test(`${name} fires ${alert} after ${minutes} minutes`, () => assert.equal(minutesUntil(alert), minutes))
  }
})
