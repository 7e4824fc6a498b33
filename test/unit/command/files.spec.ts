import assert from 'node:assert/strict'
import { appendFileSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { MAX_LINE_BYTES } from '../../../src/cli/transcripts/lines/lines.ts'
import { byName, commandAt, commandWith } from '../../harness/command.ts'
import { writeCorpus } from '../../harness/corpus.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'

const isPosix = process.platform !== 'win32'

function sample() {
  const talk = conversation({ cwd: '/home/dev/café' })
  talk.slash('revue-détaillée')
  talk.call('Read', {}, { usage: { input: 3, output: 40, write: 9000 }, content: '“naïve” 🙂\n'.repeat(40_000) })
  talk.call('Grep', {}, { usage: {}, content: 'déjà vu' })
  talk.reply({ input: 1, output: 7, write: 9500 })
  return talk
}

const SAVED = {
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with a byte order mark': (text) => `\ufeff${text}`,
  'with no final newline': (text) => text.trimEnd(),
  'with blank lines and stray spaces': (text) => text.replaceAll('\n', ' \t\n\n  '),
  'with spaces after separators': (text) => text.replaceAll('":', '": ').replaceAll(',"', ', "'),
  'with accents escaped': (text) =>
    text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  'as UTF-16LE': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'as UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
}

for (const [how, save] of Object.entries(SAVED)) {
  test(`a transcript saved ${how} gives the same report`, async (t) => {
    const talk = sample()
    const clean = await commandWith(t, talk).json(['--by', 'project'])
    assert.deepEqual([clean.totals.requests, clean.skills[0].name], [3, 'revue-détaillée'])
    assert.deepEqual(await commandWith(t, { [talk.path]: save(jsonl(talk.rows)) }).json(['--by', 'project']), clean)
  })
}

test('broken lines are skipped and named, in every form of output, and the rest counts', async (t) => {
  const talk = sample()
  const lost = conversation()
  const [torn, glued] = [JSON.stringify(lost.reply({ output: 500 })), JSON.stringify(lost.reply({ output: 500 }))]
  const lines = jsonl(talk.rows).split('\n')
  lines.splice(2, 0, torn.slice(0, -40), 'not json', '{broken}', `{"type":"queue-operation","content":"cut${glued}`)
  const command = commandWith(t, { [talk.path]: lines.join('\n') })
  const { totals, skipped } = await command.json()
  assert.equal(totals.tokens.output, 47)
  assert.deepEqual(skipped, [{ path: join(command.config, talk.path), reason: 'broken', lines: 4, firstLine: 3 }])
  const said = /Skipped 4 broken lines in\s+\S+\.jsonl\s+\(from\s+line\s+3\)/
  assert.match(await command.print([]), said)
  assert.match(await command.print(['--html', '-']), said)
  for (const form of ['--short', '--csv']) assert.match((await command.run([form])).stderr, said)
})

test('a file that cannot be read is named, and a link that loops is followed once', { skip: !isPosix }, async (t) => {
  const command = commandWith(t, sample())
  const [projects, path] = [join(command.config, 'projects'), join(command.config, 'projects/knot.jsonl')]
  symlinkSync(path, path)
  symlinkSync(projects, join(projects, 'again'))
  const { totals, skipped } = await command.json()
  assert.equal(totals.requests, 3)
  assert.deepEqual(skipped.at(-1), { path, reason: 'unreadable', code: 'ELOOP' })
})

test('a line of 50 MB is read, and one past the limit is skipped and reported', async (t) => {
  const talk = conversation()
  talk.call('Read', {}, { content: 'a "b"\n'.repeat(5_600_000) })
  const command = commandWith(t, talk)
  const path = join(command.config, talk.path)
  truncateSync(path, Buffer.byteLength(jsonl(talk.rows)) + MAX_LINE_BYTES + 1)
  appendFileSync(path, `\n${jsonl([talk.reply({ output: 10 })])}`)
  const { totals, tools, skipped } = await command.json()
  assert.deepEqual([totals.tokens.output, byName(tools, 'estimatedResultTokens')], [11, { Read: 50_400_000 / 4 }])
  assert.deepEqual(skipped, [{ path, reason: 'too_long', lines: 1, firstLine: 3 }])
  assert.match(await command.print([]), /Skipped 1 line over 128 MiB/)
})

test('an input large enough for several threads is counted whole, also with few addresses to spare', async (t) => {
  const command = commandWith(t)
  const { requests, toolCalls } = writeCorpus(command.config, 55e6)
  const limited = ['/bin/sh', '-c', 'ulimit -v 1500000 && exec "$@"', 'sh']
  for (const wrap of process.platform === 'linux' ? [[], limited] : [[]]) {
    const { totals, skipped } = await command.json(['--no-index'], { wrap })
    assert.deepEqual([totals.requests, totals.toolCalls, skipped], [requests, toolCalls, []])
  }
})

test('CLAUDE_CONFIG_DIR is honoured, and a folder that is not there is named', async (t) => {
  const { config } = commandWith(t, sample())
  const stranger = commandWith(t)
  assert.match(await stranger.print([]), /No requests were found in/)
  assert.equal((await commandAt(stranger.home, { CLAUDE_CONFIG_DIR: config }).json()).totals.requests, 3)
  const { code, stderr } = await stranger.run([], { env: { CLAUDE_CONFIG_DIR: `${config}-typo` } })
  assert.equal(code, 1)
  assert.match(stderr, /CLAUDE_CONFIG_DIR names .*-typo, which does not exist/)
})
