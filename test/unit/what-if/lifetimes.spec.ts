import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { findingsOf } from '../../../src/cli/advise/advice.ts'
import { AgentFiles } from '../../../src/cli/advise/agent-files.ts'
import { Replay } from '../../../src/cli/advise/replay.ts'
import { EVERYTHING } from '../../../src/cli/history/filter.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { commandWith } from '../../harness/command.ts'
import { cleanUp, historyIn } from '../../harness/history.ts'
import { journaled, pageOf } from '../../harness/journal.ts'
import { agentFile, jobs, startedBy, subagents } from '../../harness/lifetimes.ts'
import { week } from '../../harness/weeks.ts'

const VARIABLE = 'CLAUDE_CODE_PROMPT_CACHE_TTL'
const APPLY = ['advise', '--apply', '--yes']
const named = ({ setting, value, onlyFor }) => [setting, value, onlyFor].filter(Boolean).join(' ')
const advised = ({ advice }) =>
  advice
    .filter(({ setting }) => setting !== 'routes')
    .map((one) => [one, one.alongside].filter(Boolean).map(named).join(' + '))
const costsOf = ({ policies }) => Object.fromEntries(policies.map((one) => [named(one), one.costUsd]))

// The week costs $93.125 on 5 minutes and $7.586 on 1 hour. The jobs write 25M tokens: $125 on 5 minutes, $200 on 1 hour.

test('work that pauses gets the hour and jobs keep five minutes, and the general settings still mean everything', async (t) => {
  const command = commandWith(t, ...week(), ...jobs())
  const report = await command.json(['advise'])
  assert.deepEqual(advised(report), [`promptCacheTtl 1h + ${VARIABLE} 5m headless`])
  assert.deepEqual([report.costUsd, report.together.costUsd], [218.125, 132.586])
  assert.deepEqual(
    [costsOf(report)['promptCacheTtl 1h'], costsOf(report)[`${VARIABLE} 1h headless`]],
    [207.586, 293.125],
  )
  assert.equal(new Set(report.policies.map(({ setting, value }) => `${setting} ${value}`)).size, report.policies.length)

  assert.match(await command.print(APPLY), /also reaches headless runs.*CLAUDE_CODE_PROMPT_CACHE_TTL=5m claude -p/)
  assert.deepEqual(JSON.parse(readFileSync(join(command.config, 'settings.json'), 'utf8')), { promptCacheTtl: '1h' })
  const half = await command.json(['advise'])
  assert.deepEqual(
    [advised(half), half.now.costUsd, half.together.costUsd],
    [[`${VARIABLE} 5m headless`], 207.586, 132.586],
  )

  // The next day's work has the hour, and the jobs after it do not.
  const later = [week({ days: 6, is1h: true })[5], ...jobs({ days: 1, from: Date.UTC(2026, 2, 7, 20) })]
  later.forEach(command.save)
  assert.deepEqual(advised(await command.json(['advise'])), [])
})

test('where all is on the hour, only the jobs are told to change, and nothing is written', async (t) => {
  const command = commandWith(t, ...week({ is1h: true }), ...jobs({ is1h: true }))
  const report = await command.json(['advise'])
  assert.deepEqual([advised(report), report.together.costUsd], [[`${VARIABLE} 5m headless`], 132.586])
  assert.match(await command.print(APPLY), /for you to do.*=5m claude -p …\nThere is nothing to apply/)
  assert.ok(!existsSync(join(command.config, 'settings.json')))
  command.save({ 'settings.json': { env: { [VARIABLE]: '1h' } } })
  assert.equal((await command.json(['advise'])).advice[0].obstacle, `${VARIABLE} is set in a settings file`)
})

test('where both want the same, one setting is advised, and an editor is no headless run', async (t) => {
  const same = await commandWith(t, ...week(), ...startedBy('sdk-py', week())).json(['advise'])
  assert.deepEqual([advised(same), same.together.costUsd], [['promptCacheTtl 1h'], 15.172])
  const editor = await commandWith(t, ...week(), ...startedBy('claude-vscode', jobs())).json(['advise'])
  assert.deepEqual(
    [same, editor].map((report) => `${VARIABLE} 5m headless` in costsOf(report)),
    [true, false],
  )
})

test('a run is known as headless from the journal alone, and after its transcript is gone', async (t) => {
  const pages = jobs().map((talk) => pageOf(talk, [journaled(talk.rows[1])], { entrypoint: 'sdk-cli' }))
  for (const runs of [pages, jobs()]) {
    const command = commandWith(t, ...week(), ...runs)
    await command.print(['--short'])
    cleanUp(command)
    assert.equal((await command.json(['advise'])).together.costUsd, 132.586)
  }
})

test('no variable is advised to get round a managed setting', async (t) => {
  const { config, home } = commandWith(t, ...week({ is1h: true }), ...jobs({ is1h: true }))
  const replay = new Replay({ history: await historyIn(config, home), book: new PriceBook(), filter: EVERYTHING })
  const [own, managed] = [false, true].map((isManaged) =>
    findingsOf(replay, [{ isManaged, settings: { promptCacheTtl: '1h' } }], new PriceBook()),
  )
  assert.deepEqual([own.advice.map(({ setting }) => setting), managed.advice], [[VARIABLE], []])
})

/** A tester that waits for its tests, beside an Explore that reads a lot and never waits. */
function withTester(t, { is1h = false, ...files } = {}) {
  const talks = week({ pauseMs: 0, steps: 2 })
  const busy = subagents(talks, 'Explore', { pauseMs: 0, steps: 5, growth: 30_000, is1h })
  const routed = { pluginConfigs: { turnmeter: { options: { routes: 'tester=sonnet, Explore=haiku' } } } }
  const settings = { 'settings.json': { ...routed, ...(is1h && { subagentPromptCacheTtl: '1h' }) } }
  return commandWith(t, ...talks, ...busy, ...subagents(talks, 'tester', { is1h }), settings, files)
}

test('a type that waits gets the hour in its own file, and one with no file through the setting', async (t) => {
  const command = withTester(t)
  const general = await command.json(['advise'])
  assert.deepEqual(advised(general), ['subagentPromptCacheTtl 1h'])

  command.save({ 'agents/qa/t.md': agentFile('tester') })
  const own = await command.json(['advise'])
  assert.deepEqual(advised(own), ['experimental.cacheTtl 1h agent:tester'])
  // Explore writes 850,000 tokens, which stay at $5 a million and not $8.
  assert.equal((general.together.costUsd - own.together.costUsd).toFixed(6), '2.550000')
  assert.ok((await command.print(APPLY)).includes(`to the frontmatter of ${join(command.config, 'agents/qa/t.md')}.`))

  command.save({ 'agents/qa/t.md': agentFile('tester', 'experimental:\n  cacheTtl: 1h\n') })
  assert.deepEqual(advised(await command.json(['advise'])), [])
})

test("an agent's file counts only once the setting is gone, which is said, and priced for the other types", async (t) => {
  const { costUsd, advice, together } = await withTester(t, { is1h: true, 'agents/t.md': agentFile('tester') }).json([
    'advise',
  ])
  assert.deepEqual(
    [advised({ advice }), advice[0].obstacle],
    [['experimental.cacheTtl 1h agent:tester'], 'subagentPromptCacheTtl is set'],
  )
  assert.equal((costUsd - together.costUsd).toFixed(6), '2.550000')
})

test("an agent's lifetime is read as people write it, and only from where Claude Code takes it", (t) => {
  const files = [
    [agentFile('a', 'experimental: { cacheTtl: 1h }\n'), '1h'],
    [
      `\ufeff${agentFile('"b"', 'experimental:\n  other: 1\n\n  cacheTtl: "5m" # short\n').replaceAll('\n', '\r\n')}`,
      '5m',
    ],
    [agentFile('c # mine', 'cacheTtl: 1h\n'), undefined],
    [agentFile('d', 'experimental:\n  # cacheTtl: 1h\nhooks:\n  cacheTtl: 1h\n'), undefined],
    [`${agentFile('e')}experimental: { cacheTtl: 1h }\n`, undefined],
  ]
  const project = writeFiles(
    scratchFolder(t),
    Object.fromEntries(files.map(([text], index) => [`.claude/agents/${index}.md`, text])),
  )
  const found = [...'abcde'].map((name) =>
    new AgentFiles(scratchFolder(t)).of(name, [project]).map(({ lifetime }) => lifetime),
  )
  assert.deepEqual(
    found,
    files.map(([, lifetime]) => [lifetime]),
  )
  assert.deepEqual(new AgentFiles(scratchFolder(t)).of('a', [project, scratchFolder(t)]), [])
})
