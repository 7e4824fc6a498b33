import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { excerptsAt } from '../../../src/cli/transcripts/excerpts.ts'
import { titleOf } from '../../../src/cli/transcripts/titles.ts'
import { commandWith } from '../../harness/command.ts'
import { unpackPage } from '../../harness/page-contents.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'

const custom = (customTitle) => (talk) => ({ type: 'custom-title', customTitle, sessionId: talk.session })
const ai = (aiTitle) => (talk) => ({ type: 'ai-title', aiTitle, sessionId: talk.session })
const summary = (text, leaf) => (talk) => ({ type: 'summary', summary: text, leafUuid: leaf ?? talk.rows[1].uuid })

/** A session whose title rows come after its first answer. */
function titled(session, ...titles) {
  const talk = conversation({ session })
  talk.user('first\n  prompt')
  talk.reply({ output: 1 })
  for (const title of titles) talk.rows.push(title(talk))
  talk.user('second prompt')
  talk.reply({ output: 1 })
  return talk
}

async function titlesShown(command, ...args) {
  const screen = await command.print(['--by', 'session', '--top', 'all', ...args])
  return Object.fromEntries([...screen.matchAll(/^(s\d) +(.*?) +app +2026/gm)].map(([, id, title]) => [id, title]))
}

test("a person's title beats Claude Code's, then a summary, then the first prompt, and the latest of a kind wins", async (t) => {
  const command = commandWith(
    t,
    titled('s1', custom('old name'), custom('my name'), ai('made up'), summary('summed up')),
    titled('s2', ai('old guess'), ai('made up'), summary('summed up')),
    titled('s3', summary('old summary'), summary('summed up')),
    titled('s4'),
    titled('s5', summary('of an earlier session', 'a-row-of-another-file')),
    titled('s6', ai('made up'), custom('my name'), custom('')),
    titled('s7', ai(7), () => ({ type: 'custom-title', customTitle: 'of its parent', sessionId: 's1' })),
  )
  const first = 'first prompt'
  const expected = { s1: 'my name', s2: 'made up', s3: 'summed up', s4: first, s5: first, s6: 'made up', s7: first }
  assert.deepEqual(await titlesShown(command), expected)
  assert.match(await command.print(['session', 's1']), /^Session s1 in .*\nmy name\n\n/)
})

test('the first prompt is the first that was answered, less what an editor added', async (t) => {
  const [goal, editor] = [conversation({ session: 's1' }), conversation({ session: 's2' })]
  goal.user('<command-name>/model</command-name>\n<command-args>opus</command-args>')
  goal.user('<command-name>/goal</command-name>\n<command-args>tidy up</command-args>')
  editor.user(['<ide_opened_file>a.ts</ide_opened_file>', 'fix this'].map((text) => ({ type: 'text', text })))
  for (const talk of [goal, editor]) talk.reply({ output: 1 })
  assert.deepEqual(await titlesShown(commandWith(t, goal, editor)), { s1: '/goal tidy up', s2: 'fix this' })
})

test('a session has its title in a period in which only its subagent worked', async (t) => {
  const child = conversation({ session: 's1', agentId: 'a1', at: '2026-03-11' })
  child.user('the task of the subagent')
  child.reply({ output: 1 })
  const command = commandWith(t, titled('s1', ai('made up')), child)
  assert.deepEqual(await titlesShown(command, '2026-03-11'), { s1: 'made up' })
})

test('a title is on the screen as plain text, and in no other form and no file', async (t) => {
  const command = commandWith(t, titled('s1', custom('secret \x1b[2Jplan')))
  for (const view of [['--by', 'session'], ['session'], ['session', 'secret']]) {
    assert.match(await command.print(view), /secret \ufffd\[2Jplan/)
    for (const form of [['--json'], ['--csv'], ['--short'], ['--html', '-']]) {
      const printed = await command.print([...view, ...form])
      assert.doesNotMatch(form[0] === '--html' ? unpackPage(printed).text : printed, /secret \S*2Jplan/)
    }
  }
  const files = readdirSync(command.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const holders = files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes('2Jplan'))
  assert.ok(files.length > 1)
  assert.deepEqual(
    holders.map(({ name }) => name),
    ['s1.jsonl'],
  )
})

test('a session is found by words of its title, where no id matches', async (t) => {
  const missing = '0123abcd-0000-4000-8000-000000000000'
  const command = commandWith(
    t,
    titled('s1', ai('Fix the Login bug')),
    titled('s2', ai('Fix the login bug in the café')),
    titled('s3', ai(`Compare s1 with ${missing}`)),
  )
  const chosen = async (...words) => (await command.json(['session', ...words])).session.id
  assert.deepEqual(
    [
      await chosen('CAFE\u0301', 'login'),
      await chosen('fix the login bug'),
      await chosen('s1'),
      await chosen('compare'),
    ],
    ['s2', 's1', 's1', 's3'],
  )
  for (const [words, message] of [
    ['login', /2 sessions have "login" in their title.*s1 "Fix the Login bug"/],
    ['logout', /No session .*"logout"/],
    [missing, /No session /],
  ]) {
    const { code, stderr } = await command.run(['session', words])
    assert.equal(code, 1)
    assert.match(stderr, message)
  }
})

test('a file that is gone, or is no transcript, gives no words, and a broken line hides none', (t) => {
  const rows = jsonl(titled('s1', ai('made up')).rows)
  const { config } = commandWith(t, { 's1.jsonl': `{broken\n${rows}`, 'journal.bin': `\n${rows}` })
  const wordsIn = (name) => [
    titleOf('s1', [join(config, name)]),
    excerptsAt(join(config, name), new Set([1, 2])).get(2),
  ]
  assert.deepEqual(wordsIn('s1.jsonl'), ['made up', 'first prompt'])
  for (const name of ['gone.jsonl', 'journal.bin']) assert.deepEqual(wordsIn(name), ['', undefined])
})
