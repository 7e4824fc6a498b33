import assert from 'node:assert/strict'
import { test } from 'node:test'
import { amountMeant } from '../../../src/mod/budget/budgets.ts'

test('an amount is taken as people type it, and anything unclear is not guessed', () => {
  const meant = {
    20: 20,
    ' $7.50 ': 7.5,
    '7,50': 7.5,
    '1,000': 1000,
    '+5': 5,
    '5$': 5,
    '10 dollars': 10,
    'Go on by $1,250.00': 1250,
    Stop: 0,
    no: 0,
    '': 0,
    0: 0,
  }
  for (const [typed, amount] of Object.entries(meant)) assert.equal(amountMeant(typed), amount, typed)
  for (const typed of ['yes', '-5', '1.000', '1e9', '5 or 10', '50%', '€5'])
    assert.equal(amountMeant(typed), undefined, typed)
})
