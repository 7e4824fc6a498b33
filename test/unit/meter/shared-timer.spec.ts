import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { sharedTimer } from '../../../src/mod/shared-timer.ts'

function hostTimers(t) {
  const host = { now: 0, set: 0, timers: [] }
  t.mock.method(performance, 'now', () => host.now)
  host.after = sharedTimer((ms, callback) => {
    host.set++
    host.timers.push({ at: host.now + ms, callback })
  })
  host.pass = (ms) => {
    const end = host.now + ms
    while (host.timers.sort((a, b) => a.at - b.at)[0]?.at <= end) {
      const { at, callback } = host.timers.shift()
      host.now = at
      callback()
    }
    host.now = end
  }
  return host
}

test('each timer that is not cancelled fires once, at its time', (t) => {
  const step = fc.record({ ms: fc.nat(50), cancels: fc.option(fc.nat(20)), thenMs: fc.nat(20) })
  const property = fc.property(fc.array(step, { size: 'medium' }), (steps) => {
    const host = hostTimers(t)
    const timers = []
    for (const { ms, cancels, thenMs } of steps) {
      const timer = { due: [host.now + ms], fired: [] }
      timers.push(
        Object.assign(
          timer,
          host.after(ms, () => timer.fired.push(host.now)),
        ),
      )
      if (timers[cancels]?.fired.length === 0) Object.assign(timers[cancels], { due: [] }).cancel()
      host.pass(thenMs)
    }
    host.pass(100)
    for (const { due, fired } of timers) assert.deepEqual(fired, due)
  })
  fc.assert(property, { seed: 20270102, numRuns: 300 })
})

test('a thousand time limits that are cancelled at once cost the host one timer', (t) => {
  const host = hostTimers(t)
  for (let count = 0; count < 1000; count++) {
    host.after(2000, assert.fail).cancel()
    host.pass(1)
  }
  assert.equal(host.set, 1)
})
