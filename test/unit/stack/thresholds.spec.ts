import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parse } from 'yaml'
import { thresholdRules } from '../../../src/stack/cli/thresholds.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { DEPLOY } from '../../harness/compose.ts'

const shipped = (name) => readFileSync(join(DEPLOY, name), 'utf8')

/** The thresholds in force, by name and team. */
function inForce(t, own, defaults = shipped('prometheus/thresholds.yaml')) {
  const deploy = writeFiles(scratchFolder(t), {
    'prometheus/thresholds.yaml': defaults,
    ...(own && { 'thresholds.yaml': own }),
  })
  const { rules } = parse(thresholdRules(deploy)).groups[0]
  return Object.fromEntries(
    rules.map(({ record, labels, expr }) => [`${record.slice(20)} ${labels?.team ?? ''}`.trim(), expr]),
  )
}

test("an admin's values replace the defaults of those names only, however the file was saved", (t) => {
  const own =
    '\ufeffuser_usd_24h: $1,200.50\r\none_rebuild_usd: Off\r\nteam_usd_30d:\r\n  007: 10 # a team\r\n  "a: b": "20"\r\n'
  const { one_rebuild_usd, ...usual } = inForce(t)
  assert.equal(one_rebuild_usd, 'vector(5)')
  assert.deepEqual(inForce(t, own), {
    ...usual,
    user_usd_24h: 'vector(1200.5)',
    'team_usd_30d 007': 'vector(10)',
    'team_usd_30d a: b': 'vector(20)',
  })
  assert.deepEqual(inForce(t, '# nothing yet\n'), inForce(t))
  assert.equal(inForce(t, shipped('thresholds.example.yaml')).organization_usd_30d, 'vector(50000)')
})

test("budgets that were written into the release's own file still hold", (t) => {
  const edited = shipped('prometheus/thresholds.yaml').replaceAll('# - {', '- {')
  assert.equal(inForce(t, undefined, edited)['team_usd_30d platform'], 'vector(10000)')
})

test('a mistake is named', (t) => {
  for (const [own, message] of Object.entries({
    'user_usd: 5': /user_usd is no threshold\. They are repeated_rebuilds, /,
    'user_usd_24h: 1,5': /user_usd_24h must be a number/,
    'user_usd_24h: 1) or vector(2': /must be a number/,
    'team_usd_30d: 500': /a line for each team/,
    'team_usd_30d:\n  platform: lots': /platform must be a number/,
    'user_usd_24h: 1\nuser_usd_24h: 2': /unique at line 2/,
    'user_usd_24h=300': /a name and a number/,
    'version: 2': /version must be 1/,
  })) {
    assert.throws(() => inForce(t, own), message)
  }
})
