import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { eventually } from '../../harness/eventually.ts'
import { serve } from '../../harness/serve.ts'
import { call, desk, replying, subagent, WIDTHS } from './desk.ts'

const usage = (read, write) => ({ usage: { input: 0, output: 0, read, write } })

const SCRIPT = replying({
  go: [
    subagent('look', usage(0, 100_000), '調査'),
    call('Read', { file_path: 'nowhere' }, usage(0, 100_000)),
    usage(100_000, 0),
  ],
  look: [{ ...usage(0, 40_000), model: 'local\u001b[31m' }],
  more: [usage(100_000, 0)],
})
const AGENTS = ['--agents', JSON.stringify({ 調査: { description: 'Looks', prompt: 'Look.' } })]
const rates = { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 }
const options = { prices: JSON.stringify({ overrides: { 'local\u001b[31m': rates } }) }
const env = { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' }

const scrollTo = (at, pattern, key = 'Down') =>
  eventually(() => {
    at.press(key)
    assert.match(at.flat(), pattern)
  })

const PANE = /By model|This session:|Destination/

async function closed(at) {
  // A pane that is being drawn again after a reload can miss a key, and is blank for a moment.
  await eventually(async () => {
    if (PANE.test(at.flat())) at.press('Escape')
    await sleep(500)
    assert.doesNotMatch(at.flat(), PANE)
  })
}

for (const columns of WIDTHS) {
  test(`at ${columns} columns, the pane accounts for the session over a reload and /compact, until /clear`, async (t) => {
    const at = await desk(t, { columns, rows: 100, script: SCRIPT, args: AGENTS, env, options })
    await at.turn('go')
    await at.say('/turnmeter')
    await at.reads(/This session: \$1\.22 · 4 requests · hit 29% · 1 rebuild/)
    await at.reads(/claude-opus-5-6 3 100k 200k (0 0 )?33% \$1\.02/)
    await at.reads(/local\ufffd\[31m 1 /)
    await at.reads(/By agent .* main 3 .*\$1\.02 .*調査 1 .*\$0\.20/)
    await at.reads(/Requests over time .*█.*▲.* Latest requests/)
    await at.reads(/cause unknown 1 100k \$0\.48/)
    await scrollTo(at, /Status .*Destination: none/)
    await at.reads(/Tools .*Agent 調査 1 0 0/)
    await at.reads(/Read 1 1 0/)

    const rows = at.screen().split('\n')
    const end = (pattern) => rows.map((row) => pattern.exec(row)?.[0]).find(Boolean)
    assert.equal(
      end(/調査 +1 .*\$0\.20/).length + 2,
      end(/main +3 .*\$1\.02/).length,
      'a wide character takes two cells',
    )

    await at.reload()
    await scrollTo(at, /This session: \$1\.22 · 4 requests/, 'Up')
    await closed(at)
    await at.turn('more')
    await at.say('/compact')
    await at.sees(/context compacted/)
    await at.say('/turnmeter')
    await at.reads(/This session: \$1\.24 · 6 requests.*\d compaction /)
    await closed(at)

    await at.say('/clear')
    await at.sees(/context -\/400k/)
    await at.say('/turnmeter')
    await at.reads(/This session: \$0\.00 · 0 requests · hit - · 0 rebuilds/)
    assert.doesNotMatch(at.flat(), /By model|Not counted/)
    at.assertNoFaults()
  })
}

test('an open pane follows new requests and the export', async (t) => {
  let status = 200
  const collector = await serve((_, response) => response.writeHead(status).end('{}'))
  t.after(collector.close)
  const at = await desk(t, { script: SCRIPT, options: { endpoint: collector.url } })
  await at.say('/turnmeter')
  await at.reads(/0 requests.*Destination: http/)
  status = 401
  await at.say('more')
  await at.reads(/This session: \$0\.02 · 1 request.*Last error: .*401/)
  at.assertNoFaults()
})

test('the pane opens during a turn', async (t) => {
  const at = await desk(t, { script: replying({ slow: [{ holdMs: 600_000 }] }) })
  await at.say('slow')
  await at.reads(/done: slow/)
  await at.say('/turnmeter')
  await at.reads(/This session/)
})

test('on the main screen of a short terminal, the pane scrolls to its end', async (t) => {
  const at = await desk(t, { columns: 80, rows: 24, script: SCRIPT, env: { CLAUDE_CODE_NO_FLICKER: '0' } })
  await at.turn('more')
  await at.say('/turnmeter')
  await at.reads(/This session: \$0\.02/)
  await scrollTo(at, /Destination: none/)
  await closed(at)
})
