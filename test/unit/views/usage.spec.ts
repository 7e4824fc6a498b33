import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { Lines } from '../../../src/mod/views/lines.ts'
import { rowText } from '../../../src/mod/views/rows.ts'
import { usageRows } from '../../../src/mod/views/usage/pane.ts'
import { countEntry, countToolCall, emptySummary } from '../../../src/mod/views/usage/summary.ts'
import { MAX_NAMES } from '../../../src/mod/views/usage/tally.ts'
import { emptyTimeline, MAX_SLOTS, plot } from '../../../src/mod/views/usage/timeline.ts'
import { entry } from '../../harness/records.ts'

const report = (totals) => usageRows(totals, [], 88).map(rowText).join('\n')

test('10,000 requests of 1,000 differently named subagents are all counted, in a bounded number of rows', () => {
  const totals = emptySummary()
  const rowsAfter = (from, to) => {
    for (let index = from; index < to; index++) {
      const agent = `agent-${Math.floor(index / 10)}`
      const rebuild = { tokens: 3000, cause: 'expired' }
      countEntry(
        totals,
        entry({ at: index * 5000, agentId: agent, agentType: agent, usd: 0.25, rebuildUsd: 0.01, rebuild }),
      )
      countToolCall(totals, { tool: `mcp__${agent}__x`, kind: 'mcp', outcome: 'ok', resultSize: 1 })
    }
    return usageRows(totals, [], 88).length
  }
  assert.equal(rowsAfter(0, 5000), rowsAfter(5000, 10_000))
  assert.equal(totals.agents.length, MAX_NAMES + 1)
  assert.match(report(totals), /This session: \$2,500\.00 · 10,000 requests/)
  assert.match(report(totals), /^others +8,000 .*\$2,000\.00$/m)
  assert.equal(report(JSON.parse(JSON.stringify(totals))), report(totals))
})

test('the timeline keeps every request in the slot of its time, however far it has widened', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(30 * 86_400_000), { minLength: 1 }), (times) => {
      const timeline = emptyTimeline()
      for (const at of times) plot(timeline, entry({ at }))
      const slotOf = (at) => Math.floor(Math.max(0, at - times[0]) / timeline.slotMs)
      assert.ok(timeline.slots.length <= MAX_SLOTS)
      assert.deepEqual(
        timeline.slots.flatMap((slot, index) => Array(slot.requests).fill(index)),
        times.map(slotOf).sort((a, b) => a - b),
      )
    }),
    { seed: 1 },
  )
})

test("an unpriced model is never shown at the host's guess, or as free", () => {
  const guessed = entry({
    model: 'my-deployment',
    usd: undefined,
    hostUsd: 7,
    rebuild: { tokens: 9000, cause: 'expired' },
  })
  const totals = emptySummary()
  const said = []
  const lines = new Lines({ usageLines: 'turn' }, (line) => said.push(line))
  lines.beginTurn('main')
  for (const each of [guessed, entry({ usd: 1 })]) {
    countEntry(totals, each)
    lines.entry(each)
  }
  lines.endTurn('main', 'answer')
  assert.match(report(totals), /This session: \$1\.00\+unpriced/)
  assert.match(report(totals), /^my-deployment .* unpriced$/m)
  assert.match(said[0], /^Cache rebuilt: 9k tokens · unpriced · cache expired\./)
  assert.match(said[1], /^2 requests .* \$1\.00\+unpriced$/)
})

test('rebuild lines can be turned off, and a name cannot reach the terminal as a command', () => {
  const said = []
  const lines = new Lines({ usageLines: 'request', rebuildLines: false }, (line) => said.push(line))
  lines.entry(entry({ model: 'a\u001b[2J', outcome: 'interrupted', rebuild: { tokens: 9000, cause: 'expired' } }))
  assert.deepEqual(said, ['a\ufffd[2J · read 0 (-) · wrote 0 · fresh 0 · interrupted'])
})
