import assert from 'node:assert/strict'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { commandWith } from '../../harness/command.ts'
import { unpackPage } from '../../harness/page-contents.ts'
import { apiUsage, conversation } from '../../harness/transcript.ts'

function expensive() {
  const main = conversation({ session: 'abc-1' })
  main.user('read the log')
  main.call('Read', { file_path: '/var/log/huge.log' }, { usage: { write: 100_000 }, content: 'x'.repeat(200_000) })
  main.reply({ read: 100_000, output: 10_000 })
  main.user('now ask around')
  const iterations = [{ type: 'advisor_message', model: 'claude-fable-5-2', ...apiUsage({ input: 100_000 }) }]
  main.reply({ write: 100_000 }, { extraUsage: { iterations } })
  const child = conversation({ session: main.session, agentId: 'a1', at: main.state.now })
  child.user('search')
  child.reply({ output: 50_000 }, { row: { attributionAgent: 'Explore' } })
  main.wait(60_000)
  main.user('thanks')
  main.reply({ read: 100_000 })
  child.wait(120_000)
  child.reply({ output: 50_000 })
  return [main, child]
}

test("a session's cost is split into parts that add up, with its turns and largest results", async (t) => {
  const command = commandWith(t, ...expensive())
  const { totals, costUsdByPart, turns, subagents, largestResults } = await command.json(['session'])
  const parts = { rereadContext: 0.06, newContext: 0.5, rebuilds: 0.48, output: 0.2, subagents: 2, advisor: 0.8 }
  assert.deepEqual(costUsdByPart, { ...parts, compaction: 0, other: 0, unexplained: 0 })
  assert.equal(totals.costUsd, 4.04)
  // The subagent outlives its turn, and is still that turn's cost.
  assert.deepEqual(
    turns.map(({ costUsd }) => costUsd),
    [0.72, 3.3, 0.02],
  )
  assert.deepEqual(
    subagents.map(({ agentType, costUsd }) => [agentType, costUsd]),
    [['Explore', 2]],
  )
  assert.deepEqual([largestResults[0].tool, largestResults[0].estimatedResultTokens], ['Read', 50_000])
})

test('prompts and inputs are quoted on the screen, and in nothing that is passed on', async (t) => {
  const command = commandWith(t, ...expensive())
  assert.match(
    await command.print(['session']),
    /2 .*now ask around .*\$3\.30\n[\s\S]*Read +\/var\/log\/huge\.log .*~50k/,
  )
  for (const form of [['--json'], ['--csv'], ['--html', '-']]) {
    const printed = await command.print(['session', ...form])
    const output = form[0] === '--html' ? unpackPage(printed).text : printed
    assert.match(output, /3\.3/)
    assert.doesNotMatch(output, /ask around|huge\.log/)
  }
})

test('a session is chosen by the start of its id, or as the last, also within a project', async (t) => {
  const later = conversation({ session: 'abd-2', cwd: '/srv/api', at: '2026-04-01' })
  later.reply({ output: 1 })
  const command = commandWith(t, later, ...expensive())
  const chosen = async (...args) => (await command.json(['session', ...args])).session.id
  assert.deepEqual(
    [await chosen('last'), await chosen('ABC'), await chosen('--project', 'app')],
    ['abd-2', 'abc-1', 'abc-1'],
  )
  for (const [id, message] of [
    ['ab', /2 sessions start with "ab"/],
    ['zz', /No session .* "zz"/],
  ]) {
    const { code, stderr } = await command.run(['session', id])
    assert.equal(code, 1)
    assert.match(stderr, message)
  }
})

test("a subagent's id, with or without agent-, finds its session and names its cost", async (t) => {
  const later = conversation({ session: 'zzz-2', at: '2026-04-01' })
  later.reply({ output: 1 })
  const command = commandWith(t, later, ...expensive())
  for (const id of ['a1', 'agent-a1', 'Agent-A'])
    assert.equal((await command.json(['session', id])).session.id, 'abc-1')
  assert.match(
    await command.print(['session', 'a1']),
    /Subagent a1 \(Explore\) ran in this session: 2 requests, \$2\.00/,
  )
})

test("a turn's context is where it ended, and the JSON has both ends", async (t) => {
  const talk = conversation()
  talk.user('go on until it is done')
  talk.call('Read', {}, { usage: { write: 26_500 } })
  talk.call('Read', {}, { usage: { read: 26_500, write: 268_500 } })
  talk.reply({})
  const child = conversation({ session: talk.session, agentId: 'a1', at: talk.state.now })
  child.reply({ write: 9000 })
  const command = commandWith(t, talk, child)
  const [turn] = (await command.json(['session'])).turns
  assert.deepEqual([turn.contextTokens, turn.endContextTokens], [26_500, 295_000])
  assert.match(await command.print(['session']), /Context +Cost\n.* 295k +\$/)
  assert.match(await command.print(['session', '--csv']), /\n1,[^,]+,26500,.*,295000,false,0\n$/)
})

/** What `session --short` prints when `feed` has had its standard input. */
async function statusLine(t, feed, args = []) {
  const later = conversation({ session: 'zzz-2', at: '2026-04-01' })
  later.reply({ output: 50_000 })
  const child = commandWith(t, later, ...expensive()).start(['session', ...args, '--short'])
  child.stdin.on('error', () => {})
  feed(child.stdin)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  assert.deepEqual([code, stderr], [0, ''])
  return stdout
}

test("a status line's JSON names the session, whether or not its pipe is closed", async (t) => {
  const json = JSON.stringify({ padding: 'é'.repeat(100_000), session_id: 'abc-1' })
  assert.match(await statusLine(t, (input) => input.end(json)), /^session abc-1: \$4\.04 /)
  assert.match(await statusLine(t, (input) => input.write(json)), /^session abc-1: \$4\.04 /)
  assert.match(await statusLine(t, (input) => input.end(json), ['last']), /^session zzz-2: \$1\.00 /)
})

test("a status line's session that has made no request gets a line of its own", async (t) => {
  assert.equal(await statusLine(t, (input) => input.end('{"session_id":"abc"}')), 'session abc: no requests\n')
})

test('input that is silent, empty or names no session leaves the last session', async (t) => {
  const feeds = [() => {}, (input) => input.end(), (input) => input.write('hello'), (input) => input.end('null')]
  for (const feed of feeds) assert.match(await statusLine(t, feed), /^session zzz-2: \$1\.00 /)
})
