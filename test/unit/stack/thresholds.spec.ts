import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parse } from 'yaml'
import { renameNotices, thresholdRules } from '../../../src/stack/cli/thresholds.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { DEPLOY } from '../../harness/compose.ts'

const shipped = (name) => readFileSync(join(DEPLOY, name), 'utf8')

function deployWith(t, own, defaults = shipped('prometheus/thresholds.yaml')) {
  return writeFiles(scratchFolder(t), {
    'prometheus/thresholds.yaml': defaults,
    ...(own && { 'thresholds.yaml': own }),
  })
}

/** The thresholds in force, by name and team. */
function inForce(...files) {
  const { rules } = parse(thresholdRules(deployWith(...files))).groups[0]
  return Object.fromEntries(
    rules.map(({ record, labels, expr }) => [`${record.slice(20)} ${labels?.team ?? ''}`.trim(), expr]),
  )
}

test("an admin's values replace the defaults of those names only, however the file was saved", (t) => {
  const own =
    '\ufeffuser_usd_24h: $1,200.50\r\none_rebuild_usd: Off\r\nteam_usd_month:\r\n  007: 10 # a team\r\n  "a: b": "20"\r\n'
  const { one_rebuild_usd, ...usual } = inForce(t)
  assert.equal(one_rebuild_usd, 'vector(10)')
  assert.deepEqual(inForce(t, own), {
    ...usual,
    user_usd_24h: 'vector(1200.5)',
    'team_usd_month 007': 'vector(10)',
    'team_usd_month a: b': 'vector(20)',
  })
  assert.deepEqual(inForce(t, '# nothing yet\n'), inForce(t))
  assert.equal(inForce(t, shipped('thresholds.example.yaml')).organization_usd_month, 'vector(50000)')
})

test("budgets that were written into the release's own file still hold", (t) => {
  const edited = shipped('prometheus/thresholds.yaml').replaceAll('# - {', '- {')
  assert.equal(inForce(t, undefined, edited)['team_usd_month platform'], 'vector(10000)')
})

test('budgets for 30 days hold for the month, in either file, and the admin is told to rename them', (t) => {
  const own = 'organization_usd_30d: 900\nteam_usd_30d:\n  web: 40\n'
  const renamed = own.replaceAll('30d', 'month')
  assert.deepEqual(inForce(t, own), {
    ...inForce(t),
    organization_usd_month: 'vector(900)',
    'team_usd_month web': 'vector(40)',
  })
  assert.equal(
    renameNotices(deployWith(t, own))[1],
    'team_usd_30d in deploy/thresholds.yaml now holds for each calendar month (UTC), not the last 30 days. Rename it to team_usd_month.',
  )
  assert.deepEqual(renameNotices(deployWith(t, renamed)), [])

  const edited = shipped('prometheus/thresholds.yaml').replaceAll('# - {', '- {').replaceAll('_usd_month', '_usd_30d')
  assert.equal(inForce(t, undefined, edited)['team_usd_month platform'], 'vector(10000)')
  assert.deepEqual(inForce(t, renamed, edited), inForce(t, own))
  assert.match(
    renameNotices(deployWith(t, undefined, edited))[0],
    /^team_usd_30d in deploy\/prometheus\/thresholds.yaml/,
  )
})

test('a mistake is named', (t) => {
  for (const [own, message] of Object.entries({
    'user_usd: 5': /user_usd is no threshold\. They are repeated_rebuilds, /,
    'user_usd_24h: 1,5': /user_usd_24h must be a number/,
    'user_usd_24h: 1) or vector(2': /must be a number/,
    'team_usd_month: 500': /a line for each team/,
    'team_usd_month:\n  platform: lots': /platform must be a number/,
    'user_usd_24h: 1\nuser_usd_24h: 2': /unique at line 2/,
    'user_usd_24h=300': /a name and a number/,
    'organization_usd_30d: 1\norganization_usd_month: 2': /old name of organization_usd_month/,
    'version: 2': /version must be 1/,
  })) {
    assert.throws(() => inForce(t, own), message)
  }
})

test("a conflict that an upgrade left in the release's own file is named, with the way out", (t) => {
  const conflict = `<<<<<<< Updated upstream\n${shipped('prometheus/thresholds.yaml')}=======\n>>>>>>> Stashed changes\n`
  assert.throws(
    () => inForce(t, undefined, conflict),
    /prometheus\/thresholds.yaml has a merge conflict.*git checkout HEAD/,
  )
})
