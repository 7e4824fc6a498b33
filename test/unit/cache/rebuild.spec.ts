import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { detectRebuild, prefixAfter } from '../../../src/core/cache/rebuild.ts'
import { noTokens } from '../../../src/core/request.ts'

const request = (cacheRead, cacheCreation, more = {}) => ({
  ...{ at: 0, model: 'a', serverTools: [], ...more },
  tokens: { ...noTokens(), cacheRead, cacheCreation, ...more.tokens },
})
const after = (...requests) => requests.reduce((prefix, next) => prefixAfter(prefix, next), undefined)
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
  const cause = (prefix, minutes) => detectRebuild(prefix, request(0, 9000, { at: prefix.at + minutes * 60_000 })).cause
  assert.deepEqual([cause(hour, 59), cause(hour, 61)], ['unknown', 'expired'])
  assert.deepEqual([cause(after(request(0, 9000)), 4), cause(after(request(0, 9000)), 6)], ['unknown', 'expired'])
})

test('what the host reports beats what was observed, except for its guess at the server', () => {
  const cause = (reported) =>
    detectRebuild(after(request(0, 9000)), request(0, 9000, { model: 'b' }), { reported }).cause
  assert.deepEqual([['tools_changed'], ['likely_server_side'], ['a_new_word']].map(cause), [
    'tools_changed',
    'model_changed',
    'model_changed',
  ])
})
