// A large transcript that grows is read on from where it was, and must come to the same as one that is read whole.
import assert from 'node:assert/strict'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { MIN_RESUMED_BYTES } from '../../../src/cli/transcripts/checkpoint.ts'
import { scanFile } from '../../../src/cli/transcripts/scan-file.ts'
import { commandWith } from '../../harness/command.ts'
import { filesIn, historyIn, recordsOf, remove } from '../../harness/history.ts'
import { conversation, jsonl, MODEL, toolUse } from '../../harness/transcript.ts'

function largeTalk() {
  const talk = conversation()
  talk.user('go')
  talk.call('Read', {}, { usage: { output: 1, write: 50_000 }, content: 'x'.repeat(MIN_RESUMED_BYTES) })
  talk.reply({ output: 1, read: 50_000 })
  return talk
}

const pick = (rows, which) => rows[which % rows.length]
const hit = { output: 5, read: 50_000, write: 100 }

const MOVES = {
  hit: (talk) => talk.call('Bash', {}, { usage: hit }),
  miss: (talk) => talk.reply({ output: 5, write: 60_000 }),
  blocks: (talk) => talk.reply(hit, { blocks: [{ type: 'text', text: 'a' }, toolUse('Grep'), toolUse('ToolSearch')] }),
  otherModel: (talk) => talk.reply({ write: 55_000 }, { model: 'claude-sonnet-4-6' }),
  gateway: (talk) => talk.reply(hit, { id: 'msg_1', requestId: undefined }),
  advisor: (talk) => talk.reply(hit, { extraUsage: { iterations: [{ type: 'advisor_message', input_tokens: 900 }] } }),
  prompt: (talk) => talk.user('more'),
  skill: (talk) => talk.slash('review'),
  compact: (talk) => talk.compact(),
  pause: (talk) => talk.wait(600_000),
  broken: (talk) => talk.rows.push('broken'),
  link: (talk, which) => talk.add({ type: 'pr-link', prNumber: which, prRepository: 'a/b' }),
  exit: (talk) => {
    const [totalCostUSD, startTime] = [talk.rows.length, 1]
    talk.rows.push({ type: 'cost-state', totalCostUSD, startTime, modelUsage: { [MODEL]: { costUSD: totalCostUSD } } })
  },
  rewind: (talk, which) => {
    talk.state.parent =
      pick(
        talk.rows.filter(({ message }) => message?.content === 'more'),
        which,
      )?.parentUuid ?? null
    talk.user('again')
  },
  repeat: (talk, which) =>
    talk.rows.push(
      pick(
        talk.rows.filter(({ type }) => type === 'assistant'),
        which,
      ),
    ),
  lateResult: (talk, which) => {
    const calls = talk.rows.flatMap(({ message }) =>
      message?.content?.[0]?.type === 'tool_use' ? message.content : [],
    )
    talk.result(pick(calls, which), 'a late result')
  },
  subagent: (talk) => talk.reply(hit, { row: { agentId: 'a1' } }),
}

const kinds = [...Object.keys(MOVES), 'hit', 'hit', 'miss', 'miss', 'prompt', 'prompt']
const move = fc.record({ kind: fc.constantFrom(...kinds), which: fc.nat(9), cut: fc.option(fc.nat(900), { freq: 2 }) })

test('however a file grows, reading on gives the records that reading it whole does', async (t) => {
  const property = fc.asyncProperty(fc.array(move, { minLength: 8, maxLength: 24, size: 'max' }), async (moves) => {
    const talk = largeTalk()
    const { config, home } = commandWith(t, talk)
    const path = join(config, talk.path)
    let written = jsonl(talk.rows).length
    const grow = (cut) => {
      const more = jsonl(talk.rows).slice(written, cut > 0 ? -cut : undefined)
      appendFileSync(path, more)
      written += more.length
      return historyIn(config, join(home, 'growing'))
    }
    await grow(0)
    for (const { kind, which, cut } of moves) {
      MOVES[kind](talk, which)
      if (cut !== null) await grow(cut % 2 === 0 ? 0 : cut)
    }
    const [grown, whole] = [await grow(0), await historyIn(config, join(home, 'whole'))]
    assert.deepEqual([recordsOf(grown), grown.skipped], [recordsOf(whole), whole.skipped])
    remove(home)
  })
  const totalsAroundAnOldRow = ['exit', 'repeat', 'exit'].map((kind) => ({ kind, which: 0, cut: 0 }))
  await fc.assert(property, { examples: [[totalsAroundAnOldRow]], seed: 13, numRuns: Number(process.env.RUNS ?? 60) })
})

test('only the end of a file that has grown is read, unless what came before has moved', async (t) => {
  const talk = largeTalk()
  const command = commandWith(t, talk)
  const path = join(command.config, talk.path)
  await command.json()
  const { checkpoint, to } = scanFile(path)
  talk.reply({ output: 20, write: 50_000 })
  command.save(talk)
  const { from } = scanFile(path, 0, checkpoint)
  assert.ok(from > to - 1000 && from < to)

  const { totals } = await command.json()
  assert.deepEqual([totals.tokens.output, totals.rebuilds.count], [22, 1])
  assert.match(readFileSync(filesIn(command.history)[0], 'latin1'), new RegExp(`"from":${from},`))
  writeFileSync(path, readFileSync(path, 'utf8').replace('xxx', 'xxxx'))
  assert.equal(scanFile(path, 0, checkpoint).from, 0)
})

test('a file is read whole again when the history of its start is lost', async (t) => {
  const talk = largeTalk()
  const command = commandWith(t, talk)
  await command.json()
  talk.reply({ output: 20 })
  command.save(talk)
  await command.json()
  remove(filesIn(command.history).find((path) => path.includes('settled')))
  assert.equal((await command.json()).totals.tokens.output, 22)
})
