import assert from 'node:assert/strict'
import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { gunzipSync, gzipSync } from 'node:zlib'
import { DAY_MS } from '../../../src/core/time.ts'
import { assertWhole, backfill, backfilling, leftOut, pastTalk, settingsFor } from '../../harness/backfill.ts'
import { writeFiles } from '../../harness/claude.ts'
import { commandEnv, commandWith } from '../../harness/command.ts'
import { remove } from '../../harness/history.ts'
import { pointsOf, startSink } from '../../harness/sink.ts'
import { conversation, MODEL } from '../../harness/transcript.ts'
import { exploring, week } from '../../harness/weeks.ts'

const ledgerOf = (command) => join(command.home, '.local/share/turnmeter/backfill')
const posted = (sink) => sink.requests.flatMap(({ text }) => pointsOf(text))
const priced = (multiplier) => ({ prices: JSON.stringify({ multiplier }) })

test('a plain receiver gets a year of history at its true times, once', async (t) => {
  const talks = [pastTalk(390), pastTalk(90, 2), pastTalk(0.001, 3)]
  const { sink, command } = await backfilling(t, talks, { team: 'web' })
  const first = await command.json(['backfill'])
  await assertWhole(sink, command)
  assert.deepEqual(sink.total('toolCalls', 'tool', 'team', 'backfill'), { 'Bash web true': 3 })
  const times = talks.flatMap(({ rows }) => rows.map(({ timestamp }) => Date.parse(timestamp)))
  for (const { time } of sink.points()) assert.ok(times.some((at) => Math.abs(at - time) <= 1))

  const points = posted(sink).length
  const second = await command.json(['backfill'])
  assert.equal(posted(sink).length, points)
  assert.deepEqual(leftOut(second), { backfilled: first.sent.costUsd })
  for (const name of readdirSync(ledgerOf(command)))
    assert.equal(statSync(join(ledgerOf(command), name)).mode & 0o77, 0)
})

test("an hour's requests become a point a quarter, and each stays on its side of midnight in Kathmandu", async (t) => {
  const midnight = Math.floor(Date.now() / DAY_MS - 3) * DAY_MS + 18.25 * 3_600_000
  const talk = conversation({ at: midnight - 1_801_000 })
  for (let second = 0; second < 3600; second++) talk.reply({ input: 1, output: 1 })
  const { sink, command } = await backfilling(t, [talk])
  await command.json(['backfill'])
  const quarters = sink.points('requests').map(({ time, value }) => [time - midnight, value])
  assert.deepEqual(
    quarters.sort((a, b) => a[0] - b[0]),
    [-1_800_000, -900_000, 0, 900_000].map((start) => [start + 1, 900]),
  )
})

test('a period is sent alone, and the rest follows without it', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(40), pastTalk(2, 2), pastTalk(500), pastTalk(-1)])
  await command.json(['backfill', '7d'])
  assert.equal(sink.total('requests'), 2)
  const rest = await command.json(['backfill'])
  assert.equal(sink.total('requests'), 4)
  assert.deepEqual(Object.keys(leftOut(rest)), ['backfilled', 'old', 'future'])
})

test('a dry run names the destination, the sender and the tools, and neither sends nor writes', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(5)], { user: 'dev-1', team: 'web' })
  const files = () => readdirSync(command.home, { recursive: true })
  const before = files()
  const page = await command.print(['backfill', '--dry-run'])
  assert.match(page, new RegExp(`Would send to ${sink.url}/v1/metrics[^]*dev-1 +web[^]*${MODEL}[^]*Bash`))
  const { sent } = await command.json(['backfill', '--dry-run'])
  assert.deepEqual([files(), sink.requests], [before, []])
  assert.deepEqual({ ...(await command.json(['backfill'])).sent, bytes: 0 }, sent)
  assert.ok(files().length > before.length)
})

test('a new team adds nothing, a higher price adds the difference, and a lower one is told', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(30)], { team: 'web' })
  const { costUsd } = (await command.json(['backfill'])).sent
  command.save(settingsFor(sink, { team: 'data', ...priced(2) }))
  command.save(pastTalk(10))
  await command.json(['backfill'])
  await assertWhole(sink, command)
  assert.deepEqual(sink.total('requests', 'team'), { web: 2, data: 2 })
  command.save(settingsFor(sink, priced(1)))
  const { sent, notes } = await command.json(['backfill'])
  assert.equal(sent.points, 0)
  assert.match(notes[0], new RegExp(`has \\$${(2 * costUsd).toFixed(2)} more than today's prices`))
})

test('where one price rises and another falls, only the difference is added', async (t) => {
  const [dear, cheap] = ['dear', 'cheap'].map((model, index) => {
    const talk = conversation({ at: Date.now() - (index + 1) * DAY_MS })
    return talk.reply({ output: 1e6 }, { model }) && talk
  })
  const rates = (output) => ({ input: 1, output, cacheRead: 1, cacheWrite: 1 })
  const prices = (a, b) => ({ prices: JSON.stringify({ overrides: { dear: rates(a), cheap: rates(b) } }) })
  const { sink, command } = await backfilling(t, [dear, cheap], prices(10, 10))
  await command.json(['backfill'])
  command.save(settingsFor(sink, prices(15, 8)))
  for (let run = 0; run < 2; run++) await command.json(['backfill'])
  assert.equal(sink.total('cost'), 23)
})

test("a subagent's transcript that turns up later adds no dollars that went as a remainder", async (t) => {
  const main = pastTalk(9)
  const agent = pastTalk(9, 5, { session: main.session, agentId: 'a0123456789abcdef' })
  const { totals } = await commandWith(t, main, agent).json()
  const { input, output, cacheRead, cacheCreation } = totals.tokens
  const used = { inputTokens: input, outputTokens: output, cacheReadInputTokens: cacheRead }
  const modelUsage = { [MODEL]: { ...used, cacheCreationInputTokens: cacheCreation, costUSD: totals.costUsd } }
  main.wait(3_600_000)
  main.user('bye')
  main.rows.push({ type: 'cost-state', sessionId: main.session, totalCostUSD: totals.costUsd, modelUsage })
  const { sink, command } = await backfilling(t, [main])
  assert.equal((await command.json(['backfill'])).sent.costUsd, totals.costUsd)
  command.save(agent)
  await command.json(['backfill'])
  await assertWhole(sink, command)
})

test("a fork's copies are not sent again when their original turns up", async (t) => {
  const original = pastTalk(20)
  const fork = pastTalk(19, 2)
  fork.rows.unshift(...original.rows.map((row) => ({ ...row, sessionId: fork.session })))
  const { sink, command } = await backfilling(t, [fork])
  await command.json(['backfill'])
  command.save(original)
  assert.equal((await command.json(['backfill'])).sent.points, 0)
  await assertWhole(sink, command)
})

test('a new address gets the same points, unless the names have changed and it may be the same store', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(50), pastTalk(5)])
  await command.json(['backfill'])
  const [moved, other] = [await startSink(t), await startSink(t)]
  command.save(settingsFor(moved))
  await command.json(['backfill'])
  assert.deepEqual(moved.points(), sink.points())

  command.save(settingsFor(other, { team: 'web' }))
  assert.deepEqual(Object.keys(leftOut(await command.json(['backfill']))), ['elsewhere'])
  await command.json(['backfill', '--new-store'])
  assert.deepEqual(Object.keys(leftOut(await command.json(['backfill']))), ['backfilled'])
  assert.deepEqual(other.total('requests', 'team'), { web: 4 })
})

test('with its record deleted it sends nothing unasked, and when asked, the same points', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(50), pastTalk(5)])
  const { sent } = await command.json(['backfill'])
  remove(ledgerOf(command))
  assert.deepEqual(leftOut(await command.json(['backfill'])), { lost: sent.costUsd })
  assert.equal((await command.json(['backfill', '--include-unsure'])).sent.points, sent.points)
  await assertWhole(sink, command)
})

test('a history that has outlived its config folder is left out', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(50)])
  const { totals } = await command.json()
  remove(command.config)
  command.save(settingsFor(sink))
  assert.deepEqual(leftOut(await command.json(['backfill'])), { lost: totals.costUsd })
})

test('a damaged or a newer record stops it, by name', async (t) => {
  const { command } = await backfilling(t, [pastTalk(5)])
  await command.json(['backfill'])
  const path = join(ledgerOf(command), '2.json.gz')
  const entry = JSON.parse(gunzipSync(readFileSync(path)))
  const contents = {
    'A newer turnmeter wrote .*2.json.gz': gzipSync(JSON.stringify({ ...entry, version: 2 })),
    '2.json.gz is missing or damaged': 'x',
  }
  for (const [words, content] of Object.entries(contents)) {
    writeFileSync(path, content)
    const { code, stderr } = await command.run(['backfill'])
    assert.equal(code, 1)
    assert.match(stderr, new RegExp(words))
  }
})

test('it waits as long as Retry-After asks, and gives up on a wait of an hour', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(5)])
  const busy = (seconds) => (response) =>
    sink.requests.length === 2 && response.writeHead(429, { 'retry-after': seconds }).end()
  sink.answer = busy('3600')
  const refused = await command.run(['backfill', '--json'])
  assert.equal(refused.code, 1)
  assert.match(refused.stderr, /Not all was delivered: the collector asks for a wait of/)
  assert.deepEqual(Object.keys(leftOut(JSON.parse(refused.stdout))), ['undelivered'])
  sink.requests.length = 0
  sink.answer = busy('2')
  await command.json(['backfill'])
  assert.ok(sink.requests[2].at - sink.requests[1].at >= 2000)
  await assertWhole(sink, command)
})

test('what a store with a short window refused or silently dropped is sent by --again', async (t) => {
  for (const status of [400, 200]) {
    const { sink, command } = await backfilling(t, [pastTalk(60), pastTalk(1)])
    sink.answer = (response, { text }) =>
      pointsOf(text).some(({ time }) => time < Date.now() - 7 * DAY_MS) && response.writeHead(status).end()
    const { code, stdout } = await command.run(['backfill'])
    assert.equal(code, status === 200 ? 0 : 1)
    assert.match(stdout, /add --again/)
    assert.equal(sink.total('requests'), status === 200 ? 0 : 2)
    sink.answer = () => false
    await command.json(['backfill', '--again'])
    await assertWhole(sink, command)
  }
})

test('a wrong token, no destination, a broken settings file and a blocked folder each get their own error', async (t) => {
  const { sink, command } = await backfilling(t, [pastTalk(5)])
  sink.answer = (response) => response.writeHead(401).end()
  const errorOf = async (files) => {
    writeFiles(command.config, files)
    const { code, stderr } = await command.run(['backfill'])
    return `${code} ${stderr}`
  }
  assert.match(await errorOf({}), /^1 .*No history was sent: the collector answered 401. The headers option must/)
  assert.match(await errorOf(settingsFor(sink, { maskNames: 'true' })), /^1 .*maskNames option is not a boolean/)
  assert.match(await errorOf({ 'settings.json': {} }), /^1 .*There is no destination/)
  assert.match(await errorOf({ 'settings.json': '{' }), /^1 .*settings.json cannot be used: it is not valid JSON/)
  sink.answer = () => false
  assert.match(await errorOf({ ...settingsFor(sink), turnmeter: '' }), /^1 .*backfilled-v1.* cannot be written/)
})

test("the what-ifs add up to advise's, also when a session is sent in two runs", async (t) => {
  const talks = week({ days: 2, growth: 5000 })
  const shiftMs = Date.now() - 30 * DAY_MS - Date.parse(talks[0].rows[0].timestamp)
  talks.push(...exploring(talks))
  for (const row of talks.flatMap(({ rows }) => rows))
    row.timestamp = new Date(Date.parse(row.timestamp) + shiftMs).toISOString()
  const { sink, command } = await backfilling(t, talks)
  const { sent } = await backfill(command, '--since', talks[0].rows[60].timestamp)
  assert.ok(sent.requests < (await command.json()).totals.requests)
  for (let run = 0; run < 2; run++) await backfill(command)

  const { costUsd, policies } = await command.json(['advise'])
  const [changes, margins] = ['whatIfChange', 'whatIfMargin'].map((key) => sink.total(key, 'setting', 'setting.value'))
  const advised = {
    'promptCacheTtl 1h': 'promptCacheTtl 1h',
    'autoCompactWindow 200000': 'autoCompactWindow 200000',
    'routes haiku': 'routes Explore=haiku',
  }
  for (const [name, inAdvice] of Object.entries(advised)) {
    const policy = policies.find(({ setting, value }) => `${setting} ${value}`.toLowerCase() === inAdvice.toLowerCase())
    assert.ok(changes[name] < -1 && Math.abs(costUsd + changes[name] - policy.costUsd) < 1e-5, name)
    assert.ok(Math.abs(policy.costUsd + (margins[name] ?? 0) - (policy.mostCostUsd ?? policy.costUsd)) < 1e-5, name)
  }
})

test('a note that the mod left half written holds back its time, and no other', async (t) => {
  const [before, during] = [pastTalk(9), pastTalk(5, 2)]
  const { command } = await backfilling(t, [before, during])
  const [name, changedAt] = [
    `turnmeter/exported-v1/${Date.now() - 6 * DAY_MS}-a.json`,
    new Date(Date.now() - 4 * DAY_MS),
  ]
  command.save({ [name]: '{"destination":' })
  utimesSync(join(command.config, name), changedAt, changedAt)
  const { sent, leftOut } = await backfill(command)
  assert.deepEqual([sent.requests, leftOut.map(({ reason, requests }) => [reason, requests])], [2, [['lost', 2]]])
})

test('a history that would not fit in memory is refused, with the setting that makes room', async (t) => {
  const talk = conversation({ at: Date.now() - 9 * DAY_MS })
  for (let request = 0; request < 25_000; request++) talk.reply({ output: 1 })
  const { command } = await backfilling(t, [talk])
  const within = (option) => ({ env: { NODE_OPTIONS: `${commandEnv('').NODE_OPTIONS} ${option}` } })
  const { stderr } = await command.run(['backfill'], within('--max-old-space-size=42 --max-semi-space-size=1'))
  const [, option] =
    /25,000 requests and tool calls need more memory.* NODE_OPTIONS=(\S+),/.exec(stderr) ?? assert.fail(stderr)
  assert.equal((await command.json(['backfill'], within(option))).sent.requests, 25_000)
})
