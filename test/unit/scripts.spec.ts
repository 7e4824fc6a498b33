import assert from 'node:assert/strict'
import { test } from 'node:test'
import { selectTests } from '../../scripts/select-tests.ts'

const suitesOf = (files) => [...new Set(files.map((file) => file.split('/')[1]))]

test('a suite that is named replaces the usual ones, and any other word narrows by path', () => {
  const usual = ['unit', 'host']
  assert.deepEqual(suitesOf(selectTests(usual, [])), ['host', 'unit'])
  assert.deepEqual(suitesOf(selectTests(usual, ['unit'])), ['unit'])
  assert.deepEqual(suitesOf(selectTests(usual, ['meter/'])), ['host', 'unit'])
  assert.deepEqual(selectTests(usual, ['unit', 'scripts']), ['test/unit/scripts.spec.ts'])
})
