// How the command joins the mod's journal with transcripts. test/host/command/journal.spec.ts has the real mod write it.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { EVERYTHING } from '../../../src/cli/history/filter.ts'
import { byName, commandWith } from '../../harness/command.ts'
import { historyIn } from '../../harness/history.ts'
import { journaled, pageOf } from '../../harness/journal.ts'
import { conversation, MODEL } from '../../harness/transcript.ts'

const figures = async (command) => {
  const { requests, costUsd, tokens } = (await command.json()).totals
  return [requests, costUsd, tokens.output]
}

test('whichever of the two has a request, with an id or without, it counts once with its full output', async (t) => {
  const request = fc.record({
    where: fc.constantFrom('both', 'both', 'low', 'early', 'journal', 'transcript'),
    hasId: fc.boolean(),
    isTwice: fc.boolean(),
  })
  const property = fc.asyncProperty(
    fc.array(request, { minLength: 1 }),
    fc.boolean(),
    fc.boolean(),
    async (requests, isOneId, isJournalFirst) => {
      const talk = conversation()
      talk.user('go')
      const pages = requests.flatMap(({ where, hasId, isTwice }, index) => {
        talk.wait(60_000)
        const row = talk.reply({ input: 10 + index, output: 100 }, isOneId ? { requestId: 'same' } : {})
        const record = journaled(row, hasId ? {} : { id: 0 })
        if (where === 'low') row.message.usage.output_tokens = 1
        if (where === 'early' && hasId) row.message.usage.input_tokens = 1
        if (where === 'journal') talk.rows.pop()
        return where === 'transcript' ? [] : [pageOf(talk, [record]), ...(isTwice ? [pageOf(talk, [record])] : [])]
      })
      const command = commandWith(t, ...(isJournalFirst ? pages : [talk]))
      await historyIn(command.config, command.home)
      for (const content of isJournalFirst ? [talk] : pages) command.save(content)
      const sums = (await historyIn(command.config, command.home)).sums(EVERYTHING)
      const total = (figure) => sums.reduce((sum, { spend }) => sum + figure(spend), 0)
      assert.deepEqual(
        [total((spend) => spend.requests), total((spend) => spend.tokens.output)],
        [requests.length, requests.length * 100],
      )
    },
  )
  await fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 60) })
})

test("our prices count where the table has the model, and Claude Code's where it does not", async (t) => {
  const talk = conversation()
  const rows = [talk.reply({ output: 50_000 }), talk.reply({ output: 50_000 }, { model: 'claude-opus-9' })]
  const command = commandWith(
    t,
    talk,
    pageOf(
      talk,
      rows.map((row) => journaled(row, { hostUsd: 7 })),
    ),
  )
  assert.deepEqual(byName((await command.json()).models, 'costUsd'), { [MODEL]: 1, 'claude-opus-9': 7 })
})

test("dollars that the mod saw only in the ledger are not added to the transcript's own record of them", async (t) => {
  const talk = conversation()
  const row = talk.reply(
    { output: 50_000 },
    { extraUsage: { iterations: [{ type: 'advisor_message', model: MODEL, output_tokens: 100_000 }] } },
  )
  const remainder = { key: -1, at: Date.parse(row.timestamp) + 500, source: 'advisor', hostUsd: 2.5 }
  const command = commandWith(t, pageOf(talk, [journaled(row), remainder]))
  assert.deepEqual(await figures(command), [1, 3.5, 50_000])
  command.save(talk)
  assert.deepEqual(await figures(command), [2, 3.5, 150_000])
})

test("a request of which only a fork's copy is left stays with the session that made it", async (t) => {
  const [parent, fork] = [conversation(), conversation()]
  const row = parent.reply({ output: 1 })
  fork.rows.push({ ...row, sessionId: fork.session })
  const command = commandWith(t, fork, pageOf(parent, [journaled(row)]))
  assert.deepEqual(byName((await command.json(['--by', 'session'])).groups, 'requests'), { [parent.session]: 1 })
})

test('the journal says which repository a deleted worktree was of', async (t) => {
  const talk = conversation({ cwd: '/mnt/gone/worktree' })
  const page = pageOf(talk, [journaled(talk.reply({ output: 1 }))], { root: '/mnt/app', repository: 'acme/shop' })
  const { groups } = await commandWith(t, talk, page).json(['--by', 'project', '--project', 'acme/shop'])
  assert.deepEqual(byName(groups, 'requests'), { '/mnt/app': 1 })
})

test('a page that is damaged or newer is named and left, and the others count', async (t) => {
  const talk = conversation()
  const record = journaled(talk.reply({ output: 1 }))
  const bad = {
    cut: '{"version":1,"requests":[{"k',
    empty: '',
    odd: '{"version":1,"requests":[{}],"calls":[]}',
    newer: '{"version":2}',
  }
  const files = Object.entries(bad).map(([name, text]) => [`turnmeter/journal/2026-03-09/${name}.json`, text])
  const command = commandWith(t, pageOf(talk, [record]), Object.fromEntries(files), {
    'turnmeter/journal/2026-03-09/a.json.draft': '{',
  })
  for (let run = 0; run < 2; run++) {
    const { totals, skipped } = await command.json()
    assert.deepEqual(
      [totals.requests, skipped.map(({ reason }) => reason)],
      [1, ['damaged', 'damaged', 'newer', 'damaged']],
    )
  }
  for (const [path, text] of files) assert.equal(readFileSync(join(command.config, path), 'utf8'), text)
})
