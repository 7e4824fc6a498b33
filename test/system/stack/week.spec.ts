// The shipped rules over a simulated organization that replays real sessions, with their own gaps and rebuilds.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parse } from 'yaml'
import { ROOT } from '../../../scripts/paths.ts'
import { loadHistory } from '../../../src/cli/history/load.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { HOUR_MS } from '../../../src/export/limits.ts'
import { sender } from '../../harness/batches.ts'
import { DEPLOY } from '../../harness/compose.ts'
import { FOR_HISTORY, remoteWrite, toSeries } from '../../harness/remote-write.ts'
import { promApi, startStack } from '../../harness/stack.ts'
import { DAY_MS, groupBy, requestPoints, seeded } from '../../harness/workload.ts'

const TRANSCRIPTS = join(ROOT, '../shared/transcripts')
const MINUTE_MS = 60_000
const TEAM_SIZES = [90, 60, 45, 30, 25, 20, 12, 8, 6, 4]
const TEAMS = TEAM_SIZES.flatMap((size) => Array(size).fill(`team-of-${size}`))

// A week of history, the ordinary week, and a Monday on which two things break.
const FIRST_MONDAY = Date.UTC(2026, 10, 2)
const [WEEK, BAD_DAY] = [7, 14].map((days) => FIRST_MONDAY + days * DAY_MS)
const BREAKS_AT = BAD_DAY + 13 * HOUR_MS

const book = new PriceBook()

/** Each session, cut where its person went home, as requests with `at` from zero. */
async function realSittings() {
  const requests = []
  const history = await loadHistory(TRANSCRIPTS, undefined, { workerPath: join(ROOT, 'dist/cli/worker.js') })
  history.eachRequest({ since: 0, until: Infinity }, (request) => requests.push(request))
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

function personDay(sittings, person, day) {
  const random = seeded(person * 100 + day)
  const isWeekend = day % 7 >= 5
  if (random() > (isWeekend ? 0.04 : 0.9)) return []
  const start = FIRST_MONDAY + day * DAY_MS + (7 + random() * 4) * HOUR_MS
  const end = start + (isWeekend ? 3 : 8) * HOUR_MS
  // An ordinary release comes out each Wednesday, and people take it over two days.
  const usual = sender({
    user: `dev-${person}@example.com`,
    team: TEAMS[person],
    'claude_code.version': `2.1.${358 + Math.floor((day + 4 + (person % 2)) / 7)}`,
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

/** Runs the rule files over the past, each group at its own interval. Answers when each alert would have fired. */
async function replayRules(url, from, to) {
  const groups = ['thresholds.yaml', 'generated/alerts.yaml'].flatMap(
    (name) => parse(readFileSync(join(DEPLOY, 'prometheus', name), 'utf8')).groups,
  )
  const firings = []
  for (const { interval = '1m', rules } of groups) {
    for (const rule of rules.filter(({ labels }) => labels?.audience !== 'person')) {
      for (let start = from; start < to; start += DAY_MS) {
        // A day at a time, as a query has a limit of steps. An alert's begins early, to see what was pending.
        const early = rule.alert ? HOUR_MS : 0
        const range = { start: (start - early) / 1000, end: (start + DAY_MS - MINUTE_MS) / 1000, step: interval }
        const { result } = await promApi(url, 'query_range', { query: rule.expr, ...range })
        if (rule.alert) firings.push(...result.flatMap((series) => firstFiring(rule, series)))
        else
          await remoteWrite(
            url,
            result.map((series) => recordedAs(rule, series)),
          )
      }
    }
  }
  return firings
}

function recordedAs(rule, { metric, values }) {
  return {
    labels: { ...metric, __name__: rule.record },
    samples: values.flatMap(([at, value]) => [at * 1000, Number(value)]),
  }
}

function firstFiring(rule, { metric, values }) {
  const minutes = Number.parseInt(rule.for ?? '0', 10)
  const held = values.find(([at], index) => values[index - minutes]?.[0] === at - minutes * 60)
  return held ? [{ alert: [rule.alert, ...Object.values(metric)].join(' '), at: held[0] * 1000 }] : []
}

const skip = !existsSync(TRANSCRIPTS) && 'needs real transcripts in ../shared/transcripts'

test('300 people on real sessions', { skip }, async (t) => {
  const sittings = await realSittings()
  // One block holds all of it, so that it can be written in any order.
  const flags = {
    prometheus: (given) => [...FOR_HISTORY.flags.prometheus(given), '--storage.tsdb.min-block-duration=60d'],
  }
  const stack = await startStack(t, { ...FOR_HISTORY, flags })
  for (let day = 0; day <= 14; day++) {
    await remoteWrite(stack.queryUrl, toSeries(TEAMS.flatMap((_, person) => personDay(sittings, person, day))))
  }
  const firings = await replayRules(stack.queryUrl, WEEK, BAD_DAY + DAY_MS)

  await t.test('an ordinary week with a weekend and a release fires no team alert', async () => {
    const inWeek = async (name) => (await stack.query(`sum(sum_over_time(turnmeter_${name}[7d]))`, BAD_DAY))[0].value
    const [requests, rebuilds] = [await inWeek('requests'), await inWeek('cache_rebuilds')]
    t.diagnostic(`${requests} requests and ${rebuilds} rebuilds`)
    assert.ok(requests > 100_000 && rebuilds > requests / 100)
    assert.deepEqual(
      firings.filter(({ at }) => at < BREAKS_AT),
      [],
    )
  })

  for (const expected of ['HitRatioFalling team-of-30', 'VersionRebuildsMore 2.1.400']) {
    await t.test(`a regression fires ${expected} within an hour`, () => {
      const minutes = (firings.find(({ alert }) => alert === expected)?.at - BREAKS_AT) / MINUTE_MS
      t.diagnostic(`after ${minutes} minutes`)
      assert.ok(minutes > 0 && minutes <= 60)
    })
  }
})
