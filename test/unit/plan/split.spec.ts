import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { splitWindow } from '../../../src/core/plan/split.ts'
import { lastStep } from '../../../src/core/plan/window.ts'
import { MINUTE, windowsFrom } from '../../harness/plan.ts'

const sum = (values) => values.reduce((all, value) => all + value, 0)
const tidy = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, +value.toFixed(6)]))

/**
 * Plays an account that starts at 10% and takes 2 points a dollar. An event is a request, `{ who, usd }`, or `{ other }`
 * points used on another machine. Each takes `minutes`. Answers the estimate by name, and the truth.
 */
function play(events, { hasOwn = false, round = (level) => Math.round(level * 10) / 10 } = {}) {
  const [readings, charges, truth] = [[], [], { other: 0 }]
  let [minute, level] = [0, 10]
  for (const { who, usd = 0, other = 0, weight = 1, minutes = 1 } of events) {
    minute += minutes
    const points = other + usd * 2 * weight
    if (who) readings.push([minute, round(hasOwn ? level + points : level)])
    if (who) charges.push({ who, usd, at: minute * MINUTE })
    level += points
    truth[who ?? 'other'] = (truth[who ?? 'other'] ?? 0) + points
  }
  const { shares, elsewhere } = splitWindow(windowsFrom(readings)[0], charges)
  const found = { ...elsewhere }
  for (const [index, { who }] of charges.entries()) found[who] = (found[who] ?? 0) + shares[index]
  return { found: tidy(found), truth }
}

const work = (who, ...costs) => costs.map((usd) => ({ who, usd }))
const LAST = { who: 'b', usd: 0 }

test('two sessions get what they used, though each reading lacks its own request', () => {
  const { found } = play([...work('a', 1, 5, 0.5), ...work('b', 0.25, 2), ...work('a', 3), LAST])
  assert.deepEqual(found, { beforeFirstReading: 10, whileIdle: 0, unexplained: 0, a: 19, b: 4.5 })
})

test('so they do where each reading has its own request, and the first is then before the first reading', () => {
  const { found } = play([...work('a', 1, 5, 0.5), ...work('b', 0.25, 2), ...work('a', 3)], { hasOwn: true })
  assert.deepEqual(found, { beforeFirstReading: 12, whileIdle: 0, unexplained: 0, a: 17, b: 4.5 })
})

test('growth while this machine was idle is elsewhere, but for its last request before that', () => {
  const { found } = play([...work('a', 1, 1, 3), { other: 8, minutes: 60 }, ...work('b', 2, 1), LAST])
  assert.deepEqual(found, { beforeFirstReading: 10, whileIdle: 8, unexplained: 0, a: 10, b: 6 })
})

test('a jump in the middle of work that its requests cannot explain is elsewhere', () => {
  const { found } = play([...work('a', 1, 1, 1), { other: 25 }, ...work('b', 1, 1), LAST])
  assert.deepEqual(found, { beforeFirstReading: 10, whileIdle: 0, unexplained: 25, a: 6, b: 4 })
})

test('with one request before a pause and one after, there is no rate, and the growth is elsewhere', () => {
  const { found } = play([...work('a', 0.5), { other: 39, minutes: 60 }, LAST])
  assert.deepEqual(found, { beforeFirstReading: 10, whileIdle: 40, unexplained: 0, a: 0, b: 0 })
})

test('a person who sends a prompt every ten minutes is not taken for another machine', () => {
  const { found } = play([1, 2, 1, 3, 0].map((usd) => ({ who: 'a', usd, minutes: 10 })))
  assert.deepEqual(found, { beforeFirstReading: 10, whileIdle: 0, unexplained: 0, a: 14 })
})

test("another machine's steady use is not passed off as rounding, one point at a time", () => {
  const alongside = Array.from({ length: 20 }, () => [{ other: 1, minutes: 0 }, ...work('b', 0.01)]).flat()
  const { found } = play([...work('a', 2, 2, 2, 2), ...alongside], { round: Math.floor })
  assert.ok(found.unexplained > 17 && found.b < 2, JSON.stringify(found))
})

test('of a third of a point elsewhere in each of 100 pauses, over half shows through whole percents', () => {
  const day = () => [...work('a', ...Array(20).fill(0.01)), { other: 0.33, minutes: 30 }]
  const { found } = play(Array.from({ length: 100 }, day).flat(), { round: Math.floor })
  assert.ok(found.whileIdle > 17 && found.whileIdle < 34, JSON.stringify(found))
})

test('with whole percents, uneven weights and another machine in the pauses, each part is within 4 points', () => {
  const request = fc.record({
    who: fc.constantFrom('a', 'b'),
    usd: fc.integer({ min: 1, max: 40 }).map((cents) => cents / 100),
    weight: fc.constantFrom(0.7, 1, 1.3),
    minutes: fc.constantFrom(0.2, 1, 2),
  })
  const stretch = fc.tuple(fc.array(request, { minLength: 20, maxLength: 40 }), fc.integer({ min: 0, max: 10 }))
  const property = fc.property(fc.array(stretch, { minLength: 2, maxLength: 3 }), fc.boolean(), (stretches, hasOwn) => {
    const events = stretches.flatMap(([requests, other]) => [{ other, minutes: 20 }, ...requests])
    const { found, truth } = play([...events, LAST], { hasOwn, round: Math.floor })
    const other = found.beforeFirstReading + found.whileIdle + found.unexplained - 10
    for (const [name, points] of Object.entries(truth)) assert.ok(Math.abs({ ...found, other }[name] - points) < 4)
  })
  fc.assert(property, { seed: 14, numRuns: 300 })
})

test('whatever the readings and requests, the parts add up to the reading and none is negative', () => {
  const minute = fc.integer({ min: 0, max: 3000 }).map((tenths) => tenths / 10)
  const percent = fc.oneof(
    fc.nat(100),
    fc.nat(1000).map((tenths) => tenths / 10),
  )
  const readings = fc.array(fc.tuple(minute, percent, fc.nat(300)), { minLength: 1, maxLength: 60, size: 'max' })
  const usd = fc.oneof(fc.constant(0), fc.double({ min: 1e-6, max: 50, noNaN: true }))
  const property = fc.property(
    readings,
    fc.array(fc.tuple(minute, usd), { maxLength: 99, size: 'max' }),
    (read, made) => {
      const inOrder = (rows) => rows.toSorted(([a], [b]) => a - b)
      const charges = inOrder(made).map(([at, usd]) => ({ at: at * MINUTE, usd }))
      const windows = windowsFrom(
        inOrder(read).map(([at, level, took]) => [at, level, { sentAt: (at - took) * MINUTE }]),
      )
      for (const window of windows) {
        const { shares, elsewhere } = splitWindow(window, charges)
        const parts = [...shares, ...Object.values(elsewhere)]
        assert.ok(parts.every((part) => part >= 0))
        assert.ok(Math.abs(sum(parts) - lastStep(window).percent) < 1e-9)
      }
    },
  )
  fc.assert(property, { seed: 14, numRuns: 1000 })
})
