import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { shellOnlyWord, withSession, wordsOf } from '../../../src/mod/views/history/arguments.ts'
import { overridesFor } from '../../../src/mod/views/history/bundled-command.ts'
import { OUTPUT_LIMITS, outputSpans, paneSpans } from '../../../src/mod/views/history/output.ts'
import { textOf } from '../../../src/mod/views/rows.ts'

test('quotes hold a word together, and nothing else means anything', () => {
  assert.deepEqual(wordsOf(` 7d  --project="my app" O'Brien C:\\src\\app $HOME;* ""`), [
    '7d',
    '--project=my app',
    "O'Brien",
    'C:\\src\\app',
    '$HOME;*',
    '',
  ])
})

test('any words come back as they were, once each is quoted', () => {
  const quoted = (word) =>
    word
      .split('"')
      .map((part) => `"${part}"`)
      .join(`'"'`)
  fc.assert(
    fc.property(fc.array(fc.string()), (words) => assert.deepEqual(wordsOf(words.map(quoted).join(' ')), words)),
    { seed: 1 },
  )
})

test('what deletes, sends, writes or starts Claude Code is found in any place and spelling, but not as a project', () => {
  const found = (typed) => shellOnlyWord(wordsOf(typed))
  for (const typed of ['forget 7d', '-- forget', 'for"get"', '--json forget', '--project a forget']) {
    assert.equal(found(typed), 'forget', typed)
  }
  for (const typed of ['7d --html a', '--html=a', '--project --html']) assert.equal(found(typed), '--html', typed)
  assert.deepEqual([found('doctor'), found('backfill')], ['doctor', 'backfill'])
  assert.equal(found('FORGET all --yes'), 'FORGET')
  for (const flag of ['--apply', '--undo']) assert.equal(found(`advise ${flag} --yes`), flag)
  for (const typed of ['7d --project doctor', '--project=forget', 'forgetful']) assert.equal(found(typed), undefined)
})

test('session means this one, unless an id follows', () => {
  const passed = (typed) => withSession(wordsOf(typed), 'ID').join(' ')
  assert.equal(passed('session'), 'session ID')
  assert.equal(passed('session --top 3'), 'session ID --top 3')
  for (const typed of ['session last', 'session 3f', '7d --by session']) assert.equal(passed(typed), typed)
})

test("on Windows, a repository's variables are known in any case, and only folders on a drive or a share are searched", () => {
  const [root, path] = ['C:\\Users\\pat\\plugin', '.;C:\\node;bin;C:bin;\\\\server\\tools']
  assert.deepEqual(overridesFor(['node_options', 'LocalAppData'], path, root), {
    node_options: '',
    NODE_OPTIONS: '',
    PATH: 'C:\\node;\\\\server\\tools',
  })
  const usual = 'C:\\Program Files\\nodejs'
  assert.deepEqual(overridesFor(['Path'], path, root), { Path: usual, PATH: usual, NODE_OPTIONS: '' })
})

test('bold and dim become tones, and no other code reaches the terminal', () => {
  assert.deepEqual(outputSpans('\x1b[1m\x1b[36mModels\x1b[39m\x1b[22m\r\n\x1b[2mCost\x1b[22m\x1b[2J\x07'), [
    ['Models', 'bold'],
    ['\n', undefined],
    ['Cost', 'inactive'],
    ['\ufffd[2J\ufffd', undefined],
  ])
})

test('output past either limit is cut at a whole line, and says so', () => {
  const shown = (count, line) => textOf(...paneSpans(Array(count).fill(line).join('\n'))).split('\n')
  assert.deepEqual(shown(OUTPUT_LIMITS.lines, 'a'), Array(OUTPUT_LIMITS.lines).fill('a'))
  const note = 'The rest is too long for a pane. Run it in a shell.'
  assert.deepEqual(shown(OUTPUT_LIMITS.lines + 1, 'a'), [...Array(OUTPUT_LIMITS.lines).fill('a'), note])
  assert.deepEqual(shown(9, 'a'.repeat(20_000)), [...Array(2).fill('a'.repeat(20_000)), note])
})
