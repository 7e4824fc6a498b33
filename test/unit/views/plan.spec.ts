import assert from 'node:assert/strict'
import { test } from 'node:test'
import { followPlan, ownOutlook, reportedWindows } from '../../../src/mod/views/plan/own-windows.ts'
import { HOUR } from '../../harness/plan.ts'
import { entry } from '../../harness/records.ts'

test("10,000 requests in a window are kept in a bounded size, and a session's part leaves out the one before /clear", () => {
  const windows = []
  for (let index = 0; index <= 10_000; index++) {
    const limits = [{ kind: 'five_hour', percent: Math.floor(index / 200), resetsAt: 5 * HOUR }]
    const loop = { session: index < 4000 ? 'before' : 'after' }
    followPlan(
      windows,
      entry({ at: index * 1000, sentAt: index * 1000 - 500, usd: 0.01, plan: 'included', loop, limits }),
    )
  }
  assert.ok(JSON.stringify(windows).length < 12_000)
  assert.equal(ownOutlook(windows[0], 'after', 3 * HOUR).own.toFixed(1), '30.0')
})

test('a level that only Claude Code has yet is shown, and is not kept', () => {
  const windows = []
  followPlan(windows, entry({ limits: [{ kind: 'five_hour', percent: 5, resetsAt: HOUR }] }))
  const reported = (percentUsed, now) =>
    reportedWindows(windows, [{ kind: 'five_hour', percentUsed, resetsAt: new Date(HOUR).toISOString() }], now).map(
      (window) => ownOutlook(window, 's', now).percent,
    )
  assert.deepEqual([reported(9, 1), reported(5, 2), reported(100, HOUR)], [[9], [5], []])
})
