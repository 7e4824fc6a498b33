import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { NO_LEAD_UP, withPrompt, withToolCall } from '../../../src/core/cache/lead-up.ts'
import { causeText, followCache, remedyOf } from '../../../src/core/cache/rebuild.ts'
import { nameTool } from '../../../src/core/tool-call.ts'
import { request as record } from '../../harness/records.ts'

const request = (cacheRead, cacheCreation, more = {}) =>
  record({ ...more, tokens: { cacheRead, cacheCreation, ...more.tokens } })
const after = (...requests) => requests.reduce((prefix, next) => followCache(prefix, next).prefix, undefined)
const detectRebuild = (...args) => followCache(...args).rebuild
const called = (...calls) =>
  calls.reduce((leadUp, call) => withToolCall(leadUp, nameTool(...[call].flat())), NO_LEAD_UP)
const size = fc.nat(1_000_000)

test('reading all that was cached is never a rebuild, however much is written on top', () => {
  const property = fc.property(size, size, size, (read, write, growth) => {
    assert.equal(detectRebuild(after(request(read, write)), request(read + write, growth)), undefined)
  })
  fc.assert(property, { seed: 1 })
})

test('a rebuild is never more than was lost, nor more than was written', () => {
  const property = fc.property(size, size, size, (cached, read, write) => {
    const tokens = detectRebuild(after(request(0, cached)), request(read, write))?.tokens
    assert.ok(
      tokens === undefined ? cached - read <= 2000 || write <= 2000 : tokens <= cached - read && tokens <= write,
    )
  })
  fc.assert(property, { seed: 1 })
})

test('a rebuild starts above 2,000 tokens', () => {
  assert.equal(detectRebuild(after(request(0, 10_000)), request(8000, 9000)), undefined)
  assert.equal(detectRebuild(after(request(0, 10_000)), request(7999, 9000)).tokens, 2001)
})

test('expiry goes by the lifetime that the prefix was written with, counted from its last read', () => {
  const hour = after(request(0, 9000, { tokens: { cacheCreation1h: 9000 } }), request(9000, 0, { at: 3_000_000 }))
  const cause = (prefix, minutes, tokens) =>
    detectRebuild(prefix, request(0, 9000, { at: prefix.at + minutes * 60_000, tokens })).cause
  assert.deepEqual(
    [59, 61].map((minutes) => cause(hour, minutes, { cacheCreation1h: 9000 })),
    ['unknown', 'expired'],
  )
  assert.deepEqual([cause(after(request(0, 9000)), 4), cause(after(request(0, 9000)), 6)], ['unknown', 'expired'])
})

test('what the host reports beats what was observed, except for its guess at the server', () => {
  const cause = (reported) =>
    detectRebuild(after(request(0, 9000)), request(0, 9000, { modelId: 'b' }), { reported }).cause
  assert.deepEqual([['tools_changed'], ['likely_server_side'], ['a_new_word']].map(cause), [
    'tools_changed',
    'model_changed',
    'model_changed',
  ])
})

const lost = (more, evidence) => detectRebuild(after(request(0, 9000)), request(0, 9000, more), evidence)

test('a change of lifetime, speed or region between two requests is a changed setting', () => {
  for (const more of [{ tokens: { cacheCreation1h: 9000 } }, { isFast: true }, { isUsOnly: true }]) {
    assert.equal(lost(more).cause, 'settings_changed')
  }
  const afterRead = detectRebuild(after(request(9000, 0)), request(0, 9000, { tokens: { cacheCreation1h: 9000 } }))
  assert.equal(afterRead.cause, 'unknown', 'a request that only read shows no lifetime')
})

test('tool search is the cause of a changed tool list or of an unexplained loss just after it, and of no other', () => {
  const leadUp = called('ToolSearch', 'Bash')
  assert.equal(lost({}, { leadUp }).cause, 'tool_search')
  assert.equal(lost({}, { leadUp, reported: ['tools_changed'] }).cause, 'tool_search')
  assert.equal(lost({}, { leadUp: called('Bash'), reported: ['tools_changed'] }).cause, 'tools_changed')
  assert.equal(lost({ at: 400_000 }, { leadUp }).cause, 'expired')
})

test('an expiry inside a turn has a remedy of its own', () => {
  const remedy = (leadUp) => remedyOf(lost({ at: 400_000 }, { leadUp }))
  assert.match(remedy(called('Bash')), /tool call or a permission prompt/)
  assert.match(remedy(withPrompt(called('Bash'))), /before a break/)
})

test('an unknown cause shows what came just before it, and a skill beats the rest', () => {
  const text = (leadUp) => causeText(lost({}, { leadUp }))
  assert.equal(text(called(['Skill', { skill: 'review' }], 'Read')), 'cause unknown, after skill review')
  assert.equal(text(called('Read', 'Edit')), 'cause unknown, after Edit')
  assert.equal(text(withPrompt(called('Read'))), 'cause unknown, after a prompt')
})
