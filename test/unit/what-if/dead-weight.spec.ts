import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { PromptLayers } from '../../../src/cli/advise/dead-weight/prompt-layers.ts'
import { byName, commandWith } from '../../harness/command.ts'
import { filesIn, remove } from '../../harness/history.ts'
import { conversation } from '../../harness/transcript.ts'

// The model's dollars a million: $4 for input, $5 and $8 to write for five minutes and an hour, and $0.20 to read.
const attach = (talk, attachment) => talk.add({ attachment, type: 'attachment' })
/** With its line feed, which JSON spells in two bytes, it has this many tokens. */
const line = (name, tokens) => `- ${name}: `.padEnd(tokens * 4 - 2, 'x')
const listSkills = (talk, sizes) =>
  attach(talk, {
    type: 'skill_listing',
    content: Object.entries(sizes)
      .map(([name, tokens]) => line(name, tokens))
      .join('\n'),
    names: Object.keys(sizes),
  })

function talkWith(skills, setup) {
  const talk = conversation(setup)
  talk.user('hello')
  listSkills(talk, skills)
  return talk
}

function oneRequest(skills, setup) {
  const talk = talkWith(skills, setup)
  talk.reply({ write: 20_000 })
  return talk
}

const itemsOf = async (command, ...args) => (await command.json(['advise', ...args])).deadWeight.items
const toolsOf = async (command, ...args) => (await command.json(['advise', ...args])).toolResults

test('a skill pays for a write on a cold start and a rebuild, and for a read in between', async (t) => {
  const talk = talkWith({ deploy: 1000 })
  // Another session has cached the tools and the system prompt, which come before the skills.
  talk.reply({ read: 15_000, write: 5000 })
  talk.reply({ read: 20_000, write: 100 })
  talk.reply({ read: 15_000, write: 5200, write1h: 5200 })
  talk.reply({ input: 20_300 }, { model: 'claude-haiku-4-5' })
  const [item] = await itemsOf(commandWith(t, talk))
  // $5, $0.20, $8, and $1 on Haiku without a cache. One day is taken for a week.
  assert.deepEqual([item.tokens, item.costUsd, item.monthlyUsd], [1000, 0.0142, 0.06085714])
})

test('an item pays only in the projects and subagents that carried it, and from when it joined', async (t) => {
  const app = oneRequest({ deploy: 1000 })
  listSkills(app, { late: 1000 })
  app.reply({ read: 20_000, write: 1000 })
  const helper = conversation({ session: app.session, agentId: 'a1' })
  helper.user('help')
  helper.reply({ write: 9000 })
  const command = commandWith(t, app, helper, oneRequest({ other: 2000 }, { cwd: '/home/dev/shop' }))
  assert.deepEqual(byName(await itemsOf(command), 'costUsd'), { other: 0.01, deploy: 0.0052, late: 0.005 })
  assert.deepEqual(byName(await itemsOf(command, '--project', 'shop'), 'costUsd'), { other: 0.01 })
})

test('a result pays for its write and each re-read until a compaction, and a period for its own requests', async (t) => {
  const talk = conversation()
  talk.user('hello')
  talk.call('Read', {}, { usage: { write: 20_000 }, content: 'x'.repeat(40_000) })
  talk.call('mcp__db__query', {}, { usage: { read: 20_000, write: 10_000 }, content: 'x'.repeat(4000) })
  talk.wait(60_000)
  talk.reply({ read: 30_000, write: 1000 })
  talk.reply({ read: 31_000 })
  talk.compact()
  talk.reply({ read: 20_000, write: 15_000 })
  const command = commandWith(t, talk)
  assert.deepEqual(byName(await toolsOf(command), 'costUsd'), { Read: 0.054, db: 0.0052 })
  const later = await toolsOf(command, '--since', '2026-03-10T12:01Z')
  assert.deepEqual(byName(later, 'costUsd'), { db: 0.0052, Read: 0.004 })
})

test('a result has as many tokens as the prompt grew by, up to twice its estimate', async (t) => {
  const talk = conversation()
  talk.call('Read', {}, { usage: { write: 20_000, output: 300 }, content: 'x'.repeat(4000) })
  talk.call('Grep', {}, { usage: { read: 20_000, write: 2000 }, content: 'x'.repeat(4000) })
  talk.reply({ read: 22_000, write: 9000 })
  assert.deepEqual(byName(await toolsOf(commandWith(t, talk)), 'tokens'), { Read: 1700, Grep: 2000 })
})

test('a rebuild writes only what lies past the part that it found, and a rewind ends the re-reading', async (t) => {
  const talk = conversation()
  talk.call('Read', {}, { usage: { write: 20_000 }, content: 'x'.repeat(4000) })
  talk.call('Grep', {}, { usage: { read: 20_000, write: 1000 }, content: 'x'.repeat(4000) })
  talk.reply({ read: 21_000, write: 1000 })
  talk.reply({ read: 21_000, write: 1000 })
  talk.reply({ read: 21_000, write: 50 })
  assert.deepEqual(byName(await toolsOf(commandWith(t, talk)), 'costUsd'), { Grep: 0.01, Read: 0.0056 })
})

test('a limit is named for long results, unless it is that low already', async (t) => {
  const talk = conversation()
  talk.call('Bash', {}, { usage: { write: 20_000 }, content: 'x'.repeat(20_000) })
  talk.call('Bash', {}, { usage: { read: 20_000, write: 5000 }, content: 'x'.repeat(400) })
  talk.reply({ read: 25_000, write: 100 })
  const command = commandWith(t, talk)
  const [{ results, limit }] = await toolsOf(command)
  assert.deepEqual([results, limit.results, limit.costUsd], [2, 1, 0.026])
  assert.match(await command.print(['advise']), /"bashOutputMaxChars":10000 would have cut 1 result/)
  command.save({ 'settings.json': { bashOutputMaxChars: 8000 } })
  assert.equal((await toolsOf(command))[0].limit, null)
})

test("last use is from any project and time, and a plugin's skills are one item that any of its parts keeps in use", async (t) => {
  const old = conversation({ cwd: '/home/dev/shop', at: '2026-01-05T12:00:00Z' })
  old.call('Skill', { skill: 'deploy' })
  old.call('mcp__plugin_kit_db__query', {})
  const talk = oneRequest({ deploy: 100, idle: 100, 'kit:one': 100, 'kit:two': 100 })
  const command = commandWith(t, old, talk, { 'settings.json': { enabledPlugins: { 'kit@acme': true } } })
  const items = await itemsOf(command, '2026-03', '--project', 'app')
  assert.deepEqual(byName(items, 'lastUsed'), { kit: '2026-01-05', deploy: '2026-01-05', idle: null })
  assert.deepEqual([items[0].tokens, items[0].settings], [200, { enabledPlugins: { 'kit@acme': false } }])
})

test('an item is gone once a setting removes it, or three conversations in its project have begun without it', async (t) => {
  const on = (day, skills, cwd) => oneRequest(skills, { at: `2026-03-${day}T12:00:00Z`, cwd })
  const elsewhere = [14, 15, 16].map((day) => on(day, { kept: 50 }, '/home/dev/shop'))
  const command = commandWith(
    t,
    on(10, { deleted: 50, kept: 50 }),
    on(11, { kept: 50 }),
    on(12, { kept: 50 }),
    ...elsewhere,
  )
  assert.deepEqual(byName(await itemsOf(command), 'isGone'), { kept: false, deleted: false })
  assert.match(await command.print(['advise']), /deleted/)
  command.save(on(13, { kept: 50 }))
  assert.doesNotMatch(await command.print(['advise']), /deleted/)
  command.save({ 'settings.json': { skillOverrides: { kept: 'user-invocable-only' } } })
  assert.match(await command.print(['advise']), /Not listed: 2 items/)
})

test('without transcripts it says that nothing is known, and still prices results', async (t) => {
  const talk = talkWith({ deploy: 1000 })
  talk.call('Read', {}, { usage: { write: 20_000 }, content: 'x'.repeat(4000) })
  talk.reply({ read: 20_000, write: 1000 })
  const command = commandWith(t, talk)
  assert.match(await command.print(['advise']), /deploy/)
  remove(join(command.config, 'projects'))
  assert.match(await command.print(['advise']), /Read +1 +~1k[\s\S]*Nothing is known yet/)
})

test('what is forgotten is not listed, though its transcript is still there', async (t) => {
  const command = commandWith(t, oneRequest({ deploy: 50 }), oneRequest({ other: 50 }, { cwd: '/home/dev/shop' }))
  await command.print(['forget', '--project', 'shop', '--yes'])
  assert.deepEqual(Object.keys(byName(await itemsOf(command), 'tokens')), ['deploy'])
})

test('on a plan it speaks of quota', async (t) => {
  const talk = talkWith({ deploy: 1000 })
  talk.reply({ write: 20_000, write1h: 20_000 })
  assert.match(await commandWith(t, talk).print(['advise']), /these take 5% of your quota/)
})

test("odd rows are passed over, a description's own list is no skill, and a name cannot drive the terminal", async (t) => {
  const talk = conversation()
  const name = 'a"\u001b[2J'
  attach(talk, { type: 'skill_listing', content: `- ${name}: Does\n- this: and that\n- bare`, names: [name, 'bare'] })
  attach(talk, { type: 'instructions', files: [null, 7, { path: {} }] })
  attach(talk, { type: 'agent_listing_delta', addedTypes: 'x', addedLines: null })
  attach(talk, { type: 'deferred_tools_delta', addedLines: [null, 'WebFetch'] })
  talk.reply({ write: 20_000 })
  const command = commandWith(t, talk)
  assert.deepEqual(Object.keys(byName(await itemsOf(command), 'tokens')), [name, 'bare'])
  const screen = await command.print(['advise'])
  assert.ok(screen.includes(String.raw`{"a\"\u001b[2J":`) && !screen.includes('\u001b'))
})

test('a setting can be pasted from the terminal, whatever the name holds', async (t) => {
  const talk = conversation()
  const path = `/home/dev/${'My Projects/'.repeat(12)}\u202e\u0085é/CLAUDE.md`
  attach(talk, { type: 'instructions', files: [{ path, type: 'Project', content: 'Be brief.' }] })
  talk.reply({ write: 20_000 })
  const [setting] = /^"claudeMdExcludes":\S+/m.exec(await commandWith(t, talk).print(['advise']))
  assert.deepEqual(JSON.parse(`{${setting}}`), { claudeMdExcludes: [path] })
})

test('no setting is named that managed settings would overrule', async (t) => {
  const talk = talkWith({ pinned: 40, free: 30, 'kit:one': 20, off: 10, constructor: 10 })
  attach(talk, { type: 'agent_listing_delta', addedTypes: ['reviewer'], addedLines: ['- reviewer: Reviews'] })
  talk.reply({ write: 20_000 })
  const command = commandWith(t, talk, { 'settings.json': { enabledPlugins: { 'kit@acme': true } } })
  const namesOf = async (isWanted) => (await itemsOf(command)).filter(isWanted).map(({ name }) => name)
  assert.deepEqual(await namesOf(({ settings }) => !settings), [])
  command.save({
    'settings.json': { skillOverrides: { pinned: 'user-invocable-only', off: 'off' } },
    'remote-settings.json': {
      allowManagedPermissionRulesOnly: true,
      skillOverrides: { pinned: 'on' },
      enabledPlugins: { 'kit@acme': true },
    },
  })
  assert.deepEqual(await namesOf(({ settings }) => !settings), ['pinned', 'kit', 'reviewer'])
  assert.deepEqual(await namesOf(({ isGone }) => isGone), ['off'])
  assert.match(await command.print(['advise']), /pinned: Only your admin/)
})

test('a skill that the settings list by its name alone is no sign of a full list', async (t) => {
  const talk = conversation()
  attach(talk, { type: 'skill_listing', content: '- bare\n- deploy: Deploys', names: ['bare', 'deploy'] })
  talk.reply({ write: 20_000 })
  const command = commandWith(t, talk)
  assert.equal(byName(await itemsOf(command), 'isListFull').deploy, true)
  command.save({ 'settings.json': { skillOverrides: { bare: 'name-only' } } })
  assert.equal(byName(await itemsOf(command), 'isListFull').deploy, false)
})

test('it says that figures are estimates, how far back uses are known, and when there is little to go on', async (t) => {
  const command = commandWith(t, oneRequest({ deploy: 1000 }, { at: '2026-03-10T12:00:00Z' }))
  const screen = await command.print(['advise', 'all'])
  for (const words of [/not seen/, /history began on 2026-03-10/, /is an estimate/, /so few requests/])
    assert.match(screen, words)
  for (const day of [11, 12]) {
    const talk = talkWith({ deploy: 1000 }, { at: `2026-03-${day}T12:00:00Z` })
    for (let count = 0; count < 100; count++) talk.reply({ read: 20_000 })
    command.save(talk)
  }
  assert.doesNotMatch(await command.print(['advise', 'all']), /so few requests/)
})

test("no text of a skill or a memory file is printed or kept, and no item's name is kept", async (t) => {
  const talk = conversation()
  attach(talk, { type: 'skill_listing', content: '- unused-skill: SECRET', names: ['unused-skill'] })
  attach(talk, { type: 'instructions', files: [{ path: '/home/dev/CLAUDE.md', content: 'SECRET' }] })
  talk.reply({ write: 20_000 })
  const command = commandWith(t, talk)
  const printed = (await command.print(['advise'])) + (await command.print(['advise', '--json']))
  assert.ok(printed.includes('unused-skill') && printed.includes('CLAUDE.md') && !printed.includes('SECRET'))
  const kept = [command.history, command.cache]
    .flatMap(filesIn)
    .map((path) => readFileSync(path, 'latin1'))
    .join()
  assert.ok(kept.includes('/home/dev/app'))
  assert.doesNotMatch(kept, /SECRET|unused-skill|CLAUDE\.md/)
})

const PRICES = { read: 1, write: 25, input: 20 }
const usage = (cacheRead, cacheCreation, input) => ({ tokens: { cacheRead, cacheCreation, input }, serverTools: [] })
const RUNS = { seed: 15, numRuns: 300 }

test('layers that fill a growing prompt pay exactly what its requests did, wherever the cache was hit', () => {
  const steps = fc.array(fc.record({ size: fc.integer({ min: 1, max: 9000 }), hit: fc.nat(), cached: fc.nat() }))
  const property = fc.property(steps, (all) => {
    const [layers, account, ends] = [new PromptLayers(), { usd: 0 }, [0]]
    let paid = 0
    for (const { size, hit, cached } of all) {
      ends.push(ends.at(-1) + size)
      const [read, written] = [ends[hit % ends.length], ends[cached % ends.length]].sort((a, b) => a - b)
      layers.take(usage(read, written - read, ends.at(-1) - written), [{ tokens: size, account }], PRICES)
      paid += read * PRICES.read + (written - read) * PRICES.write + (ends.at(-1) - written) * PRICES.input
    }
    layers.clear()
    assert.equal(account.usd, paid)
  })
  fc.assert(property, RUNS)
})

test('whatever the estimates, no more tokens are charged for than the prompts had', () => {
  const steps = fc.array(fc.tuple(fc.nat(9000), fc.nat(9000), fc.nat(9000)))
  const property = fc.property(steps, (all) => {
    const [layers, account] = [new PromptLayers(), { usd: 0 }]
    for (const [read, write, tokens] of all)
      layers.take(usage(read, write, 0), [{ tokens, account }], { read: 1, write: 1, input: 1 })
    layers.clear()
    assert.ok(account.usd >= 0 && account.usd <= all.reduce((sum, [read, write]) => sum + read + write, 1e-6))
  })
  fc.assert(property, RUNS)
})
