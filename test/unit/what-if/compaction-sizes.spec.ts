import assert from 'node:assert/strict'
import { test } from 'node:test'
import { commandWith } from '../../harness/command.ts'
import { journaled, pageOf } from '../../harness/journal.ts'
import { conversation } from '../../harness/transcript.ts'
import { week } from '../../harness/weeks.ts'

/** Five sessions that grow from 50,000 to 349,000 tokens, and never compact. */
const long = () => week({ steps: 300, pauseMs: 0 })

/** A compaction that leaves 30,000 tokens more than the first prompt, then that many steps of 10,000. */
function compacted(steps = 0) {
  const talk = conversation({ at: Date.UTC(2026, 2, 2, 20) })
  talk.user('go')
  talk.reply({ write: 50_000 })
  talk.reply({ read: 50_000, write: 100_000 })
  talk.compact()
  talk.reply({ write: 80_000 })
  for (let step = 0; step < steps; step++) talk.reply({ read: 80_000 + step * 10_000, write: 10_000 })
  return talk
}

const journalOf = (talk) =>
  pageOf(
    talk,
    talk.rows.filter(({ type }) => type === 'assistant').map((row) => journaled(row)),
  )

async function windowAdvice(t, ...files) {
  const { advice, costUsd } = await commandWith(t, ...files).json(['advise'])
  const window = advice.find(({ value }) => value === 200_000)
  return { said: /It would have (.*)\.$/.exec(window.evidence)[1], saved: (costUsd - window.costUsd).toFixed(4) }
}

test("the person's other compactions size those of a transcript, and not those of a journaled conversation", async (t) => {
  const talks = long()
  const guessed = await windowAdvice(t, ...talks)
  assert.equal(guessed.said, 'added 10 compactions (sized by a guess)')
  const own = await windowAdvice(t, ...talks, compacted())
  assert.equal(own.said, 'added 15 compactions (sized by your own 1 compaction and a guessed summary)')
  assert.notEqual(own.saved, guessed.saved)
  assert.deepEqual(await windowAdvice(t, ...talks, compacted(), ...talks.map(journalOf)), guessed)
})

test('a conversation that has compacted is sized by that, and a mixture is counted by kind', async (t) => {
  const talks = long()
  assert.equal(
    (await windowAdvice(t, ...talks, compacted(11), journalOf(talks[0]))).said,
    "added 15 compactions (1 sized by the conversation's latest real one, 12 sized by your own 1 compaction and a guessed summary, 2 sized by a guess)",
  )
})
