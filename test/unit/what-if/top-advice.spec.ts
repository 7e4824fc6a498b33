import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { commandWith } from '../../harness/command.ts'
import { filesIn } from '../../harness/history.ts'
import { agentFile, subagents } from '../../harness/lifetimes.ts'
import { week } from '../../harness/weeks.ts'

const TOP = '"promptCacheTtl": "1h" would save $366.60 a month. "turnmeter advise" says why.'
const NONE = '"turnmeter advise" says which setting would save how much.'
const lastLine = async (command, args = [], env = {}) =>
  (await command.print(args, { env })).split('\n\n').at(-1).trim().replace(/\s+/g, ' ')
const keptIn = (command) => filesIn(command.cache).find((path) => path.endsWith('-advice'))

test('a report of any period ends with the top advice, or with the command if there is none', async (t) => {
  const command = commandWith(t, ...week())
  assert.equal(await lastLine(command, ['--no-index']), TOP)
  assert.equal(keptIn(command), undefined)
  assert.equal(await lastLine(command, ['2026-03-03']), TOP)
  assert.equal(await command.print(['advise', '--short']), `all time: ${TOP.split('. ')[0]}\n`)
  const little = commandWith(t, ...week({ days: 2 }))
  assert.equal(await lastLine(little), NONE)
  week().slice(2).forEach(little.save)
  assert.equal(await lastLine(little), TOP)
})

test('the next report replays nothing, unless what was kept is damaged, of another version, or forgotten', async (t) => {
  const command = commandWith(t, ...week())
  await lastLine(command)
  const path = keptIn(command)
  const marked = { ...JSON.parse(readFileSync(path, 'utf8')), closing: 'As kept.' }
  const after = (kept) => {
    writeFileSync(path, typeof kept === 'string' ? kept : JSON.stringify(kept))
    return lastLine(command)
  }
  assert.equal(await after(marked), 'As kept.')
  for (const kept of ['{"vers', 'null', { ...marked, version: 2 }, { ...marked, closing: 5 }])
    assert.equal(await after(kept), TOP)
  await command.print(['forget', '--until', '2026-03-04', '--yes'])
  assert.equal(await lastLine(command), NONE)
})

test('many requests on too few days are not replayed again either', async (t) => {
  const command = commandWith(t, ...week({ days: 2, steps: 110, pauseMs: 0 }))
  assert.equal(await lastLine(command), NONE)
  assert.equal(JSON.parse(readFileSync(keptIn(command), 'utf8')).closing, NONE)
})

test('advice that has been followed goes at once, and brings up none that it has made needless', async (t) => {
  const command = commandWith(t, ...week({ growth: 10_000 }))
  assert.match(await lastLine(command), /^"promptCacheTtl": "1h"/)
  assert.doesNotMatch(await lastLine(command, [], { CLAUDE_CODE_PROMPT_CACHE_TTL: '1h' }), /promptCacheTtl/)
  assert.match(await lastLine(command), /^"promptCacheTtl": "1h"/)
  await command.print(['advise', '--apply', '--yes'])
  assert.equal(await lastLine(command), NONE)
  await command.print(['advise', '--undo', '--yes'])
  assert.match(await lastLine(command), /^"promptCacheTtl": "1h"/)
})

test("it also goes when only the latest requests, or an agent's file, show that it was followed", async (t) => {
  const command = commandWith(t, ...week())
  assert.equal(await lastLine(command), TOP)
  command.save(week({ days: 6, is1h: true })[5])
  assert.equal(await lastLine(command), NONE)

  const talks = week({ pauseMs: 0, steps: 2 })
  const helpers = [...subagents(talks, 'tester'), ...subagents(talks, 'Plan', { pauseMs: 0, steps: 5, growth: 30_000 })]
  const other = commandWith(t, ...talks, ...helpers, { 'agents/t.md': agentFile('tester') })
  assert.match(await lastLine(other), /^experimental.cacheTtl: 1h for tester subagents would save/)
  other.save({ 'agents/t.md': agentFile('tester', 'experimental: { cacheTtl: 1h }\n') })
  assert.doesNotMatch(await lastLine(other), /cacheTtl/i)
})

test('of a long history it takes the latest days, and names the command that gives the same figure', async (t) => {
  const command = commandWith(t, ...week({ days: 52, steps: 100, growth: 100 }))
  const [, advice, args] = /^(.*)\. "turnmeter (.*)" says why\.$/.exec(await lastLine(command))
  assert.equal(args, 'advise --since 2026-03-04')
  assert.equal(await command.print([...args.split(' '), '--short']), `since 2026-03-04: ${advice}\n`)
})
