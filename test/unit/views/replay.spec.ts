import assert from 'node:assert/strict'
import { test } from 'node:test'
import { applyPatch, parsePatch } from 'diff'
import * as fc from 'fast-check'
import { appliedDiff, proposedDiff, verdictOf } from '../../../src/mod/views/replay/change.ts'
import { DIFF_LIMITS, diffOf, hunksOf } from '../../../src/mod/views/replay/diff.ts'
import { EditLog, HISTORY_LIMITS } from '../../../src/mod/views/replay/edit-log.ts'
import { recordEdit } from '../../../src/mod/views/replay/recorder.ts'

const numbered = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('')

test('the diff that is drawn turns the old text into the new', () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\n', '\tc\n', '\n', '+d\n', '\\e\n', '@@\n'), { size: 'medium' })
  fc.assert(
    fc.property(text, text, (oldLines, newLines) => {
      const [before, after] = [oldLines.join(''), newLines.join('')]
      fc.pre(before !== '' && after !== '' && before !== after)
      const { source, added, removed } = diffOf(hunksOf(before, after))
      assert.equal(applyPatch(before, `${source}\n`), after)
      assert.equal(added - removed, newLines.length - oldLines.length)
    }),
    { seed: 1 },
  )
})

test('no content puts a control character in the diff, other than tabs and newlines', () => {
  const text = fc.string({ unit: fc.integer({ min: 1, max: 0xa0 }).map((code) => String.fromCharCode(code)) })
  fc.assert(
    fc.property(text, text, (before, after) => !/[^\P{Cc}\t\n]/u.test(diffOf(hunksOf(before, after)).source)),
    { seed: 1 },
  )
  assert.equal(diffOf(hunksOf('', 'a\r\n\tb\r\n')).source, '@@ -1,0 +1,2 @@\n+a\n+\tb')
})

test("a diff past a limit is cut to one that parses and fits the host's drawing, and keeps its true counts", () => {
  const wide = diffOf(hunksOf(numbered(30_000, 'x'.repeat(600)), numbered(40_000, 'y')))
  assert.deepEqual([wide.added, wide.removed], [40_000, 30_000])
  assert.ok(wide.source.length < DIFF_LIMITS.characters + 1000)
  assert.equal(parsePatch(wide.source)[0].hunks[0].lines.length, 160)
  assert.deepEqual(wide.notes, [
    "Only the first 160 of the diff's 70,000 lines are shown.",
    'Lines are cut at 500 characters.',
  ])
})

test('a write that Claude Code did not compare is not shown as no change', () => {
  const write = (originalFile) =>
    appliedDiff({ tool: 'Write' }, { type: 'update', content: 'new', originalFile, structuredPatch: [] })
  assert.match(write(null).notes[0], /made no diff/)
  assert.equal(write(null).added, undefined)
  assert.deepEqual(write('new').notes, ['No lines differ.'])
})

test('a MultiEdit shows each of its replacements, applied or not', () => {
  const edits = [
    { old_string: 'b', new_string: 'B' },
    { old_string: 'd', new_string: 'D' },
  ]
  const call = { tool: 'MultiEdit', edits }
  assert.equal(proposedDiff(call, 'a\r\nb\r\nc\r\nd\r\n').source, '@@ -2,1 +2,1 @@\n-b\n+B\n@@ -4,1 +4,1 @@\n-d\n+D')
  assert.equal(appliedDiff(call, { structuredPatch: hunksOf('a\nb\nc\nd\n', 'a\nB\nc\nD\n') }).added, 2)
})

test('only an edit that reached the file is applied', () => {
  assert.equal(verdictOf({ result: {} }).status, 'applied')
  assert.equal(verdictOf({ result: { staged: true } }).status, 'denied')
  assert.deepEqual(verdictOf({ deny: 'Not here.' }), { status: 'denied', reason: 'Not here.' })
  assert.deepEqual(verdictOf({ result: { error: 'No such cell' } }), { status: 'failed', reason: 'No such cell' })
  assert.equal(verdictOf(undefined).status, 'failed')
})

test('a refused path is looked at only inside the project, and any arguments are survived', async () => {
  const touched = []
  const host = { root: async () => '/project', stat: async (path) => touched.push(path) && { size: 1, mtimeMs: 1 } }
  const session = {
    meter: { agents: { typeOf: () => 'main' } },
    host: { after: () => ({ cancel() {} }), files: { read: async () => 'a' } },
  }
  for (const file_path of ['/etc/x', '/project/../x', '/project-2/x', '//server/share', 7, undefined, '/project/x']) {
    const call = { tool: 'Edit', file_path, old_string: null, edits: [null, 3] }
    assert.equal((await recordEdit(session, host, {}, call, { deny: 'no' })).status, 'denied')
  }
  assert.deepEqual(touched, ['/project/x'])
})

test('the history forgets its oldest edits past its limits, and stays on the edit on show', () => {
  const history = new EditLog()
  const add = (id, size) => history.add({ turn: { id }, diff: { source: 'x'.repeat(size) } })
  for (let turn = 0; turn < 1000; turn++) add(`${turn}`, 10)
  assert.equal(history.edits.length, HISTORY_LIMITS.edits)
  history.toTurn(2)
  add('later', 10)
  assert.equal(history.current.turn.id, '998')
  for (let edit = 0; edit < 100; edit++) add('large', 80_000)
  assert.equal(history.edits.length, HISTORY_LIMITS.characters / 80_000)
})
