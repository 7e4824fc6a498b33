import assert from 'node:assert/strict'
import { appendFileSync, cpSync, existsSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { ROOT } from '../../../scripts/paths.ts'
import { EVERYTHING } from '../../../src/cli/history/filter.ts'
import { byName, commandWith } from '../../harness/command.ts'
import { cleanUp, filesIn, historyIn, interrupted, recordsOf, remove, rounded } from '../../harness/history.ts'
import { conversation, jsonl, MODEL } from '../../harness/transcript.ts'

const isPosix = process.platform !== 'win32'

function talkOf(...outputs) {
  const talk = conversation()
  talk.user('a secret prompt')
  for (const output of outputs)
    talk.call('Bash', { command: 'a secret input' }, { usage: { output }, content: 'a secret result' })
  return talk
}

const outputOf = async (command, options) => (await command.json([], options)).totals.tokens.output
const drafts = (command) => filesIn(command.home).filter((path) => basename(path).startsWith('.draft'))

/** Sessions as Claude Code writes, copies and deletes them, with what each was billed. */
function world(command) {
  const talks = []
  const billed = { sessions: {}, calls: 0 }
  let now = Date.parse('2026-03-10T20:00:00Z')
  const write = (talk) => command.save(talk)

  function speak(talk, requests) {
    talk.state.now = now
    talk.user('go')
    for (let made = 0; made < requests; made++) {
      talk.call('Bash', {}, { usage: { input: 10, output: ++billed.calls } })
      billed.sessions[talk.session] = (billed.sessions[talk.session] ?? 0) + billed.calls
    }
    now = talk.state.now + 3_600_000
    write(talk)
  }

  function begin(rows, requests) {
    const talk = conversation({ at: now })
    talk.rows.push(...rows(talk.session))
    talks.push(talk)
    speak(talk, requests)
  }

  const changes = {
    start: (_, size) => begin(() => [], size),
    grow: (talk, size) => speak(talk, size),
    // The last copy gets a new time, as the Agent SDK gives it.
    fork: (parent, size) =>
      begin((sessionId) => {
        const copies = parent.rows.map((row) => ({ ...row, sessionId, forkedFrom: { sessionId: parent.session } }))
        const last = copies.findLast(({ type }) => type === 'assistant')
        if (last) last.timestamp = new Date(now).toISOString()
        return copies
      }, size),
    resume: (parent, size) => begin(() => parent.rows, size),
    rewrite(talk, size) {
      talk.rows.splice(size, size * 2)
      write(talk)
    },
    delete: (talk) => remove(join(command.config, talk.path)) && talk.rows.splice(0),
  }
  changes.start(undefined, 2)
  return { billed, change: ({ kind, which, size }) => changes[kind](talks[which % talks.length], size) }
}

const change = fc.record({
  kind: fc.constantFrom('start', 'grow', 'grow', 'fork', 'resume', 'rewrite', 'delete'),
  which: fc.nat(9),
  size: fc.integer({ min: 1, max: 4 }),
  losesIndex: fc.constantFrom(false, false, false, true),
})

test('through forks, resumes, rewrites and deletions, the index and the history alone give what was billed', async (t) => {
  const property = fc.asyncProperty(fc.array(change, { maxLength: 12, size: 'max' }), async (changes) => {
    const command = commandWith(t)
    const { billed, change } = world(command)
    const load = (options) => historyIn(command.config, join(command.home, 'own'), options)
    await load()
    for (const next of changes) {
      change(next)
      if (next.losesIndex) remove(join(command.home, 'own/index-test'))
      const history = await load()
      const sessions = {}
      for (const { loop, spend } of history.sums(EVERYTHING))
        sessions[loop.session] = (sessions[loop.session] ?? 0) + spend.tokens.output
      assert.deepEqual(sessions, billed.sessions)
      assert.equal(
        history.callSums(EVERYTHING).reduce((sum, { calls }) => sum + calls.ok, 0),
        billed.calls,
      )
    }
    const before = recordsOf(await load())
    remove(command.config, join(command.home, 'own/index-test'))
    assert.deepEqual(recordsOf(await load()), before)
  })
  await fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 40) })
})

test('with runs that are killed or race too, the report is the same once transcripts and index are gone', async (t) => {
  const disturbed = fc.record({ change, at: fc.integer({ min: 1, max: 7 }), how: fc.constantFrom('SIGKILL', 'race') })
  const ends = new Set()
  const property = fc.asyncProperty(fc.array(disturbed, { minLength: 6, maxLength: 6 }), async (steps) => {
    const command = commandWith(t)
    const { billed, change } = world(command)
    for (const { change: next, at, how } of steps) {
      // Rows can only be kept if a run has seen them.
      if (['rewrite', 'delete'].includes(next.kind)) await command.json()
      change(next)
      if (next.losesIndex) remove(command.cache)
      const { code, stderr } = await command.run([], interrupted(at, how))
      assert.equal(stderr, '')
      ends.add(`${how} ${code}`)
    }
    const before = await command.json(['--by', 'session'])
    assert.deepEqual(
      Object.fromEntries(before.groups.map(({ name, tokens }) => [name, tokens.output])),
      billed.sessions,
    )
    assert.deepEqual([drafts(command), before.skipped], [[], []])
    cleanUp(command)
    assert.deepEqual(await command.json(['--by', 'session']), before)
  })
  await fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 5) })
  assert.deepEqual([...ends].sort(), ['SIGKILL 0', 'SIGKILL null', 'race 0'])
})

test('a run that is killed at any step of merging loses nothing whose transcript is gone', {
  skip: !isPosix,
}, async (t) => {
  for (let at = 1; at <= 7; at++) {
    const command = commandWith(t, talkOf(100))
    await command.json()
    cleanUp(command)
    command.save(talkOf(20))
    assert.equal((await command.run([], interrupted(at, 'SIGKILL'))).code, null)
    assert.deepEqual([await outputOf(command), drafts(command)], [120, []])
  }
})

test('a signal in the middle of a save leaves no draft', { skip: !isPosix }, async (t) => {
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGKILL']) {
    const command = commandWith(t, talkOf(1))
    await command.run([], interrupted(2, signal))
    assert.equal(drafts(command).length, signal === 'SIGKILL' ? 1 : 0, signal)
  }
})

test('many runs at once agree, and leave few files', async (t) => {
  const command = commandWith(t, ...Array.from({ length: 30 }, () => talkOf(1, 2)))
  const outputs = await Promise.all(Array.from({ length: 6 }, () => outputOf(command)))
  assert.deepEqual(new Set(outputs), new Set([90]))
  cleanUp(command)
  command.save(talkOf(5))
  assert.equal(await outputOf(command), 95)
  // Where only one of the runs wrote anything, the new file is too small to be merged with its one.
  assert.ok(filesIn(command.history).length <= 2)
})

test("Claude Code's own total, and who started a subagent, outlast the transcripts", async (t) => {
  const talk = talkOf(1)
  const child = conversation({ session: talk.session, agentId: 'a1' })
  child.reply({ output: 7 })
  talk.call('Agent', { subagent_type: 'Plan' }, { toolUseResult: { agentId: 'a1' } })
  const modelUsage = { [MODEL]: { outputTokens: 50_000, costUSD: 1 } }
  talk.rows.push({ type: 'cost-state', sessionId: talk.session, totalCostUSD: 1, startTime: 1, modelUsage })
  const command = commandWith(t, talk, child)
  const forms = () => Promise.all([[], ['session'], ['rebuilds']].map((args) => command.json(args)))
  const before = await forms()
  assert.deepEqual([before[0].totals.costUsd, byName(before[0].subagents, 'requests')], [1, { Plan: 1 }])
  cleanUp(command)
  assert.deepEqual(await forms(), before)
  assert.match(await command.print(['session']), /Dearest turns/)
})

test('a corrected price corrects the past', async (t) => {
  const command = commandWith(t, talkOf(1_000_000))
  assert.equal((await command.json()).totals.costUsd, 20)
  remove(join(command.config, 'projects'))
  command.save({ 'settings.json': { pluginConfigs: { turnmeter: { options: { prices: '{"multiplier": 0.5}' } } } } })
  assert.equal((await command.json()).totals.costUsd, 10)
})

const DAMAGE = {
  'a changed byte': (path) => {
    const bytes = readFileSync(path)
    bytes[bytes.length - 20] ^= 1
    writeFileSync(path, bytes)
  },
  'a lost end': (path) => truncateSync(path, statSync(path).size - 5),
  'a whole frame lost': (path) => truncateSync(path, readFileSync(path).lastIndexOf('turnmeter-history')),
  'a byte put in': (path) => {
    const bytes = readFileSync(path)
    writeFileSync(path, Buffer.concat([bytes.subarray(0, 200), Buffer.from('x'), bytes.subarray(200)]))
  },
}

for (const [what, damage] of Object.entries(DAMAGE)) {
  test(`history with ${what} is reported and left as it is, and the rest of it counts`, async (t) => {
    const command = commandWith(t, talkOf(10), talkOf(10), talkOf(10))
    await command.json()
    remove(join(command.config, 'projects'))
    const [path] = filesIn(command.history)
    damage(path)
    const damaged = readFileSync(path)
    for (const output of [21, 22, 23]) {
      command.save(talkOf(1))
      if (output === 23) remove(command.cache)
      const { totals, skipped } = await command.json()
      assert.deepEqual([totals.tokens.output, skipped], [output, [{ path, reason: 'damaged' }]])
    }
    assert.match((await command.run(['--short'])).stderr, /\.history is damaged, so totals may be too low/)
    assert.deepEqual(readFileSync(path), damaged)
    remove(path)
    assert.deepEqual([await outputOf(command), (await command.json()).skipped], [23, []])
  })
}

test('what damage took is read again while its transcript is there', async (t) => {
  const command = commandWith(t, talkOf(10), talkOf(10))
  await command.json()
  DAMAGE['a changed byte'](filesIn(command.history)[0])
  assert.equal(await outputOf(command), 20)
})

test("a newer version's history is named, and never touched", async (t) => {
  const command = commandWith(t, talkOf(10))
  await command.json()
  const [path] = filesIn(command.history)
  writeFileSync(path, readFileSync(path, 'latin1').replace('history 1 ', 'history 2 '), 'latin1')
  const newer = readFileSync(path)
  assert.match(await command.print([]), /which\s+a\s+newer\s+turnmeter\s+wrote/)
  assert.deepEqual([await outputOf(command), readFileSync(path)], [10, newer])
})

test('a history that cannot be saved is said to be so, and the answer stands', async (t) => {
  const command = commandWith(t, talkOf(5))
  writeFileSync(join(command.home, '.local'), 'a file in the way')
  const { totals, skipped } = await command.json()
  assert.deepEqual(
    [totals.tokens.output, skipped.map(({ reason, code }) => [reason, code])],
    [5, [['unsaved', 'ENOTDIR']]],
  )
})

test("history and index hold names but no conversation text, and are the user's alone", async (t) => {
  const talk = talkOf(5)
  talk.rows.push({ type: 'ai-title', aiTitle: 'a secret title', sessionId: talk.session })
  talk.call('Agent', { subagent_type: 'Explore', prompt: 'a secret task' }, { content: 'secret '.repeat(200_000) })
  const command = commandWith(t, talk)
  assert.match(await command.print(['session']), /a secret prompt[\s\S]*a secret input/)
  for (const [path] of [command.history, command.cache].map(filesIn)) {
    assert.match(readFileSync(path, 'latin1'), /Explore/)
    assert.doesNotMatch(readFileSync(path, 'latin1'), /secret/)
    if (isPosix)
      assert.deepEqual(
        [path, join(path, '..')].map((own) => statSync(own).mode & 0o077),
        [0, 0],
      )
  }
})

test("reading a folder writes nothing into it, and does not add it to one's own history", async (t) => {
  const [mine, theirs] = [commandWith(t, talkOf(1)), commandWith(t, talkOf(20))]
  const listing = () => filesIn(theirs.home).map((path) => [path, statSync(path).ctimeMs])
  const before = listing()
  const env = { CLAUDE_CONFIG_DIR: theirs.config }
  assert.deepEqual([await outputOf(mine), await outputOf(mine, { env }), await outputOf(mine)], [1, 20, 1])
  assert.deepEqual(listing(), before)
  remove(theirs.config)
  assert.equal(await outputOf(mine, { env }), 20)
})

test('the history moves with the home folder', async (t) => {
  const [old, moved] = [commandWith(t, talkOf(5)), commandWith(t)]
  await old.json()
  cpSync(old.history, moved.history, { recursive: true })
  assert.equal(await outputOf(moved), 5)
})

test('with history off nothing is kept, and totals follow the transcripts', async (t) => {
  const [talk, other] = [talkOf(100), talkOf(3)]
  const command = commandWith(t, talk, other, {
    'settings.json': { pluginConfigs: { turnmeter: { options: { history: false } } } },
  })
  assert.equal(await outputOf(command), 103)
  appendFileSync(join(command.config, talk.path), jsonl([talk.reply({ output: 20 })]))
  assert.equal(await outputOf(command), 123)
  remove(join(command.config, other.path))
  command.save(talkOf(4000))
  assert.equal(await outputOf(command), 4120)
  assert.ok(!existsSync(command.history))
  const cached = filesIn(command.cache)
    .map((path) => readFileSync(path, 'latin1'))
    .join()
  assert.deepEqual(
    [talk, other].map(({ session }) => cached.includes(session)),
    [true, false],
  )
})

test('version 1 of the history and of the journal opens whole', async (t) => {
  const fixture = join(ROOT, 'test/fixtures/history-1')
  const expected = JSON.parse(readFileSync(join(fixture, 'records.json'), 'utf8'))
  const { home, config } = commandWith(t)
  cpSync(join(fixture, 'history'), join(home, 'history'), { recursive: true })
  cpSync(join(fixture, 'journal'), join(config, 'turnmeter/journal'), { recursive: true })
  const history = await historyIn(config, home)
  const found = recordsOf(history).map((record) =>
    JSON.parse(record.replaceAll(JSON.stringify(config).slice(1, -1), '')),
  )
  // A later version may add fields to a record, and correct its price.
  const known = found.map((record, index) =>
    Object.fromEntries(Object.keys(expected[index]).map((name) => [name, record[name]])),
  )
  assert.deepEqual([known, history.skipped], [JSON.parse(JSON.stringify(expected, rounded)), []])
})
