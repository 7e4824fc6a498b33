import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { ADVISOR, bash } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'

const script = replies({
  go: [
    { text: 'Looking.', tools: [bash('pwd')], advisor: ADVISOR, usage: { read: 50_000, write: 50_000 } },
    { text: 'A long answer, in many pieces.', chunks: 7, usage: { write: 50_000 } },
  ],
})

/** Without what differs between any two runs: ids and times. */
const steady = (text) =>
  text
    .replace(/[\da-f]{8}-[\da-f-]{27}|(msg|toolu|req)_[\da-f]{22}/g, 'ID')
    .replace(/"(\w+_ms|timestamp|\w+_at)":("[^"]*"|[\d.]+)/g, '"$1":0')

/** The first row lists what is installed, so it names the mod, its command, and that a mod serves a command. */
function withoutInventory(text) {
  return text.replace(/^\{"type":"system","subtype":"init".*$/m, (row) => {
    const { plugins, slash_commands, capabilities, ...rest } = JSON.parse(row)
    return JSON.stringify([
      { ...rest, messaging_socket_path: undefined },
      capabilities.filter((name) => name !== 'prompts_screened_v1'),
      plugins.filter(({ name }) => name !== 'turnmeter'),
      slash_commands.filter((name) => !['turnmeter', 'replay'].includes(name)),
    ])
  })
}

for (const format of [['text'], ['json'], ['stream-json', '--verbose', '--include-partial-messages']]) {
  test(`the model gets, and -p prints as ${format[0]}, the same with and without the mod`, async (t) => {
    const { sink, dev } = await exporting(t, { script })
    const observe = async (plugins) => {
      const { code, stdout, stderr } = await dev.run(['-p', 'go', '--output-format', ...format], { plugins })
      const sent = steady(JSON.stringify(dev.api.requests.splice(0).map(({ body }) => body)))
      return { code, stderr, rows: steady(withoutInventory(stdout)).split('\n'), sent }
    }
    const without = await observe([])
    assert.match(without.rows.join(), /A long answer/)
    assert.deepEqual(await observe([ROOT]), without)
    assert.equal(sink.total('requests'), 2)
  })
}

test('a turn goes through unchanged when every call that the mod makes is refused', async (t) => {
  const { sink, dev } = await exporting(t, { script })
  const refuser = dev.mod(
    'refuser',
    `const refuse = ($, e, next) => (next.origin.plugin === 'turnmeter' ? { deny: 'no' } : next(e))
    export function register(on) {
      on('fs.*', refuse)
      on('http.*', refuse)
      on('state.*', refuse)
      on('session.usage', refuse)
      on('agent.list', refuse)
    }`,
  )
  assert.equal((await dev.ask('go', [], { plugins: [refuser, ROOT] })).result, 'A long answer, in many pieces.')
  assert.equal(sink.requests.length, 0, 'the refusals took effect')
})

test('no request waits for a collector that hangs', async (t) => {
  const { sink, dev } = await exporting(t, { script })
  let isReleased = false
  sink.answer = (response) => response.on('close', () => (isReleased = true))
  const session = dev.converse()
  for (let turn = 0; turn < 3; turn++) await session.say('go')
  assert.ok(sink.requests.length > 0)
  assert.ok(!isReleased, 'the turns ended while the first export was still open')
})
