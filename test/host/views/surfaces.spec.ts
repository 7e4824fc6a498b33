import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { machine } from '../../harness/claude.ts'

test('the drawings pass "claude plugin test"', async (t) => {
  const { code, stdout, stderr } = await (await machine(t)).run(['plugin', 'test', ROOT])
  assert.equal(code, 0, stdout + stderr)
  assert.match(stdout + stderr, /draw on every surface/)
})
