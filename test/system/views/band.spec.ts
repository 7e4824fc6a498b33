import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { eventually } from '../../harness/eventually.ts'
import { call, desk, replying, subagent, WIDTHS } from './desk.ts'

const usage = (read, write, more = {}) => ({ usage: { input: 0, read, write, ...more } })

function secondsLeft(screen) {
  const [, minutes, seconds] = /cache (\d)m (\d\d)s/.exec(screen)
  return minutes * 60 + Number(seconds)
}

for (const columns of WIDTHS) {
  test(`at ${columns} columns, the band follows turns, a reload, /compact and /clear`, async (t) => {
    const script = replying({
      one: [usage(0, 100_000)],
      two: [usage(100_000, 50_000)],
      three: [usage(150_000, 10_000)],
      four: [usage(0, 30_000)],
      five: [usage(0, 20_000)],
    })
    const at = await desk(t, { columns, script })
    assert.doesNotMatch(await at.sees(/context -\/1M/), /0%/)

    await at.turn('one')
    await at.turn('two')
    // Opus 5.6 writes at $5 and reads at $0.20 a million, so 150,000 tokens cost $0.72 more when cold.
    const row =
      columns === 60
        ? /^150k\/400k 38%[ ·]+217k left[ ·]+[34]m \d\ds \+\$0\.72[ ·]+session \$0\.77/m
        : /^context 150k\/400k 38% · ▃▄ · \+50k · 217k to auto-compact · hit 67% · cache [34]m \d\ds, then \+\$0\.72 · session \$0\.77/m
    assert.match(await at.sees(row), /the neighbour band/)

    await at.reload()
    await at.turn('three')
    await at.sees(columns === 60 ? /160k\/400k 40%.*session \$0\.85/ : /40% · ▃▄▄ .*hit 94%.*session \$0\.85/)

    await at.say('/compact')
    assert.doesNotMatch(await at.sees(/context compacted\/400k/), /\+\$\d/)
    await at.reload()
    await at.sees(/context -\/400k/)
    await at.turn('four')
    await at.sees(columns === 60 ? /30k\/400k 8%/ : /30k\/400k 8% · ▃▄▄▁ · -130k/)

    await at.say('/clear')
    await at.sees(/context -\/400k/)
    await at.turn('five')
    assert.match(
      await at.sees(columns === 60 ? /20k\/400k 5%.*session \$0\.10/ : /20k\/400k 5% · ▁ .*session \$0\.10/),
      /the neighbour band/,
    )
    at.assertNoFaults()
  })
}

test('the band updates during a turn, and an advisor step does not double the context', async (t) => {
  let release
  const released = new Promise((resolve) => (release = resolve))
  const replies = replying({
    one: [usage(0, 100_000)],
    two: [
      call('Glob', { pattern: '*' }, { ...usage(201_000, 1000), advisor: { model: 'claude-fable-5-2', input: 9000 } }),
      usage(101_000, 2000),
    ],
  })
  const script = async (asked) => {
    if (asked.step === 1) await released
    return replies(asked)
  }
  const at = await desk(t, { script })
  await at.turn('one')
  await at.say('two')
  assert.doesNotMatch(await at.sees(/context 101k\/400k 25%/), /done: two/)
  release()
  assert.doesNotMatch(await at.sees(/context 103k\/400k 26% · ▃▃ · \+3k/), /Cache rebuilt/)
  at.assertNoFaults()
})

test("a subagent that answers while the main conversation is idle leaves the main one's countdown and context", async (t) => {
  let release
  const released = new Promise((resolve) => (release = resolve))
  const replies = replying({
    go: [subagent('look', usage(0, 100_000)), usage(100_000, 1000)],
    look: [call('Glob', { pattern: '*' }, usage(0, 7000))],
  })
  const script = async (asked) => {
    // Its last reply never comes, since that would wake the main conversation.
    if (asked.first === 'look') await (asked.step === 0 ? released : new Promise(() => {}))
    return replies(asked)
  }
  const at = await desk(t, { script, options: { usageLines: 'request' } })
  await at.turn('go')
  await eventually(() => assert.ok(secondsLeft(at.screen()) < 296))
  const before = secondsLeft(at.screen())
  release()
  await at.reads(/\[Explore \w+\] claude-\S+ · read 0 \(0%\) · wrote 7k/)
  await eventually(() => assert.notEqual(secondsLeft(at.screen()), before))
  await sleep(300)
  assert.ok(secondsLeft(at.screen()) < before)
  assert.match(at.screen(), /context 101k\/400k/)
})

test('the window and the distance to auto-compaction follow the model and the setting', async (t) => {
  const script = replying({ one: [usage(0, 100_000, { write1h: 100_000 })] })
  const at = await desk(t, { script, args: ['--model', 'claude-haiku-4-5'] })
  await at.turn('one')
  await at.sees(/context 100k\/200k 50% .* 67k to auto-compact .* cache 59m, then \+\$0\.19/)
  await at.say('/model opus')
  if (/Yes, switch/.test(await at.sees(/Set model to|Yes, switch/))) at.press('Enter')
  // Another model has none of the cache, and writes it at its own price.
  await at.sees(/context 100k · cache cold, next request \+\$0\.78/)
  await at.say('/autocompact 200k')
  await at.sees(/context 100k\/200k 50% .* 67k to auto-compact/)
})

test('a resumed conversation has its context and countdown before any new response', async (t) => {
  const at = await desk(t, { script: replying({ one: [usage(0, 100_000)] }) })
  const { session_id } = await at.person.ask('one')
  await at.say(`/resume ${session_id}`)
  // Until its first request, Claude Code tells a mod of a 1M window, while /context already has 400k.
  await at.sees(/context 100k · cache [34]m \d\ds, then \+\$0\.48 · session \$0\.50/)
  await at.say('/turnmeter')
  await at.reads(/This session: \$0\.00 · 0 requests.*Not counted here: \$0\.50 from earlier/)
  await at.say('one')
  await at.sees(/100k\/400k 25%.*session \$1\.00/)
})

test('a rewind takes the context back, and leaves what was spent', async (t) => {
  const at = await desk(t, { script: replying({ one: [usage(0, 100_000)], two: [usage(100_000, 50_000)] }) })
  await at.turn('one')
  await at.turn('two')
  await at.say('/rewind')
  await at.sees(/\(current\)/)
  at.press('Up')
  await at.sees(/❯ two\n.*No code changes/)
  at.press('Enter')
  await at.sees(/Restore conversation/)
  at.press('Enter')
  await at.sees(/context 100k\/400k 25%/)
  at.press('C-u')
  await at.say('/turnmeter')
  await at.reads(/This session: \$0\.77 · 2 requests/)
})

test('with the band off, only the neighbour draws above the prompt', async (t) => {
  const at = await desk(t, { options: { band: false }, script: replying({ one: [usage(0, 100_000)] }) })
  await at.turn('one')
  await at.say('/turnmeter status')
  assert.doesNotMatch(await at.sees(/Destination:/), /context \d/)
  assert.match(at.screen(), /the neighbour band/)
})

const GROWING = (size) => replying({ one: [usage(0, 20_000)], two: [usage(20_000, size - 20_000)] })

for (const [when, setup, reading] of [
  ['by default', {}, /348k\/400k 87% .* 19k to auto-compact/],
  ['with autoCompactWindow', { settings: { autoCompactWindow: 500_000 } }, /348k\/500k 70% .* 119k to auto-compact/],
  ['with its variable', { env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '600000' } }, /348k\/600k 58% .* 219k to auto/],
  ['with auto-compaction off', { settings: { autoCompactEnabled: false, autoCompactWindow: 500_000 } }, /348k\/1M 35%/],
  [
    'with DISABLE_AUTO_COMPACT',
    { env: { DISABLE_AUTO_COMPACT: '1', CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '50' } },
    /348k\/1M 35% · \S+ · \+328k · hit/,
  ],
]) {
  test(`${when}, the band has the size and the share that /context has`, async (t) => {
    const at = await desk(t, { ...setup, script: GROWING(348_000) })
    await at.turn('one')
    await at.turn('two')
    const [, size, share] = /context (\S+) (\d+%)/.exec(await at.sees(reading))
    await at.say('/context')
    await at.sees(new RegExp(`${size} tokens \\(${share}\\)`, 'i'))
  })
}

test('the band follows a window that Claude Code raises to fit the first request', async (t) => {
  const at = await desk(t, { script: replying({ one: [usage(0, 348_000)] }) })
  await at.turn('one')
  await at.sees(/context 348k\/728k 48%/)
  await at.say('/context')
  await at.sees(/348k\/728k tokens \(48%\)/)
})

for (const [size, reading, compacts] of [
  [89_000, /89k\/90k 99% .* 1k to auto-compact/, false],
  [90_500, /90\.5k\/90k 101% .* 0 to auto-compact/, true],
]) {
  test(`with CLAUDE_AUTOCOMPACT_PCT_OVERRIDE, the band is right that ${size} tokens ${compacts ? 'compact' : 'stay'}`, async (t) => {
    const env = { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '50', CLAUDE_CODE_AUTO_COMPACT_WINDOW: '200000' }
    const at = await desk(t, { env, script: GROWING(size) })
    await at.turn('one')
    await at.turn('two')
    await at.sees(reading)
    await at.turn('three')
    assert.equal(at.person.api.requests.length, compacts ? 4 : 3)
  })
}

test('the band follows a change to the settings file, and to auto-compaction in /config', async (t) => {
  const at = await desk(t, { script: replying({ one: [usage(0, 100_000)] }) })
  await at.turn('one')
  await at.sees(/context 100k\/400k 25%/)
  at.person.configure({}, { autoCompactEnabled: false })
  await at.sees(/context 100k\/1M 10%/)
  await at.say('/config')
  await at.sees(/Auto-compact +off/)
  at.press('Down')
  await sleep(500)
  at.press('Space')
  await at.sees(/Auto-compact +on/)
  await eventually(() => {
    at.press('Escape')
    assert.match(at.screen(), /context 100k\/400k 25%/)
  })
})
