import assert from 'node:assert/strict'
import { test } from 'node:test'
import { outlookOf, tightest } from '../../../src/core/plan/forecast.ts'
import { Sampler } from '../../../src/core/plan/sampler.ts'
import { outlookText } from '../../../src/core/plan/wording.ts'
import { DAY, HOUR, MINUTE, windowsFrom } from '../../harness/plan.ts'
import { request } from '../../harness/records.ts'

const said = (minute, readings, usual) =>
  outlookText(outlookOf(windowsFrom(readings, usual).at(-1), minute * MINUTE), minute * MINUTE)

// biome-ignore format: minute and percent
const RISING = [[60, 5], [100, 40], [110, 45], [120, 50]]

test('at 10 points in the last 20 minutes, the other 50 take 100 minutes', () => {
  assert.equal(said(120, RISING), '50%, full in ~1h 40m, resets in 3h 0m')
})

test('the forecast moves out while nothing is used, and is gone after half an hour', () => {
  assert.equal(said(130, RISING), '50%, full in ~2h 30m, resets in 2h 50m')
  assert.equal(said(151, RISING), '50%, resets in 2h 29m')
})

test('nothing is said of being full if the reset comes first, the pace is not known, or it is full already', () => {
  // biome-ignore format: minute and percent
  for (const [readings, text] of [
    [[[100, 48], [120, 50]], '50%'],
    [[[120, 92]], '92%'],
    [[[100, 92], [120, 92]], '92%'],
    [[[100, 92], [120, 100]], '100%'],
  ]) assert.equal(said(120, readings), `${text}, resets in 3h 0m`)
})

test('a burst of a few seconds is no pace, so the average since the window opened stands in', () => {
  // biome-ignore format: minute and percent
  assert.equal(said(120, [[119.9, 75], [120, 80]]), '80%, full in ~30m, resets in 3h 0m')
})

test("a week's pace is its average, nights included, and a first morning counts as a day", () => {
  const week = { kind: 'seven_day', resetsAt: 7 * DAY }
  // biome-ignore format: minute and percent
  assert.equal(said(2880, [[2820, 30], [2880, 40]], week), '40%, full in ~3d 0h, resets in 5d 0h')
  assert.equal(said(120, [[120, 20]], week), '20%, full in ~4d 0h, resets in 6d 22h')
})

test('after a reset, the pace owes nothing to the window before', () => {
  const next = { resetsAt: 10 * HOUR }
  // biome-ignore format: minute and percent
  const readings = [[280, 60], [299, 99], [305, 1, next], [320, 2, next]]
  assert.equal(said(320, readings), '2%, resets in 4h 40m')
  assert.equal(outlookOf(windowsFrom(readings)[0], 301 * MINUTE).percentPerHour, undefined)
})

test('a lower reading from a slow response is old, and one that was asked for later is a real fall', () => {
  assert.match(said(125, [...RISING, [125, 41, { sentAt: 101 * MINUTE }]]), /^50%/)
  assert.equal(said(125, [...RISING, [125, 10]]), '10%, resets in 2h 55m')
})

test('the tightest window is the one that stops the work', () => {
  const of = (short, week) => {
    const outlooks = [
      { kind: '5h', resetsAt: 4 * HOUR, ...short },
      { kind: '7d', resetsAt: 4 * DAY, ...week },
    ]
    assert.equal(tightest(outlooks.toReversed(), 0).kind, tightest(outlooks, 0).kind)
    return tightest(outlooks, 0).kind
  }
  assert.equal(of({ percent: 20 }, { percent: 60 }), '7d')
  assert.equal(of({ percent: 20, fullAt: HOUR }, { percent: 60, fullAt: DAY }), '5h')
  assert.equal(of({ percent: 92 }, { percent: 60, fullAt: DAY }), '5h')
  assert.equal(of({ percent: 100 }, { percent: 99, fullAt: MINUTE }), '5h')
  assert.equal(of({ percent: 100 }, { percent: 100 }), '7d')
})

test('a level is kept when it changes, each minute, and for a new session, but not once more with no response', () => {
  const sampler = new Sampler()
  const take = (second, percentUsed, more) => {
    const limits = [{ kind: 'five_hour', percentUsed, resetsAt: new Date(HOUR).toISOString() }]
    return sampler.take(limits, request({ at: second * 1000, tokens: { input: 1 }, ...more }))?.[0].percent
  }
  const failed = { outcome: 'error', tokens: {} }
  assert.deepEqual([take(0, 0), take(10, 0), take(20, 1), take(79, 1), take(80, 1)], [0, undefined, 1, undefined, 1])
  assert.equal(take(81, 1, { loop: { session: 'next' } }), 1)
  assert.deepEqual([take(900, 1, failed), take(901, 100, failed), take(3601, 99)], [undefined, 100, undefined])
})
