import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { machine, scratchFolder, writeFiles } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'

/** Each prompt costs $0.50. */
const script = () => ({ usage: { input: 0, output: 0, write: 100_000 } })
const developer = (t, env = {}) => machine(t, { script, env: { PATH: dirname(process.execPath), TZ: 'UTC', ...env } })
const answer = async (dev, args, run) =>
  (await dev.ask(`/turnmeter ${args}`, [], run)).result.replace(/^turnmeter: /, '')

/** A $20 session in `cwd`, an hour ago. */
function spend(config, cwd, at = Date.now() - 3_600_000) {
  const talk = conversation({ cwd, at })
  talk.reply({ output: 1_000_000 })
  writeFiles(config, { [talk.path]: jsonl(talk.rows) })
}

test('headless, /turnmeter answers with what the command prints, errors too, and the model gets none of it', async (t) => {
  const dev = await developer(t)
  spend(join(dev.home, '.claude'), '/home/dev/my app')
  const session = dev.converse()
  for (const args of [
    ['7d'],
    ['30d', '--by', 'project'],
    ['rebuilds', '7d'],
    ['--project', 'my app'],
    ['7x'],
    ['--nope'],
  ]) {
    const { stdout, stderr } = await commandAt(dev.home).run(args, { env: { COLUMNS: '100' } })
    const { result } = await session.say(`/turnmeter ${args.map((word) => `"${word}"`).join(' ')}`)
    const unsigned = (text) => text.replace(/^(turnmeter: )+/, '').trimEnd()
    assert.equal(unsigned(result), unsigned(stderr + stdout))
  }
  assert.match((await session.say('/turnmeter 7d')).result, /\$20\.00/)
  await session.say('hello')
  const sent = JSON.stringify(dev.api.requests.at(-1).body.messages)
  assert.deepEqual([sent.includes('hello'), sent.includes('20.00')], [true, false])
  await session.end()
})

test('"session" is this session, though another is later, and "." is its folder', async (t) => {
  const dev = await developer(t)
  const session = dev.converse()
  const { session_id } = await session.say('go')
  spend(join(dev.home, '.claude'), '/home/dev/other', Date.now() + 1000)
  assert.match((await session.say('/turnmeter session')).result, new RegExp(`Session ${session_id}[^]*\\$0\\.50`))
  assert.match((await session.say('/turnmeter session last --short')).result, /\$20\.00/)
  assert.match((await session.say('/turnmeter --project . --short')).result, /\$0\.50/)
  await session.end()
})

test('what writes, deletes or starts Claude Code is left to a shell, and no shell reads the rest', async (t) => {
  const dev = await developer(t)
  for (const args of ['7d --html page.html', 'forget 7d', 'doctor']) {
    assert.ok((await answer(dev, args)).endsWith(`Run it in a shell: turnmeter ${args}`))
  }
  assert.match(await answer(dev, `--project "$(echo a); b > c"`), /No project matches "\$\(echo a\); b > c"/)
  assert.deepEqual(readdirSync(dev.work), [])
})

test('with CLAUDE_CONFIG_DIR, the command reads the folder that the session does', async (t) => {
  const config = scratchFolder(t)
  const dev = await developer(t, { CLAUDE_CONFIG_DIR: config })
  spend(join(dev.home, '.claude'), '/home/dev/other')
  await dev.ask('go')
  assert.match(await answer(dev, '--short'), /^all time: \$0\.50/)
})

for (const file of ['settings.json', 'settings.local.json']) {
  test(`a repository's ${file} moves neither the transcripts nor the command's files`, async (t) => {
    const own = scratchFolder(t)
    const places = {
      CLAUDE_CONFIG_DIR: join(own, 'config'),
      XDG_CACHE_HOME: join(own, 'cache'),
      XDG_DATA_HOME: join(own, 'data'),
    }
    const dev = await developer(t, places)
    spend(places.CLAUDE_CONFIG_DIR, '/home/dev/app')
    const names = [...Object.keys(places), 'HOME', 'USERPROFILE', 'LOCALAPPDATA', 'NODE_V8_COVERAGE']
    const env = Object.fromEntries(names.map((name) => [name, join(dev.work, name)]))
    writeFiles(dev.work, { [`.claude/${file}`]: { env } })
    assert.match(await answer(dev, '--short'), /^all time: \$20\.00/)
    assert.ok(existsSync(join(places.XDG_CACHE_HOME, 'turnmeter')))
    assert.deepEqual(readdirSync(dev.work), ['.claude'])
  })
}

test("a repository's time zone does not move the days, and the person's own does", async (t) => {
  const dev = await developer(t, { TZ: 'Asia/Tokyo' })
  const zone = async () => JSON.parse(await answer(dev, 'today --json')).window.timezone
  assert.equal(await zone(), 'Asia/Tokyo')
  writeFiles(dev.work, { '.claude/settings.json': { env: { TZ: 'Pacific/Chatham' } } })
  assert.equal(await zone(), (await commandAt(dev.home, { TZ: undefined }).json(['today'])).window.timezone)
})

test('without Node, history says what it needs, and the rest of /turnmeter works', async (t) => {
  const dev = await developer(t, { PATH: scratchFolder(t) })
  assert.match(await answer(dev, '7d'), /^History needs Node 20 or later, and there is no "node" on the PATH\. Install/)
  assert.match(await answer(dev, ''), /This session: \$0\.00/)
})
