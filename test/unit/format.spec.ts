import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { dollars } from '../../src/core/format/numbers.ts'

test('dollars carry their sign before the symbol', () => {
  assert.deepEqual([-1.5, -1234.567, -0.001, 0, 0.004].map(dollars), [
    '-$1.50',
    '-$1,234.57',
    '$0.00',
    '$0.00',
    '<$0.01',
  ])
})

test('any number of cents reads back from its text', () => {
  const property = fc.property(fc.integer(), (cents) => {
    assert.equal(Number(dollars(cents / 100).replace(/[$,.]/g, '')), cents)
  })
  fc.assert(property, { seed: 11 })
})
