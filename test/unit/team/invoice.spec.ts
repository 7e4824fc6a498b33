import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { allocate } from '../../../src/cli/team/invoice/allocate.ts'
import { centsIn } from '../../../src/cli/team/invoice/amount.ts'

const partsOf = (amounts) => amounts.map((meteredUsd, at) => ({ name: `team-${at}`, meteredUsd }))
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0)

test('the parts of any invoice add up to it, each within a cent of its share, in whatever order they come', () => {
  const metered = fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 1e11 }))
  const amounts = fc.array(metered, { minLength: 1, maxLength: 60 }).filter((all) => sum(all) > 0)
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 1e11 }), amounts, (cents, units) => {
      const parts = partsOf(units.map((unit) => unit / 1e4))
      const shares = allocate(cents, parts)
      assert.equal(sum(shares), cents)
      for (const [at, share] of shares.entries()) {
        assert.ok(Number.isInteger(share) && Math.abs(share - (cents * units[at]) / sum(units)) < 1.001)
        if (units[at] === 0) assert.equal(share, 0)
      }
      assert.deepEqual(allocate(cents, parts.toReversed()).toReversed(), shares)
    }),
    { seed: 16, numRuns: 500 },
  )
})

test("a spare cent goes to the largest remainder, then by name, and never by a sum's last digits", () => {
  assert.deepEqual(allocate(100, partsOf([1, 2, 4])), [14, 29, 57])
  assert.deepEqual(allocate(10_000, partsOf([0.3, 0.1 + 0.2, 0.3])), [3334, 3333, 3333])
})

test('an amount is read as people write it, and one that could mean two things is refused', () => {
  const spellings = ['12345.67', '$12,345.67', '12.345,67', '12 345,67 USD', "12'345.67", ' US$ 12345,67 ']
  assert.deepEqual(new Set(spellings.map(centsIn)), new Set([1_234_567]))
  assert.deepEqual(['0', '19.9', '1,234', '1,23,456.78'].map(centsIn), [0, 1990, 123_400, 12_345_678])
  assert.throws(() => centsIn('1.234'), /thousands or in tenths of a cent/)
  assert.throws(() => centsIn(',234.56'), /single quotes/)
  assert.throws(() => centsIn('9'.repeat(14)), /up to a trillion/)
  for (const text of ['-5', '1e3', '€12', '12,34,5', 'NaN', '']) assert.throws(() => centsIn(text), /US dollars/)
})
