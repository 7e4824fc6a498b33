import assert from 'node:assert/strict'
import { test } from 'node:test'
import { byName, commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

/** On the model that a conversation has unless it is told otherwise. */
const DOLLAR = { output: 50_000 }

test('tools are ranked by calls and by tokens, side by side where both fit', async (t) => {
  const talk = conversation()
  talk.call('Read', {}, { content: 'x'.repeat(40_000) })
  for (const tool of ['Todo', 'Todo', 'Todo']) talk.call(tool)
  const screenOf = (COLUMNS) => commandWith(t, talk).print(['--top', '1'], { env: { COLUMNS } })
  assert.match(
    await screenOf('80'),
    /by calls \(1 of 2\) +Tools by tokens \(1 of 2\)\n.*\nTodo +3 +0 +Read +~10k +~10k\n/,
  )
  assert.match(
    await screenOf('50'),
    /by calls \(1 of 2\)\n.*\nTodo +3 +0\n\nTools by tokens \(1 of 2\)\n.*\nRead +~10k/,
  )
})

test("a period's cost is split into the same parts as a session's", async (t) => {
  const talk = conversation({ at: '2026-03-10T23:59Z' })
  talk.reply({ write: 100_000 })
  talk.wait(120_000)
  talk.reply({ read: 100_000, write: 20_000, ...DOLLAR })
  const command = commandWith(t, talk)
  const none = { rebuilds: 0, subagents: 0, advisor: 0, compaction: 0, other: 0, unexplained: 0 }
  const parts = { rereadContext: 0.02, newContext: 0.1, output: 1, ...none }
  assert.deepEqual((await command.json(['2026-03-11'])).costUsdByPart, parts)
  assert.deepEqual((await command.json()).costUsdByPart, (await command.json(['session'])).costUsdByPart)
  assert.match(
    await command.print(['2026-03-11']),
    /Where the cost went\n.*\nOutput +89% +\$1\.00\nNew context +9% +\$0\.10/,
  )
  assert.match(await command.print(['2026-03-11', '--csv']), /\npart,rereadContext,{10}0\.02,/)
})

test("a plugin's skills are totalled, also one that is called by its short name", async (t) => {
  const talk = conversation()
  for (const skill of ['kit:tidy', 'tidy', 'kit:ship', 'other:plan', 'mine']) {
    talk.slash(skill)
    talk.reply(DOLLAR, { row: { attributionSkill: skill === 'other:plan' ? undefined : skill } })
  }
  const command = commandWith(t, talk)
  const { plugins } = await command.json()
  assert.deepEqual(
    plugins.map(({ name, calls, costUsd, isEstimate }) => `${name} ${calls} ${costUsd} ${isEstimate}`),
    ['kit 3 3 false', 'other 1 1 true'],
  )
  assert.match(await command.print([]), /Skills by plugin\n.*\nkit +3 .* \$3\.00\nother +1 .* ~\$1\.00\n/)
  assert.match(await command.print(['--csv']), /\nplugin,kit,3,.*,3,0,false,,3,,\n/)
})

test("a cache that expired during a skill's turn is shown apart from the skill's cost", async (t) => {
  const talk = conversation()
  talk.reply({ write: 100_000 })
  talk.wait(3_600_000)
  talk.slash('kit:review')
  talk.reply({ write: 100_000 }, { row: { attributionSkill: 'kit:review' } })
  talk.slash('tidy')
  talk.reply({ read: 100_000, output: 5000 }, { row: { attributionSkill: 'tidy' } })
  const command = commandWith(t, talk)
  const { skills, plugins } = await command.json()
  for (const { costUsd, rebuilds, costUsdLessRebuilds } of [skills[1], plugins[0]]) {
    assert.deepEqual(
      [costUsd, rebuilds, costUsdLessRebuilds],
      [0.5, { count: 1, tokens: 100_000, costUsd: 0.48 }, 0.02],
    )
  }
  assert.match(await command.print([]), /Cost +Plus rebuilds\ntidy .*\$0\.12\nkit:review .*\$0\.02 +\$0\.48\n/)
})

/** Calls a subagent, and answers its transcript, which costs a dollar. */
function delegate(talk, asked, agentId, type = asked) {
  talk.call('Agent', { subagent_type: asked }, { usage: {} })
  const child = conversation({ session: talk.session, agentId, at: talk.state.now })
  child.user('task')
  child.reply(DOLLAR, { row: { attributionAgent: type } })
  talk.wait(10_000)
  return child
}

test('subagent calls with no transcript mark the cost of their type and their turn as incomplete', async (t) => {
  const talk = conversation()
  talk.user('one')
  const kept = [delegate(talk, 'Explore', 'a1'), delegate(talk, 'Plan', 'a2')]
  talk.user('two')
  for (const agentId of ['a3', 'a4']) delegate(talk, 'Explore', agentId)
  kept.push(delegate(talk, 'Explore', 'a5'))
  const command = commandWith(t, talk, ...kept)

  const { subagents, totals } = await command.json()
  assert.deepEqual(byName(subagents, 'callsWithoutTranscript'), { Explore: 2, Plan: 0 })
  assert.deepEqual(byName(subagents, 'isIncomplete'), { Explore: true, Plan: false })
  assert.deepEqual([totals.costUsd, totals.callsWithoutTranscript], [3, 2])
  const note = /incomplete cost: 2 Explore calls have no transcript/
  assert.match(await command.print([]), /\nExplore +4 .*\$2\.00\+ +2 calls\nPlan .*\$1\.00\n/)
  assert.match(await command.print([]), note)
  assert.match(await command.print(['--csv']), /\nsubagent,Explore,4,.*,true,2\n/)

  const session = await command.json(['session'])
  assert.deepEqual(
    [session.totals.callsWithoutTranscript, session.turns.map((turn) => turn.isIncomplete)],
    [2, [false, true]],
  )
  assert.match(
    await command.print(['session']),
    /Subagents +100% +\$3\.00\+\n[\s\S]* one .*\$2\.00\n.* two .*\$1\.00\+\n/,
  )
  assert.match(await command.print(['session']), note)
  assert.match(await command.print(['session', '--csv']), /,false,0\n.*,true,2\n$/)
})

test('nothing is missing for a refused call, a subagent of another type, or one that ran after the period', async (t) => {
  const talk = conversation()
  talk.call('Agent', { subagent_type: 'Plan' }, { isError: true })
  const children = [delegate(talk, 'general-purpose', 'a1', 'fork'), delegate(talk, 'explore', 'a2', 'Explore')]
  talk.state.now = Date.parse('2026-03-10T23:59:58Z')
  children.push(delegate(talk, 'Plan', 'a3'))
  const missing = async (...contents) =>
    (await commandWith(t, ...contents).json(['2026-03-10'])).totals.callsWithoutTranscript
  assert.deepEqual([await missing(talk, ...children), await missing(talk)], [0, 3])
})
