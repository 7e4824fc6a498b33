// The real Claude Code runs with the mod, and the command then reads the transcripts that it wrote.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { byName, commandAt } from '../../harness/command.ts'
import { ADVISOR, assertDollars, bash, busyDay, subagent, TOKEN_METRICS } from '../../harness/conversation.ts'
import { exporting, replies } from '../../harness/exporting.ts'
import { remove } from '../../harness/history.ts'

const cold = { usage: { input: 0, write: 100_000 } }
const hit = { usage: { input: 0, read: 100_000 } }
const miss = { usage: { input: 0, read: 20_000, write: 80_000 } }
const after = { usage: { read: 15_000, write: 6000 } }
const compaction = { text: '<summary>So far.</summary>', usage: { read: 100_000, output: 900 } }
const script = replies({ cold, hit, miss, after, compaction })

/** Asserts that both saw the same tokens and these rebuilds, with the journal and without. The advisor's tokens are in transcripts alone. */
async function assertAgree({ dev, sink }, rebuiltByCause, byModsCause = rebuiltByCause) {
  const joined = await commandAt(dev.home).json(['rebuilds'])
  assert.deepEqual(Object.fromEntries(joined.causes.map(({ cause, tokens }) => [cause, tokens])), byModsCause)
  const { totals: withJournal } = await commandAt(dev.home).json()

  const command = commandAt(dev.home)
  remove(join(command.config, 'turnmeter'), command.history)
  const report = await command.json()
  const advisor = report.serverTools.find(({ name }) => name === 'advisor')?.tokens
  for (const metric of Object.keys(TOKEN_METRICS)) {
    assert.equal(report.totals.tokens[metric] - (advisor?.[metric] ?? 0), sink.total(metric), metric)
  }
  assertDollars(report.totals.costUsd, sink.total('cost'))
  assert.equal(report.totals.unexplained.costUsd, 0)
  const { causes, totals } = await command.json(['rebuilds'])
  assert.deepEqual(Object.fromEntries(causes.map(({ cause, tokens }) => [cause, tokens])), rebuiltByCause)
  assert.deepEqual(sink.total('rebuiltTokens', 'cause'), byModsCause)
  assert.equal(totals.count, sink.total('rebuilds'))
  assertDollars(totals.costUsd, sink.total('rebuildCost'))
  assert.deepEqual([report.skipped, report.totals], [[], withJournal])
  return report
}

test('they agree on a day with tools, parallel subagents, the advisor and a lost cache', async (t) => {
  const run = await exporting(t, { script: busyDay })
  const { total_cost_usd } = await run.dev.ask('go')
  // The host tells its guess at the cause to the mod, and leaves it out of the transcript.
  const { totals, subagents, serverTools } = await assertAgree(run, { unknown: 46_500 }, { server_side: 46_500 })
  assertDollars(totals.costUsd, total_cost_usd)
  const { main: _, ...requests } = run.sink.total('requests', 'agent.type')
  assert.deepEqual(byName(subagents, 'requests'), requests)
  assert.deepEqual([serverTools[0].calls, serverTools[0].tokens.input], [1, ADVISOR.input])
})

test('they agree through a change of model and of effort, a compaction and /clear', async (t) => {
  const run = await exporting(t, { script })
  const session = run.dev.converse()
  await session.say('cold')
  await session.control({ subtype: 'set_model', model: 'sonnet' })
  for (const prompt of ['miss', '/effort high', 'miss', '/compact', 'after', '/clear', 'miss'])
    await session.say(prompt)
  await session.end()
  const { skills } = await assertAgree(run, { model_changed: 80_000, effort_changed: 80_000, compaction: 6000 })
  assert.deepEqual(skills, [])
})

test('they agree on a session that is resumed, and on one forked from it', async (t) => {
  const run = await exporting(t, { script })
  const { session_id } = await run.dev.ask('cold')
  await run.dev.ask('miss', ['--resume', session_id])
  await run.dev.ask('hit', ['--resume', session_id])
  const fork = await run.dev.ask('miss', ['--resume', session_id, '--fork-session'])
  await assertAgree(run, { resume: 160_000 })
  const { groups } = await commandAt(run.dev.home).json(['--by', 'session'])
  assert.deepEqual(byName(groups, 'requests'), { [session_id]: 3, [fork.session_id]: 1 })
})

test("they agree on a forked subagent that loses its parent's cache", async (t) => {
  const script = ({ prompt, step }) => {
    if (prompt.includes('forked task')) return miss
    return prompt === 'go' && step === 0 ? { tools: [subagent('forked task', 'fork')], ...cold } : hit
  }
  const run = await exporting(t, { script, env: { CLAUDE_CODE_FORK_SUBAGENT: '1' } })
  await run.dev.ask('go')
  const { subagents, totals } = await assertAgree(run, { unknown: 80_000 })
  assert.deepEqual([byName(subagents, 'requests'), totals.toolCalls], [{ fork: 1 }, 1])
})

test('a real skill is one skill, by its tool and by its command, with exact figures', async (t) => {
  const script = ({ prompt, step }) =>
    prompt === 'go' && step === 0 ? { tools: [{ name: 'Skill', input: { skill: 'tidy' } }, bash('pwd')] } : {}
  const { dev } = await exporting(t, { script })
  writeFiles(dev.home, { '.claude/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\nTidy up.' })
  await dev.ask('go', ['--allowedTools', 'Skill'])
  await dev.ask('/tidy')
  const { skills } = await commandAt(dev.home).json()
  assert.deepEqual(
    skills.map(({ name, calls, requests, isEstimate }) => ({ name, calls, requests, isEstimate })),
    [{ name: 'tidy', calls: 2, requests: 2, isEstimate: false }],
  )
})
