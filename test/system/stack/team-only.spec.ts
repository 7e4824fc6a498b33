// Team-only mode, on the real collector, forwarder and stores.

import assert from 'node:assert/strict'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { gunzipSync } from 'node:zlib'
import { DAY_MS, HOUR_MS } from '../../../src/core/time.ts'
import { storeChecks } from '../../../src/stack/cli/check-store.ts'
import { point, post, send, sender } from '../../harness/batches.ts'
import { assertAllBilled } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { runQuery } from '../../harness/grafana.ts'
import { panelFrames } from '../../harness/grafana-frames.ts'
import { promApi, startStack } from '../../harness/stack.ts'
import { team } from '../../harness/team.ts'
import { startVictoria } from '../../harness/victoria.ts'
import { seeded } from '../../harness/workload.ts'
import { assertClose, assertShown, shownCells, storePanels } from './panel-checks.ts'
import { keyOf, panelFigures } from './panel-figures.ts'
import { everyMetric, rowsOf } from './panel-points.ts'

const midnight = Math.floor(Date.now() / DAY_MS) * DAY_MS - DAY_MS
const RANGE = { from: midnight - DAY_MS, to: midnight - 1 }

/** Whatever tells one person from another has this word in it. */
const PERSONAL = /personal/i
const SHARED_REPOSITORY = 'example/Web'

const SENDERS = [
  { user: 'personal-1@example.com', team: 'web', repository: SHARED_REPOSITORY },
  { user: 'personal-2@example.com', team: 'web', repository: SHARED_REPOSITORY, 'service.name': 'personal-service' },
  { user: 'personal-3@example.com', team: 'web', repository: 'personal/dotfiles', billing: 'subscription' },
  { user: 'personal-4', team: 'data', billing: 'overage', 'claude_code.version': '2.1.400-personal' },
  { user: 'ci', ci: 'true', team: 'web', repository: SHARED_REPOSITORY, workflow: 'Review' },
  { user: 'ci', ci: 'true', billing: 'subscription', repository: 'personal/site', workflow: 'Personal' },
].map((resource, index) => sender({ 'service.instance.id': `personal-machine-${index}`, ...resource }))

const LOOPS = [
  { model: 'claude-opus-5-6' },
  { model: 'our-deployment', price: 'unpriced' },
  { model: 'claude-sonnet-5-6', 'agent.type': 'Explore', 'agent.id': 'personal-run' },
  { model: 'claude-opus-5-6', 'agent.type': 'personal-reviewer', 'agent.id': 'personal-review' },
]

/** Five senders share each millisecond, where they would overwrite each other if names were only taken off. */
function makeBatches() {
  const random = seeded(2)
  return Array.from({ length: 200 }, (_, index) => {
    const points = everyMetric(random, random.pick(LOOPS))
    for (const { attributes } of points) {
      if (attributes['session.id']) attributes['session.id'] = 'personal-session'
      if (attributes.target && attributes.kind !== 'builtin') attributes.target = 'personal-skill'
    }
    const at = RANGE.from - HOUR_MS + Math.floor(index / 5) * 2_400_000 + 7
    return { resource: SENDERS[index % SENDERS.length], at, points }
  })
}

const BATCHES = makeBatches()

/** The points as the docs say that they are kept. */
const ROWS = rowsOf(BATCHES).map((row) => ({
  ...row,
  user: undefined,
  ...(row.repository !== SHARED_REPOSITORY && { repository: undefined, workflow: undefined }),
  ...(row.agent_type === 'personal-reviewer' && { agent_type: 'custom' }),
  ...(row.target === 'personal-skill' && { target: 'custom' }),
}))

const teamOnly = (options = {}) => ({
  ...options,
  settings: { TEAM_ONLY: 'true', TEAM_ONLY_REPOSITORIES: 'example/api, EXAMPLE/web', ...options.settings },
  flags: { forwarder: (given) => [...given, '--sum-every-seconds=0.3'], ...options.flags },
})

const startTeamOnly = (t, options) => startStack(t, teamOnly(options))

const spend = (resource, at, dollars) => ({ resource: sender(resource), at, points: [point('cost', dollars)] })

let marker = 0

/** Waits until all that was sent before is in the store. */
async function settle(stack) {
  const model = `marker-${marker++}`
  const points = [point('serverToolCalls', 1, { model, tool: 'marker' })]
  await send(stack, [{ resource: sender({ user: model }), at: Date.now() - 120_000, points }])
  await eventually(async () => assert.equal((await stack.total('serverToolCalls', { by: ['model'] }))[model], 1))
}

function dashboardsOf({ project }) {
  const folder = join(project, 'local/grafana/generated')
  return readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
}

async function checkPanels(stack) {
  const inRange = ROWS.filter(({ at }) => at >= RANGE.from && at <= RANGE.to)
  const expected = panelFigures(inRange, {}, { range: RANGE, all: ROWS })
  for (const { panel, queries } of storePanels({}, dashboardsOf(stack))) {
    if (panel.type === 'timeseries') {
      for (const query of queries) {
        const result = await runQuery(stack.queryUrl, panel, query, RANGE)
        assert.ok(result.length > 0, panel.title)
        if (panel.fieldConfig.defaults.custom?.drawStyle !== 'bars') continue
        const sums = result.map(({ labels, values }) => [keyOf(labels), values.reduce((sum, [, one]) => sum + one, 0)])
        assertClose(Object.fromEntries(sums), expected[panel.title][query.refId], panel.title)
      }
      continue
    }
    const cells = await shownCells(panel, await panelFrames(stack.queryUrl, panel, queries, RANGE))
    assert.ok(cells.length > 0, `${panel.title} is empty`)
    // That column would count everyone as one, and must be hidden.
    const shown = queries.filter(({ refId }) => refId !== 'Installations')
    assertShown({ panel, queries: shown }, cells, expected[panel.title])
  }
}

const seriesOf = (stack) => promApi(stack.queryUrl, 'series', { 'match[]': '{__name__=~"turnmeter_.+"}', start: 1 })

function filesWithNames({ project }) {
  const folder = join(project, 'volumes')
  return readdirSync(folder, { recursive: true }).filter((name) => {
    if (!statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()) return false
    const bytes = readFileSync(join(folder, name))
    return PERSONAL.test((name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('latin1'))
  })
}

async function checkStore(t, stack) {
  await settle(stack)
  // Everything is sent again in other groups, as after lost answers, and the forwarder is killed after some posts.
  for (const size of [70, 45]) {
    for (let start = 0; start < BATCHES.length; start += size) {
      assert.equal(await send(stack, BATCHES.slice(start, start + size)), 200)
      if (start > size) continue
      await stack.forwarder.kill()
      await stack.forwarder.start()
    }
    await settle(stack)
  }

  await t.test('every panel that is left is exact, through resends and kills', () =>
    eventually(() => checkPanels(stack), 15_000),
  )

  await t.test('no series and no file has a name, and no time has a lane', async () => {
    assert.match(JSON.stringify(BATCHES), PERSONAL)
    const all = await seriesOf(stack)
    assert.ok(all.length > 100)
    assert.doesNotMatch(JSON.stringify(all), /personal|"(user|instance|agent_id|session_id|\w+_version|window)"/i)
    assert.deepEqual(filesWithNames(stack), [])
    const { result } = await promApi(stack.queryUrl, 'query', { query: 'turnmeter_cost[10d]' })
    const lanes = new Set(result.flatMap(({ values }) => values.map(([seconds]) => Math.round(seconds * 1000) % 1000)))
    assert.ok(lanes.size > 20)
  })
}

test('on Prometheus', async (t) => {
  const flags = { prometheus: (given) => [...given, '--no-storage.tsdb.wal-compression'] }
  const stack = await startTeamOnly(t, { flags })
  await checkStore(t, stack)

  await t.test('a panel that needs people says why it is empty, in its own place', () => {
    const panels = dashboardsOf(stack).flatMap((dashboard) => dashboard.panels)
    const notes = panels.filter(({ options }) => options?.content?.startsWith('The stack is in team-only mode'))
    assert.equal(notes.length, 12)
    for (const { gridPos, targets } of notes) assert.deepEqual([gridPos.w > 0, targets], [true, undefined])
  })

  await t.test("two people's backfills of the same minutes add up on their own days, once", async () => {
    const days = [398, 200, 45]
    const of = (user, dollars) =>
      days.map((ago) => spend({ user, team: 'past', backfill: 'true' }, midnight - ago * DAY_MS + 1, dollars * ago))
    for (const batches of [of('personal-1', 1), of('personal-2', 10), of('personal-1', 1), of('personal-2', 10)]) {
      await send(stack, batches)
      await settle(stack)
    }
    for (const ago of days) {
      const query = 'sum(sum_over_time(turnmeter_cost{team="past", backfill="true"}[1d]))'
      assert.equal((await stack.query(query, midnight - (ago - 1) * DAY_MS))[0].value, 11 * ago)
    }
  })

  await t.test("smoke's checks of the store pass", async () => {
    const ports = {
      send: (request) => post(stack, request),
      query: async (promql) => (await stack.query(promql))[0]?.value ?? 0,
    }
    await Promise.all(storeChecks(ports).map(([, work]) => work))
  })
})

test('on VictoriaMetrics', async (t) => checkStore(t, await startTeamOnly(t, await startVictoria(t))))

test('as gauges', async (t) => {
  const flags = { prometheus: (given) => given.filter((flag) => !flag.includes('delta')) }
  const edit = { 'prometheus/prometheus.yaml': (config) => delete config.otlp }
  await checkStore(t, await startTeamOnly(t, { settings: { STORE: 'gauges' }, flags, edit }))
})

test('real sessions that send every name they can are counted exactly, with none', async (t) => {
  const { stack, dev, options } = await team(t, { stack: teamOnly() })
  dev.configure({ ...options, user: 'personal@example.com', team: 'web', repository: true, sessionIds: true })
  await Promise.all([dev.ask('go'), dev.ask('go')])
  await eventually(() => assertAllBilled(dev.api, stack.total))
  const by = ['team', 'user', 'repository', 'service.instance.id']
  assert.deepEqual(await stack.total('requests', { by }), { 'web   ': 2 })
  assert.deepEqual([await stack.total('sessionCost'), filesWithNames(stack)], [0, []])
})

test('switching the mode on and off again doubles nothing, and only what came while it was off has names', async (t) => {
  const now = Date.now()
  const batches = [1, 10, 100].map((dollars) => spend({ user: 'personal' }, now - HOUR_MS + dollars, dollars))
  let stack
  for (const [index, start] of [startStack, startTeamOnly, startStack].entries()) {
    stack = await start(t, { volumes: stack?.project })
    await send(stack, batches.slice(0, index + 1))
    await settle(stack)
    if (index < 2) await Promise.all([stack.forwarder.kill(), stack.prometheus.kill('SIGTERM')])
  }
  assert.deepEqual(await stack.total('cost', { by: ['user'] }), { personal: 101, '': 10 })
  assert.notDeepEqual(filesWithNames(stack), [])
})

test("a runaway is its team's alert, and no alert takes everyone for one person", async (t) => {
  const edit = {
    'prometheus/prometheus.yaml': (config) => (config.global.evaluation_interval = '300ms'),
    'prometheus/generated/alerts.yaml': ({ groups }) => (groups[0].interval = '300ms'),
  }
  const files = { 'thresholds.yaml': 'user_usd_1h: 1\nteam_usd_month:\n  web: 50\n' }
  const stack = await startTeamOnly(t, { edit, files })
  const at = Date.now() - 120_000
  await settle(stack)
  await send(stack, [
    spend({ user: 'personal-1', team: 'web' }, at, 60),
    spend({ user: 'personal-2', team: 'web' }, at, 41),
    spend({ user: 'personal-3', team: 'under' }, at, 100),
    spend({ user: 'personal-4', team: 'past', backfill: 'true' }, at, 900),
    spend({ user: 'personal-5', team: 'large' }, at, 150),
    spend({ user: 'personal-5', team: 'large' }, at - 2 * DAY_MS, 14_000),
    spend({ user: 'ci', ci: 'true', team: 'jobs', repository: SHARED_REPOSITORY }, at, 200),
    { resource: sender({ team: 'web' }), at, points: [point('rebuildCost', 50, { cause: 'expired' })] },
  ])
  await eventually(async () => {
    const { alerts } = (await (await fetch(`${stack.queryUrl}/api/v1/alerts`)).json()).data
    const named = Object.fromEntries(
      alerts.map(({ labels, annotations }) => [`${labels.alertname} ${labels.team}`, annotations]),
    )
    assert.deepEqual(Object.keys(named).sort(), ['JobsSpendingFast jobs', 'TeamOverBudget web', 'TeamSpendingFast web'])
    assert.equal(named['TeamSpendingFast web'].summary, 'web spent $101.00 in an hour')
    assert.match(named['JobsSpendingFast jobs'].description, /in example\/Web on .* billed as api\.$/)
  })
})
