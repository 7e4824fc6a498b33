// Real transcripts of Claude Code 1.0.24 to 2.1.199, with their text blanked. They are not part of this repository.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { scratchFolder } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'

const FOLDER = join(ROOT, '../shared/transcripts')
const skip = !existsSync(FOLDER) && `${FOLDER} is absent`

test('the totals equal an independent count, with and without the index', { skip }, async (t) => {
  const command = commandAt(scratchFolder(t), { CLAUDE_CONFIG_DIR: FOLDER })
  const report = await command.json(['report', 'all'])
  const { requests, toolCalls, tokens, costUsd } = report.totals
  assert.deepEqual([requests, toolCalls, costUsd.toFixed(2), report.skipped], [2017, 2265, '206.33', []])
  assert.deepEqual(tokens, { input: 271_773, output: 804_374, cacheRead: 215_073_955, cacheCreation: 7_049_880 })
  assert.deepEqual(await command.json(['report', 'all']), report)
})

test('a rebuild has a cause only where the rows support one, and any other shows what came before it', {
  skip,
}, async (t) => {
  const { rebuilds, causes } = await commandAt(scratchFolder(t), { CLAUDE_CONFIG_DIR: FOLDER }).json(['rebuilds'])
  const counts = Object.fromEntries(causes.map(({ cause, count }) => [cause, count]))
  const named = {
    expired: 24,
    tool_search: 11,
    system_prompt_changed: 4,
    compaction: 2,
    model_changed: 2,
    effort_changed: 1,
  }
  assert.deepEqual(counts, { ...named, unknown: 22 })
  const unknown = rebuilds.filter(({ cause }) => cause === 'unknown').sort((a, b) => b.costUsd - a.costUsd)
  assert.ok(unknown.every(({ after }) => after))
  assert.match(unknown[0].after, /^skill /)
})

test("each session's parts, and its turns, add up to its cost", { skip }, async (t) => {
  const command = commandAt(scratchFolder(t), { CLAUDE_CONFIG_DIR: FOLDER })
  const sum = (numbers) => numbers.reduce((total, number) => total + number)
  for (const { name, costUsd } of (await command.json(['--by', 'session'])).groups) {
    const { costUsdByPart, turns } = await command.json(['session', name])
    assert.ok(Math.abs(sum(Object.values(costUsdByPart)) - costUsd) < 1e-6, name)
    assert.ok(Math.abs(sum(turns.map((turn) => turn.costUsd)) - costUsd) < 1e-6, name)
  }
})
