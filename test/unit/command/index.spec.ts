import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { commandWith } from '../../harness/command.ts'
import { filesIn, historyIn, remove } from '../../harness/history.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'

function talkOf(...outputs) {
  const talk = conversation()
  talk.user('go')
  for (const output of outputs) talk.call('Bash', {}, { usage: { output } })
  return talk
}

/** Asserts the output tokens, and that the whole answer is the one that no index gives. */
async function assertOutput(command, output, args = []) {
  const report = await command.json(args)
  assert.equal(report.totals.tokens.output, output)
  assert.deepEqual(report, await command.json([...args, '--no-index']))
}

test('an unchanged file is read once by each build of the reader', async (t) => {
  const { config, home } = commandWith(t, talkOf(1))
  const reads = async (build) => {
    let files = 0
    await historyIn(config, home, {
      build,
      index: { path: join(home, 'index-test'), key: `${build}` },
      onProgress: () => void files++,
    })
    return files
  }
  assert.deepEqual([await reads(1), await reads(1), await reads(2), await reads(2)], [1, 0, 1, 0])
  remove(join(home, 'index-test'))
  assert.equal(await reads(2), 0)
})

test('the answer follows files that grow and change in place, and keeps what they lose', async (t) => {
  const [talk, other] = [talkOf(100, 20), talkOf(3)]
  const command = commandWith(t, talk, other)
  const path = join(command.config, talk.path)
  await assertOutput(command, 123)
  command.save({ 'projects/elsewhere/copy.jsonl': jsonl(other.rows) })
  await assertOutput(command, 123)

  const line = jsonl([talk.reply({ output: 4000 })])
  appendFileSync(path, line.slice(0, 300))
  await assertOutput(command, 123)
  appendFileSync(path, line.slice(300))
  await assertOutput(command, 4123)
  assert.deepEqual((await command.json()).skipped, [])

  writeFileSync(path, jsonl(talk.rows.slice(0, 3)))
  utimesSync(path, 1000, 1000)
  await assertOutput(command, 4123)
  writeFileSync(path, readFileSync(path, 'utf8').replace('"output_tokens":100', '"output_tokens":900'))
  utimesSync(path, 1000, 1000)
  await assertOutput(command, 4923)
})

test("the answer follows a subagent's .meta.json", async (t) => {
  const child = conversation({ agentId: 'a1' })
  child.reply({ output: 1 })
  const command = commandWith(t, child)
  assert.equal((await command.json()).subagents[0].name, 'unknown')
  command.save({ [child.path.replace('.jsonl', '.meta.json')]: { agentType: 'Plan' } })
  assert.equal((await command.json()).subagents[0].name, 'Plan')
})

test('sums by day are of the time zone that is asked for, and a part of a day comes from the records', async (t) => {
  const command = commandWith(t, talkOf(100, 20))
  await assertOutput(command, 120, ['--until', '2026-03-10'])
  await assertOutput(command, 0, ['--until', '2026-03-10', '--timezone', 'Pacific/Kiritimati'])
  await assertOutput(command, 20, ['--since', '2026-03-10T12:00:03Z'])
})

test('a corrupt index is replaced', async (t) => {
  const command = commandWith(t, talkOf(100, 20))
  await command.json()
  const [index] = filesIn(command.cache)
  const good = readFileSync(index, 'latin1')
  assert.match(good, /,120,/)
  for (const bad of [good.replace(',120,', ',920,'), good.slice(0, -9), '', 'turnmeter-index 2 999999999999 x']) {
    writeFileSync(index, bad, 'latin1')
    assert.equal((await command.json()).totals.tokens.output, 120)
    assert.match(readFileSync(index, 'latin1'), /,120,/)
  }
})

test('what is new goes beside the index until there is much of it, and is then settled', async (t) => {
  const command = commandWith(t, talkOf(1))
  const kinds = () => filesIn(command.history).map((path) => basename(path).split('-')[0])
  await command.json()
  for (const output of [2, 3, 4]) {
    command.save(talkOf(1))
    assert.equal((await command.json()).totals.tokens.output, output)
  }
  assert.deepEqual(kinds(), ['recent', 'settled'])
  command.save(talkOf(...Array(1000).fill(1)))
  assert.deepEqual([(await command.json()).totals.tokens.output, kinds()], [1004, ['settled']])
})

test('among many files, one line sees the latest sessions grow, and any that starts or is resumed', async (t) => {
  const talks = Array.from({ length: 1001 }, () => talkOf(1))
  const command = commandWith(t, ...talks)
  const [old, latest] = [talks[0], talks.at(-1)]
  const child = conversation({ session: latest.session, agentId: 'a1' })
  const spend = (talk) => {
    talk.state.now = Date.now() - 1000
    talk.reply({ output: 50_000 })
    command.save(talk)
  }
  const line = () => command.print(['24h', '--short'])
  for (let run = 0; run < 2; run++) assert.match(await line(), /no requests/)
  for (const [index, talk] of [latest, child, child, conversation()].entries()) {
    spend(talk)
    assert.match(await line(), new RegExp(`: \\$${index + 1}\\.00 `))
  }
  spend(old)
  assert.match(await line(), /: \$4\.00 /)
  command.save({ 'sessions/4711.json': { sessionId: old.session } })
  assert.match(await line(), /: \$5\.00 /)
})

test('a cache folder that cannot be made changes nothing, and --no-index makes none', async (t) => {
  const command = commandWith(t, talkOf(5))
  await command.json(['--no-index'])
  assert.ok(!existsSync(command.cache))
  writeFileSync(join(command.home, 'cache'), 'a file in the way')
  await assertOutput(command, 5)
})
