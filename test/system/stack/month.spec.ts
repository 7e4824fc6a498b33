// Calendar months on a real Prometheus: the dashboard's figures, and the alerts as the shipped rules raise them.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DAY_MS, HOUR_MS } from '../../../src/core/time.ts'
import { point, sender } from '../../harness/batches.ts'
import { panelFrames } from '../../harness/grafana-frames.ts'
import { FOR_HISTORY_IN_ANY_ORDER, remoteWrite, toSeries } from '../../harness/remote-write.ts'
import { startStack } from '../../harness/stack.ts'
import { shownCells, storePanels } from './panel-checks.ts'
import { replayRules } from './rule-replay.ts'

const utc = (text) => Date.parse(`${text}Z`)
const iso = (at) => new Date(at).toISOString().slice(0, 16)

const spend = (at, usd, attributes) => ({
  resource: sender({ team: 'web', ...attributes }),
  at,
  points: [point('cost', usd)],
})

/** The same dollars at each noon from `first` to `last`. */
function daily(first, last, usd, attributes) {
  const [from, to] = [utc(`${first}T12:00`), utc(`${last}T12:00`)]
  return Array.from({ length: (to - from) / DAY_MS + 1 }, (_, day) => spend(from + day * DAY_MS, usd, attributes))
}

/** A store that is given `batches` as time passes, so that it never holds what is still to come. */
async function storeOf(t, batches, thresholds = '') {
  const stack = await startStack(t, { ...FOR_HISTORY_IN_ANY_ORDER, files: { 'thresholds.yaml': thresholds } })
  const deliver = (some) => remoteWrite(stack.queryUrl, toSeries(some))
  let stored = 0
  async function passTo(at) {
    const due = batches.filter((batch) => batch.at > stored && batch.at <= at).sort((a, b) => a.at - b.at)
    await deliver(due)
    stored = at
  }
  /** A panel's texts at that time, by figure and team. */
  async function shown(time, title = 'This month', picked = {}) {
    const to = utc(time)
    await passTo(to)
    const { panel, queries } = storePanels(picked).find((one) => one.panel.title === title)
    const cells = await shownCells(panel, await panelFrames(stack.queryUrl, panel, queries, { from: to - HOUR_MS, to }))
    return Object.fromEntries(cells.map(({ name, labels, text }) => [`${labels.team ?? ''} ${name}`.trim(), text]))
  }
  /** The month's alerts in the hours from `time`, each with its first and last minute. */
  async function alerts(time, hours) {
    const [from, to] = [utc(time), utc(time) + hours * HOUR_MS]
    await passTo(to)
    const firings = await replayRules(stack, from, to)
    const ofMonth = firings.filter(({ alert }) => /^(Team|Organization)/.test(alert))
    return ofMonth.map(({ alert, at, until }) => `${alert} ${iso(at)} ${iso(until)}`).sort()
  }
  return { deliver, shown, alerts }
}

test('at $100 a day, a month is forecast at its own length from its first minute to its last', async (t) => {
  const { shown } = await storeOf(t, daily('2023-12-01', '2024-05-01', 100))
  for (const [time, Spent, Forecast] of [
    ['2023-12-31T23:59:59.999', '$3100.00', '$3100.00'],
    ['2024-01-01T00:00', undefined, '$3100.00'],
    ['2024-01-31T00:00', '$3000.00', '$3100.00'],
    ['2024-02-01T00:00', undefined, '$2900.00'],
    ['2024-02-02T00:00', '$100.00', '$2900.00'],
    ['2024-02-29T23:59:59.999', '$2900.00', '$2900.00'],
    ['2024-03-02T00:00', '$100.00', '$3100.00'],
    ['2024-04-16T00:00', '$1500.00', '$3000.00'],
  ]) {
    assert.deepEqual(await shown(time), { ...(Spent && { Spent }), Forecast }, time)
  }
})

test("a February of 28 days holds its first and last millisecond, and neither of its neighbours'", async (t) => {
  const edges = [utc('2025-02-01T00:00'), utc('2025-03-01T00:00')].flatMap((at) => [at - 1, at])
  const { shown } = await storeOf(
    t,
    edges.map((at, index) => spend(at, 10 ** index)),
  )
  assert.equal((await shown('2025-01-31T23:59:59.999')).Spent, '$1.00')
  assert.deepEqual(await shown('2025-02-28T23:59:59.999'), { Spent: '$110.00', Forecast: '$110.00' })
  assert.equal((await shown('2025-03-01T00:00')).Spent, '$1000.00')
})

test('a costly first day is not taken for every day', async (t) => {
  const { shown } = await storeOf(t, [...daily('2025-03-01', '2025-04-01', 100), spend(utc('2025-04-01T09:00'), 700)])
  // $800, and 29 days at $150. The month's own average would give $24,000.
  assert.deepEqual(await shown('2025-04-02T00:00'), { Spent: '$800.00', Forecast: '$5150.00' })
})

test('with work on weekdays only, the forecast is within a tenth of the outcome on every day', async (t) => {
  const batches = daily('2025-05-01', '2025-07-31', 100).filter(({ at }) => new Date(at).getUTCDay() % 6 > 0)
  const { shown } = await storeOf(t, batches)
  for (const { at } of daily('2025-06-01', '2025-07-31', 0)) {
    const outcome = at < utc('2025-07-01T00:00') ? 2100 : 2300
    const { Forecast } = await shown(iso(at))
    assert.ok(Math.abs(Forecast.slice(1) / outcome - 1) < 0.1, `${iso(at)}: ${Forecast}`)
  }
})

test('a new store is averaged over the days that it has, and over at least a week', async (t) => {
  const { shown } = await storeOf(t, daily('2025-04-01', '2025-04-30', 70))
  assert.equal((await shown('2025-04-02T00:00')).Forecast, '$360.00')
  for (const day of ['08', '11', '20']) assert.equal((await shown(`2025-04-${day}T00:00`)).Forecast, '$2100.00')
})

test('a month with a gap counts both sides of it, and what arrives late', async (t) => {
  const batches = [...daily('2025-03-01', '2025-04-05', 100), ...daily('2025-04-13', '2025-04-30', 100)]
  const stack = await storeOf(t, batches)
  assert.equal((await stack.shown('2025-04-12T00:00')).Spent, '$500.00')
  // Half of the last 14 days were idle: $1,200, and 11 days at $50.
  assert.deepEqual(await stack.shown('2025-04-20T00:00'), { Spent: '$1200.00', Forecast: '$1750.00' })
  await stack.deliver(daily('2025-04-06', '2025-04-12', 100, { user: 'was-offline' }))
  assert.deepEqual(await stack.shown('2025-04-20T00:00'), { Spent: '$1900.00', Forecast: '$3000.00' })
})

test("budgets under their old names alert by calendar month, and stand beside the teams' figures", async (t) => {
  const batches = [
    ...daily('2025-01-01', '2025-03-01', 100),
    ...daily('2025-01-01', '2025-03-01', 10, { team: 'data', billing: 'overage' }),
    ...daily('2025-01-01', '2025-03-01', 1000, { billing: 'subscription' }),
  ]
  const budgets = 'organization_usd_30d: 3300\nteam_usd_30d:\n  web: 2750\n  data: 400\n  idle: 5\n'
  const { shown, alerts } = await storeOf(t, batches, budgets)

  // At midnight both budgets begin afresh. February's 28 days will be too much for web, but not for the organization.
  assert.deepEqual(await alerts('2025-01-31T23:00', 2), [
    'OrganizationOverBudget 2025-01-31T23:00 2025-01-31T23:59',
    'TeamForecastOverBudget web 2025-02-01T00:00 2025-02-01T00:59',
    'TeamOverBudget web 2025-01-31T23:00 2025-01-31T23:59',
  ])
  assert.deepEqual(await shown('2025-02-01T01:00'), { Forecast: '$3075.42', Budget: '$3300.00' })

  assert.deepEqual(await alerts('2025-02-27T23:00', 1), [
    'TeamForecastOverBudget web 2025-02-27T23:00 2025-02-27T23:59',
  ])
  const ofData = { 'data Spent': '$270.00', 'data Forecast': '$280.00', 'data Budget': '$400.00' }
  assert.deepEqual(await shown('2025-02-28T00:00', 'This month by team', { team: ['data'], user: ['nobody'] }), ofData)
  assert.deepEqual(await shown('2025-02-28T00:00', 'This month by team'), {
    ...ofData,
    'web Spent': '$2700.00',
    'web Forecast': '$2800.00',
    'web Budget': '$2750.00',
    'idle Budget': '$5.00',
  })

  assert.deepEqual(await alerts('2025-02-28T23:00', 2), [
    'OrganizationForecastOverBudget 2025-03-01T00:00 2025-03-01T00:59',
    'TeamForecastOverBudget web 2025-03-01T00:00 2025-03-01T00:59',
    'TeamOverBudget web 2025-02-28T23:00 2025-02-28T23:59',
  ])
})
