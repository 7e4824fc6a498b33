import assert from 'node:assert/strict'
import { test } from 'node:test'
import { commandWith } from '../../harness/command.ts'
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
    const output = await command.print(['session', ...form])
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
