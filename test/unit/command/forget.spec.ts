import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { byName, commandWith } from '../../harness/command.ts'
import { cleanUp, filesIn, interrupted } from '../../harness/history.ts'
import { journaled, pageOf } from '../../harness/journal.ts'
import { conversation, MODEL } from '../../harness/transcript.ts'

/** Two projects, each with a request of $1 on two days, a journal page, and Claude Code's own total. */
function twoProjects(t) {
  const talks = ['/srv/acme-merger', '/srv/blog'].map((cwd) => conversation({ cwd }))
  const pages = talks.map((talk, index) => {
    const rows = [0, 86_400_000].map((ms) => talk.wait(ms) ?? talk.reply({ output: 50_000 }))
    const modelUsage = { [MODEL]: { outputTokens: 100_000, costUSD: 2 } }
    talk.rows.push({
      type: 'cost-state',
      totalCostUSD: 2,
      startTime: Date.parse(rows[0].timestamp) - index,
      modelUsage,
    })
    return pageOf(
      talk,
      rows.map((row) => journaled(row)),
    )
  })
  return { command: commandWith(t, ...talks, ...pages), talks }
}

const costs = async (command, by) => byName((await command.json(['--by', by])).groups, 'costUsd')

/** Whether any file that turnmeter wrote has these words. */
function isKept(command, words) {
  const folders = [command.history, command.cache, join(command.config, 'turnmeter')]
  return folders.flatMap(filesIn).some((path) => readFileSync(path, 'latin1').includes(words))
}

test('a forgotten project is in no report and no file of ours, although its transcripts are still there', async (t) => {
  const { command, talks } = twoProjects(t)
  await command.json()
  assert.ok(isKept(command, 'merger'))
  assert.match(await command.print(['forget', '--project', 'acme-merger', '--yes']), /^Forgot 2 requests \(\$2\.00\)/)
  for (let run = 0; run < 2; run++) {
    assert.deepEqual(await costs(command, 'project'), { '/srv/blog': 2 })
    assert.deepEqual(
      ['merger', talks[0].session, 'blog'].map((words) => isKept(command, words)),
      [false, false, true],
    )
  }
  talks[0].state.now = Date.now()
  talks[0].reply({ output: 5000 })
  command.save(talks[0])
  assert.deepEqual(await costs(command, 'project'), { '/srv/blog': 2, '/srv/acme-merger': 0.1 })
})

test("a forgotten day does not come back out of Claude Code's own total", async (t) => {
  const { command } = twoProjects(t)
  await command.print(['forget', '--until', '2026-03-10', '--yes'])
  assert.deepEqual(await costs(command, 'day'), { '2026-03-11': 2 })
  const pages = filesIn(join(command.config, 'turnmeter')).map((path) => JSON.parse(readFileSync(path, 'utf8')))
  assert.deepEqual(
    pages.map(({ requests }) => requests.length),
    [1, 1],
  )
  cleanUp(command)
  assert.deepEqual(await costs(command, 'day'), { '2026-03-11': 2 })
})

test('nothing is forgotten without a word on what, and a yes', async (t) => {
  const { command } = twoProjects(t)
  for (const [args, said] of [
    [['--yes'], /Say what to forget/],
    [['all'], /Forget 4 requests \(\$4\.00\).*Add --yes/],
    [['--project', 'x9', '--yes'], /No project/],
  ]) {
    const { code, stderr } = await command.run(['forget', ...args])
    assert.ok(code > 0)
    assert.match(stderr, said)
  }
  assert.equal((await command.json()).totals.costUsd, 4)
})

test('the next run clears the history after a forget that was killed', {
  skip: process.platform === 'win32',
}, async (t) => {
  const { command, talks } = twoProjects(t)
  await command.json()
  assert.equal(
    (await command.run(['forget', '--project', 'acme-merger', '--yes'], interrupted(4, 'SIGKILL'))).code,
    null,
  )
  assert.deepEqual(await costs(command, 'project'), { '/srv/blog': 2 })
  assert.ok(!filesIn(command.history).some((path) => readFileSync(path, 'latin1').includes(talks[0].session)))
})
