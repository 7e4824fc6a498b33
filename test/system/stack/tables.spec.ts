// Tables, stats and CSV files as Grafana makes them from Prometheus's answers, when labels and columns are missing.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DAY_MS, HOUR_MS } from '../../../src/core/time.ts'
import { PADDING } from '../../../src/stack/dashboards/table.ts'
import { point, sender } from '../../harness/batches.ts'
import { DASHBOARDS } from '../../harness/grafana.ts'
import { csvRecords, downloadCsv } from '../../harness/grafana-display.ts'
import { panelFrames } from '../../harness/grafana-frames.ts'
import { FOR_HISTORY, remoteWrite, toSeries } from '../../harness/remote-write.ts'
import { startStack } from '../../harness/stack.ts'
import { seeded } from '../../harness/workload.ts'
import { assertShown, centsIn, shownCells, storePanels } from './panel-checks.ts'
import { panelFigures } from './panel-figures.ts'
import { everyMetric, rowsOf } from './panel-points.ts'

const PICKED = { agent_id: ['a1'] }
const PANELS = storePanels(PICKED).filter(({ panel }) => panel.type !== 'timeseries')
const titled = (title) => PANELS.find(({ panel }) => panel.title === title)

const KINDS = {
  Billed: { billing: 'api', price: 'host' },
  Subscription: { billing: 'subscription', price: 'host' },
  Unpriced: { billing: 'api', price: 'unpriced' },
}

/** The tables that split all of the cost between their rows. */
const COST_TABLES = ['team', 'user', 'repository', 'model', 'source']
  .map((label) => `Cost by ${label}`)
  .concat('By agent type')

/** Among them are names that JavaScript, a number format or the table's own wording could mistake for something else. */
const NAMES = ['web', 'R&D, "core"', '007', '__proto__', 'constructor', '(none)', 'n/a']

/** The chance that a request lacks a label: never, sometimes or always. */
const GAPS = [0, 0.5, 1]

/** The median of a few different durations can fall between two buckets, where either edge is right. */
const sameDuration = (one) => (one.metric === 'serverToolDuration' ? { ...one, value: 4 } : one)

/** A few requests of one kind of cost. `teamGap` is given, and each other label's gap is drawn. */
function requestsOf(random, kind, teamGap) {
  const { billing, price } = KINDS[kind]
  const others = ['repository', 'model', 'effort', 'source', 'agent.type', 'provider', 'claude_code.version']
  const gaps = { team: teamGap, ...Object.fromEntries(others.map((name) => [name, random.pick(GAPS)])) }
  return Array.from({ length: 5 }, (_, index) => {
    const drawn = Object.entries(gaps).map(([name, gap]) => [name, random() < gap ? undefined : random.pick(NAMES)])
    const labels = Object.fromEntries(drawn)
    const { team, repository, provider, 'claude_code.version': version } = labels
    const all = sender({
      user: `dev-${index % 3}`,
      billing,
      team,
      repository,
      provider,
      'claude_code.version': version,
    })
    const loop = { ...labels, price, 'agent.id': random.pick(['main', 'a1']) }
    return {
      resource: Object.fromEntries(Object.entries(all).filter(([, text]) => text)),
      points: everyMetric(random, loop, 10 ** random.pick([-2, 1, 4, 7])).map(sameDuration),
    }
  })
}

/** Each kind of cost is absent, or has teams on all, some or none of its requests: 64 patterns in all. */
function everyPattern() {
  const random = seeded(2)
  const choices = (kind) => [() => [], ...GAPS.map((gap) => () => requestsOf(random, kind, gap))]
  return Object.keys(KINDS).reduce(
    (patterns, kind) => patterns.flatMap((requests) => choices(kind).map((more) => [...requests, ...more()])),
    [[]],
  )
}

function spent(kind, dollars, attributes) {
  const { billing, price } = KINDS[kind]
  return { resource: sender({ billing, ...attributes }), points: [point('cost', dollars, { price })] }
}

/** Gives each list of requests an hour of its own in Prometheus. Answers `[{ rows, framesOf }]`. */
async function stored(t, lists) {
  const { queryUrl } = await startStack(t, FOR_HISTORY)
  const start = Math.floor(Date.now() / DAY_MS - 4) * DAY_MS
  const hours = []
  for (const [hour, requests] of lists.entries()) {
    const range = { from: start + hour * HOUR_MS, to: start + (hour + 1) * HOUR_MS - 1 }
    const batches = requests.map((request, index) => ({ ...request, at: range.from + 1000 * (index + 1) }))
    await remoteWrite(queryUrl, toSeries(batches))
    hours.push({
      range,
      rows: rowsOf(batches),
      framesOf: ({ panel, queries }) => panelFrames(queryUrl, panel, queries, range),
    })
  }
  return hours
}

/** The CSV files of the panels that Spend's links to a month lead to. */
function monthlyCsvs({ framesOf }) {
  const { links, panels } = DASHBOARDS.find(({ uid }) => uid === 'turnmeter-spend')
  const ids = links.flatMap(({ url }) => /viewPanel=(\d+)/.exec(url)?.[1] ?? [])
  assert.equal(ids.length, 2)
  const linked = ids.map((id) => titled(panels.find((panel) => panel.id === Number(id)).title))
  return Promise.all(linked.map(async (one) => csvRecords(await downloadCsv(one.panel, await framesOf(one)))))
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)

/** Each text is rounded to the cent, so their sum may be off by half a cent for each. */
function assertAddsUp(texts, dollars, message) {
  const cents = sum(texts.map(centsIn))
  assert.ok(Math.abs(cents - 100 * dollars) <= texts.length / 2, `${message}: ${texts.join(' + ')} is not ${dollars}`)
}

test('with labels and kinds of cost missing in any pattern', async (t) => {
  const hours = await stored(t, everyPattern())
  const views = []
  const all = hours.flatMap(({ rows }) => rows)
  for (const { rows, range, framesOf } of hours) {
    const figures = panelFigures(rows, PICKED, { range, all })
    const frames = await Promise.all(PANELS.map(framesOf))
    views.push(...PANELS.map((one, index) => ({ ...one, figures, frames: frames[index] })))
  }
  const totalOf = (figures, kind) => figures.Cost[kind][''] ?? 0

  await t.test("each cost table's dollars add up to the total of their kind", async () => {
    for (const { panel, figures, frames } of views.filter(({ panel }) => COST_TABLES.includes(panel.title))) {
      const cells = await shownCells(panel, frames)
      for (const kind of Object.keys(KINDS)) {
        const texts = cells.filter(({ name }) => name === kind).map(({ text }) => text)
        assertAddsUp(texts, totalOf(figures, kind), `${panel.title}: ${kind}`)
      }
    }
  })

  await t.test('every table and stat shows each number once, in its own row, and dollars to the cent', async () => {
    for (const view of views)
      assertShown(view, await shownCells(view.panel, view.frames), view.figures[view.panel.title])
  })

  await t.test("a table's answers all have the same labels, without which Grafana's merge is quadratic", () => {
    for (const { panel, frames } of views.filter(({ panel }) => panel.type === 'table')) {
      const labels = frames.map(({ fields }) =>
        fields.flatMap(({ name, type }) => (type === 'string' ? name : [])).sort(),
      )
      for (const some of labels) assert.deepEqual(some, labels[0], panel.title)
    }
  })

  await t.test("the monthly CSV has each team's dollars of each kind, to the cent", async () => {
    for (const hour of hours) {
      const byTeam = panelFigures(hour.rows, PICKED)['Cost by team']
      const expected = Object.entries(byTeam).flatMap(([kind, teams]) =>
        Object.entries(teams).map(([key, dollars]) => [key.replace('team=', '') || '(none)', kind, dollars.toFixed(2)]),
      )
      for (const records of await monthlyCsvs(hour)) {
        const saved = records.map((record) => [record.Team ?? '(none)', record.Kind, record['Cost (USD)']])
        assert.deepEqual(saved.sort(), expected.sort())
      }
    }
  })

  await t.test("with transformations applied, a cost table's CSV adds up to the totals too", async () => {
    for (const { panel, figures, frames } of views.filter(({ panel }) => COST_TABLES.includes(panel.title))) {
      const records = csvRecords(await downloadCsv(panel, frames, { applyTransformations: true }))
      for (const kind of Object.keys(KINDS)) {
        const texts = records.map((record) => record[kind]).filter(Boolean)
        assertAddsUp(texts, totalOf(figures, kind), `${panel.title}: ${kind}`)
      }
    }
  })
})

test('in worked examples', async (t) => {
  const formulas = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1+1']
  const [month, named] = await stored(t, [
    [
      spent('Billed', 12_345.67, { team: 'web' }),
      spent('Billed', 1_234_567.891, { team: 'api' }),
      spent('Subscription', 40),
    ],
    [...formulas, 'a-b=c', 'a\r=1+1'].map((name) => spent('Billed', 1, { team: name, user: name, repository: name })),
  ])
  const csvOf = async (hour, title, options) =>
    csvRecords(await downloadCsv(titled(title).panel, await hour.framesOf(titled(title)), options))

  await t.test("a subscription without a team has a row of its own, and is on no team's", async () => {
    const records = await csvOf(month, 'Cost by team', { applyTransformations: true })
    assert.deepEqual(records.map(Object.values).sort(), [
      ['(none)', '', '$40.00', ''],
      ['api', '$1234567.89', '', ''],
      ['web', '$12345.67', '', ''],
    ])
  })

  await t.test('the monthly CSV holds plain numbers under named headings', async () => {
    const [records] = await monthlyCsvs(month)
    assert.deepEqual(Object.keys(records[0]), ['Time', 'Kind', 'Team', 'Cost (USD)'])
    assert.deepEqual(records.map((record) => Object.values(record).slice(1)).sort(), [
      ['Billed', 'api', '1234567.89'],
      ['Billed', 'web', '12345.67'],
      ['Subscription', '(none)', '40.00'],
    ])
  })

  await t.test('a CSV that holds only the first column of a table says so', async () => {
    const records = await csvOf(month, 'Cost by user')
    assert.deepEqual(records.map(({ Billed, note }) => [Billed, note]).sort(), [
      ['$0.00', PADDING.text],
      ['$1246913.56', ''],
    ])
  })

  await t.test('a name that a spreadsheet would run as a formula is saved behind an apostrophe', async () => {
    const [monthly] = await monthlyCsvs(named)
    const options = { applyTransformations: true }
    for (const [records, heading] of [
      [monthly, 'Team'],
      [await csvOf(named, 'Cost by user', options), 'User'],
      [await csvOf(named, 'Cost by repository', options), 'Repository'],
    ]) {
      assert.deepEqual(
        records.map((record) => record[heading]).sort(),
        [...formulas.map((name) => `'${name}`), 'a-b=c', "a'=1+1"].sort(),
      )
    }
  })
})
