import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DAY_MS, HOUR_MS } from '../../../src/core/time.ts'
import { panelQueries } from '../../../src/stack/dashboard-queries.ts'
import { point, send, sender } from '../../harness/batches.ts'
import { eventually } from '../../harness/eventually.ts'
import { DASHBOARDS, runQuery, stepOf, variableValues } from '../../harness/grafana.ts'
import { panelFrames } from '../../harness/grafana-frames.ts'
import { startStack } from '../../harness/stack.ts'
import { startVictoria } from '../../harness/victoria.ts'
import { seeded } from '../../harness/workload.ts'
import { assertClose, assertShown, shownCells, storePanels } from './panel-checks.ts'
import { keyOf, panelFigures } from './panel-figures.ts'
import { everyMetric, rowsOf } from './panel-points.ts'

const midnight = Math.floor(Date.now() / DAY_MS) * DAY_MS - DAY_MS
const TWO_DAYS = { from: midnight - 2 * DAY_MS, to: midnight - 1 }
const ROLLING = { from: midnight - 1.7 * DAY_MS, to: midnight - 0.3 * DAY_MS - 123_000 }

const SENDERS = [
  { user: 'dev+1@example.com', team: 'R&D (core)', repository: 'example/a.js' },
  {
    user: 'dev+1@example.com',
    team: 'R&D (core)',
    repository: 'example/b',
    'service.instance.id': 'second',
    'claude_code.version': '2.1.400',
  },
  { user: 'EXAMPLE\\dev-2', team: 'web', repository: 'example/b', billing: 'cloud', provider: 'bedrock' },
  { user: 'dev-3@example.com', team: 'web', billing: 'subscription', 'service.version': '0.1.0' },
  { user: 'dev-3@example.com', team: 'web', billing: 'overage', 'service.instance.id': 'third' },
  { user: 'a1b2c3' },
  { user: 'ci', ci: 'true', team: 'web', repository: 'example/a.js', workflow: 'Review' },
  { user: 'ci', ci: 'true', billing: 'subscription', 'service.instance.id': 'job' },
].map(sender)

const LOOPS = [
  { model: 'claude-opus-5-6' },
  { model: 'claude-opus-5-6', effort: 'low', source: 'compaction' },
  { model: 'our-deployment', price: 'unpriced' },
  { model: 'claude-sonnet-5-6', price: 'custom', 'agent.type': 'Explore' },
  { model: 'claude-opus-5-6', 'agent.type': 'tools:reviewer' },
]

/** From before the ranges until after them, so that a query that reaches too far is wrong. */
function makeBatches() {
  const random = seeded(1)
  return Array.from({ length: 900 }, (_, index) => {
    const loop = { ...random.pick(LOOPS) }
    if (loop['agent.type']) loop['agent.id'] = `a${Math.ceil(random() * 12)}`
    const points = everyMetric(random, loop)
    return { resource: random.pick(SENDERS), at: TWO_DAYS.from - 6 * HOUR_MS + index * 240_000 + 7, points }
  })
}

const BATCHES = makeBatches()
const ROWS = rowsOf(BATCHES)
const rowsIn = (from, to) => ROWS.filter(({ at }) => at >= from && at <= to)

const PICKS = [
  { agent_id: ['a3'] },
  { team: ['R&D (core)'], repository: ['example/a.js'] },
  { user: ['dev+1@example.com', 'EXAMPLE\\dev-2'], model: ['claude-opus-5-6'], agent_id: ['a1'] },
  { agent_type: ['Explore'] },
  { repository: ['example/b'] },
  { ci: ['true'], agent_type: ['main', 'tools:reviewer'] },
]

const figureOf = (result, isWanted = () => true) =>
  Object.fromEntries(
    result.flatMap(({ labels, values }) => {
      const wanted = values.filter(([at]) => isWanted(at))
      return wanted.length > 0 ? [[keyOf(labels), wanted.reduce((sum, [, value]) => sum + value, 0)]] : []
    }),
  )

/** Answers the names of the figures that had something in them. */
async function checkPanels(url, range, picked) {
  const whole = panelFigures(rowsIn(range.from, range.to), picked, { range, all: ROWS })
  const bars = new Map()
  const seen = []
  for (const { panel, queries } of storePanels(picked)) {
    if (panel.type !== 'timeseries') {
      const cells = await shownCells(panel, await panelFrames(url, panel, queries, range))
      assertShown({ panel, queries }, cells, whole[panel.title])
      seen.push(...cells.map(({ name }) => `${panel.title}: ${name}`))
      continue
    }
    for (const query of queries) {
      const name = `${panel.title}: ${query.refId}`
      const result = await runQuery(url, panel, query, range)
      if (result.length > 0) seen.push(name)
      const step = stepOf(panel, range) * 1000
      for (let start = Math.floor(range.from / step) * step; start <= range.to; start += step) {
        if (!bars.has(start)) bars.set(start, panelFigures(rowsIn(start, start + step), picked))
        assertClose(
          figureOf(result, (at) => at * 1000 === start),
          bars.get(start)[panel.title][query.refId],
          `${name} at ${start}`,
        )
      }
      const isBars = panel.fieldConfig.defaults.custom?.drawStyle === 'bars'
      if (isBars && range === TWO_DAYS)
        assertClose(figureOf(result), whole[panel.title][query.refId], `${name}, added up`)
    }
  }
  return seen
}

/** Enough late points to fill a chunk. A Prometheus with no chunk file can hang in a back-fill: see docs/store.md. */
async function startChunkFile(stack) {
  const resource = sender({ user: 'first' })
  const batchAt = (second) => ({ resource, at: BATCHES[0].at - 1000 * second, points: [point('output', 1)] })
  let total = 0
  for (const batches of [[batchAt(1)], Array.from({ length: 70 }, (_, index) => batchAt(index + 2))]) {
    await send(stack, batches)
    total += batches.length
    await eventually(async () => assert.equal(await stack.total('output'), total))
  }
}

async function checkStore(t, stack) {
  const url = stack.queryUrl
  await startChunkFile(stack)
  // Every batch twice, in other groups, as after a lost answer.
  for (const size of [300, 170]) {
    for (let start = 0; start < BATCHES.length; start += size)
      assert.equal(await send(stack, BATCHES.slice(start, start + size)), 200)
  }
  const last = { resource: sender({ user: 'last' }), at: Date.now(), points: [point('output', 1)] }
  await send(stack, [last])

  await t.test('totals are exact, though everything was sent twice', async () => {
    await eventually(async () => assert.equal((await stack.total('output', { by: ['user'] })).last, 1))
    for (const metric of ['requests', 'input', 'cacheRead', 'cacheCreation', 'cost']) {
      const expected = ROWS.filter((row) => row.metric === metric).reduce((sum, row) => sum + row.value, 0)
      await eventually(async () =>
        assertClose({ all: await stack.total(metric, { drillDown: true }) }, { all: expected }, metric),
      )
    }
  })

  await t.test('every panel is right, and its bars add up to its total', async () => {
    const seen = await eventually(() => checkPanels(url, TWO_DAYS, PICKS[0]), 15_000)
    const all = storePanels().flatMap(({ panel, queries }) => queries.map((query) => `${panel.title}: ${query.refId}`))
    // No budget is set, and no subagent here runs on the unpriced model.
    assert.deepEqual(
      all.filter((name) => !seen.includes(name)),
      ['One subagent: Unpriced', 'This month: Budget', 'This month by team: Budget'],
    )
  })

  await t.test('every panel is right under each filter, and over a range that is not whole days', async () => {
    for (const picked of PICKS.slice(1)) await checkPanels(url, TWO_DAYS, picked)
    await checkPanels(url, ROLLING, {})
  })

  await t.test('every filter offers the right values, and a team narrows users and repositories', async () => {
    // Prometheus lists no labels for a range from before its own start, until it has compacted what came late.
    const range = { from: TWO_DAYS.from, to: Date.now() }
    for (const dashboard of DASHBOARDS) {
      for (const variable of dashboard.templating.list?.filter(({ type }) => type === 'query') ?? []) {
        const isNarrowed = ['user', 'repository'].includes(variable.name)
        const rows = rowsIn(range.from, range.to).filter((row) => !isNarrowed || row.team === 'web')
        const expected = [...new Set(rows.map((row) => row[variable.name]))].filter(Boolean).sort()
        assert.deepEqual(await variableValues(url, dashboard, variable, range, { team: ['web'] }), expected)
      }
    }
  })
}

test('on Prometheus', async (t) => checkStore(t, await startStack(t)))

test('on VictoriaMetrics, with the flags that its collector settings list', async (t) =>
  checkStore(t, await startStack(t, await startVictoria(t))))

test('as gauges, on a store that refuses deltas and promotes no resource attribute', async (t) => {
  const flags = { prometheus: (given) => given.filter((flag) => !flag.includes('delta')) }
  const edit = { 'prometheus/prometheus.yaml': (config) => delete config.otlp }
  await checkStore(t, await startStack(t, { settings: { STORE: 'gauges' }, flags, edit }))
})

test("the pipeline's panels show what the real programs count", async (t) => {
  const edit = {
    'prometheus/prometheus.yaml': (config) =>
      Object.assign(config.global, { scrape_interval: '200ms', evaluation_interval: '200ms' }),
    'prometheus/thresholds.yaml': ({ groups }) => groups[0].rules.push({ alert: 'Always', expr: 'vector(1)' }),
  }
  const stack = await startStack(t, { alertmanager: true, edit })
  const at = Date.now()
  const tokens = (stamp, value) => [{ resource: sender(), at: stamp, points: [point('input', value)] }]
  const panels = DASHBOARDS.flatMap((dashboard) => panelQueries(dashboard)).filter(
    ({ panel }) => panel.datasource.uid === '$pipeline',
  )
  let value = 0
  await eventually(async () => {
    await Promise.all([
      send(stack, tokens(at, ++value)),
      send(stack, tokens(at + DAY_MS, 1)),
      send({ ...stack, token: 'wrong' }, []),
    ])
    const shown = {}
    const range = { from: at - HOUR_MS, to: at + HOUR_MS }
    for (const { panel, queries } of panels) {
      if (panel.type === 'stat') {
        const cells = await shownCells(panel, await panelFrames(stack.queryUrl, panel, queries, range))
        for (const { name, text } of cells) shown[name] = Math.sign(Number.parseFloat(text))
        continue
      }
      for (const query of queries) {
        const result = await runQuery(stack.queryUrl, panel, query, range)
        for (const [key, sum] of Object.entries(figureOf(result)))
          shown[`${query.refId} ${key}`.trim()] = Math.sign(sum)
      }
    }
    assert.ok('Queue' in shown)
    const positive = [
      'Series',
      'Disk',
      'Received',
      'Not admitted',
      'Refused by the store',
      'Replies http_response_status_code=401',
      'Alerts alertname=Always',
    ]
    const up = ['alertmanager', 'collector', 'forwarder', 'prometheus'].map((name) => `turnmeter-${name}`)
    for (const name of [...positive, ...up]) assert.equal(shown[name], 1, name)
  })
})
