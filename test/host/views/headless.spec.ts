import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { machine } from '../../harness/claude.ts'

const EVERYTHING_ON = { usageLines: 'request', rebuildLines: true, band: true }

/** Each prompt writes a file, and the second request of each loses the cache. */
async function busy(t) {
  const person = await machine(t, { options: EVERYTHING_ON, settings: { permissions: { allow: ['Write'] } } })
  const write = { name: 'Write', input: { file_path: join(person.work, 'a.txt'), content: 'text' } }
  person.api.script = ({ step }) => ({
    tools: step === 0 ? [write] : undefined,
    usage: { input: 0, output: 0, write: 100_000 },
  })
  return person
}

test('headless, /turnmeter answers in text, which the model does not get', async (t) => {
  const person = await busy(t)
  const session = person.converse()
  await session.say('go')
  const { result } = await session.say('/turnmeter')
  assert.match(result, /This session: \$1\.00 · 2 requests · hit 0% · 1 rebuild/)
  assert.match(result, /^claude-opus-5-6 +2 +0 +200k +0 +0 +0% +\$1\.00$/m)
  assert.match(result, /^cause unknown +1 +100k +\$0\.48$/m)
  assert.match(result, /^Write +1 +0 +0 /m)
  assert.match(result, /^Destination: none/m)
  assert.match(
    (await session.say('/turnmeter  STATUS ')).result,
    /^(turnmeter: )?Destination: none.*\nJournal: kept.*\nHistory: .*\nShell: .*bin$/,
  )
  assert.match((await session.say('/turnmeter adopt')).result, /There is no destination/)
  await session.say('again')
  assert.doesNotMatch(JSON.stringify(person.api.requests.at(-1).body.messages), /This session:|Destination/)
  await session.end()
})

test('with every view on, a headless run prints the same rows as it does without the mod', async (t) => {
  const kinds = async (overrides) => {
    const person = await busy(t)
    const { stdout, stderr } = await person.run(['-p', 'go', '--output-format', 'stream-json', '--verbose'], overrides)
    const rows = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    assert.equal(rows.at(-1).result, 'ok')
    return [stderr, ...rows.map((row) => `${row.type} ${row.subtype}`)]
  }
  assert.deepEqual(await kinds({}), await kinds({ plugins: [] }))
})
