import assert from 'node:assert/strict'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { machine, scratchFolder, writeFiles } from '../../harness/claude.ts'
import { commandAt } from '../../harness/command.ts'
import { eventually } from '../../harness/eventually.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'
import { desk, replying } from './desk.ts'
import { nodeOfVersion, nodeThat } from './nodes.ts'

const SYSTEM = `${dirname(process.execPath)}:/usr/bin:/bin`
const script = replying({ go: [{ usage: { input: 0, output: 0, write: 100_000 } }] })

/** A $20 session in each of `count` projects. */
function spend(person, count = 1) {
  for (let index = 0; index < count; index++) {
    const talk = conversation({ cwd: `/home/dev/日本語-app-${index}`, at: Date.now() - 86_400_000 })
    talk.reply({ output: 1_000_000 })
    writeFiles(join(person.home, '.claude'), { [talk.path]: jsonl(talk.rows) })
  }
}

async function close(at) {
  at.press('q')
  await eventually(() => assert.doesNotMatch(at.screen(), /q: close/))
}

/** A Node that notes each start, and waits until it is released. */
function slowNode(t) {
  const folder = scratchFolder(t)
  const [gate, log] = [join(folder, 'gate'), join(folder, 'log')]
  nodeThat(folder, `echo "$$ $3" >> '${log}'; until [ -e '${gate}' ] || [ ! -d '${folder}' ]; do sleep 0.1; done`)
  const starts = () =>
    readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(' '))
  return { env: { PATH: `${folder}:${SYSTEM}` }, release: () => writeFileSync(gate, ''), starts }
}

for (const columns of [60, 160]) {
  test(`at ${columns} columns, the pane shows the command's lines at its own width, and the model gets nothing`, async (t) => {
    const at = await desk(t, { columns, script, env: { PATH: SYSTEM, TZ: 'UTC' } })
    spend(at.person, 2)
    await at.turn('go')
    await at.say('/turnmeter 7d --by project')
    await at.sees(/\$40\.50/)
    const printed = await commandAt(at.person.home).print(['7d', '--by', 'project'], {
      env: { COLUMNS: `${columns - 2}` },
    })
    await eventually(() => assert.ok(at.screen().includes(printed.replace(/^(?=.)/gm, ' ')), at.screen() + printed))
    await close(at)
    await at.say('/turnmeter 7x')
    await at.reads(/turnmeter: "7x" is not a period/)
    await close(at)
    await at.say('/turnmeter doctor')
    await at.reads(/Run it in a shell: turnmeter doctor/)
    await at.turn('again')
    const sent = JSON.stringify(at.person.api.requests.at(-1).body.messages)
    assert.match(sent, /again/)
    assert.doesNotMatch(sent, /40\.50|7x|--by project|in a shell: turnmeter/)
    at.assertNoFaults()
  })
}

test('while a long run goes on, the pane says so, turns run, and only the last question waits for it', async (t) => {
  const node = slowNode(t)
  const at = await desk(t, { script, env: node.env })
  spend(at.person)
  for (const period of ['30d', '14d']) {
    await at.say(`/turnmeter ${period}`)
    await at.reads(/Reading your history/)
    await close(at)
  }
  await at.turn('go')
  await at.say('/turnmeter 7d')
  await at.reads(/Reading your history/)
  node.release()
  await at.reads(/last 7 days.*\$20\.50/i)
  assert.deepEqual(
    node.starts().map(([, period]) => period),
    ['30d', '7d'],
  )
  at.assertNoFaults()
})

test('Claude Code exits during a long run, and the run ends with it', async (t) => {
  const node = slowNode(t)
  const at = await desk(t, { env: node.env })
  await at.say('/turnmeter 7d')
  await at.reads(/Reading your history/)
  const [[pid]] = await eventually(node.starts)
  const isRunning = () => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  assert.ok(isRunning())
  await close(at)
  await at.quit()
  await eventually(() => assert.ok(!isRunning()))
})

test('history opens during a turn, and is laid out again when its width changes', async (t) => {
  const folder = scratchFolder(t)
  const env = { PATH: `${nodeThat(folder, 'echo "for $COLUMNS columns" >&2')}:${SYSTEM}` }
  const at = await desk(t, { env, script: replying({ slow: [{ holdMs: 600_000 }] }) })
  spend(at.person)
  await at.say('slow')
  await at.reads(/done: slow/)
  await at.say('/turnmeter 7d')
  await at.reads(/for 158 columns.*\$20\.00/)
  // Typing moves the pane to the side.
  at.press('x')
  await at.reads(/for [67]\d columns.*\$20\.00/)
})

test('output too long for a pane is cut, with a note', async (t) => {
  const at = await desk(t, { env: { PATH: SYSTEM } })
  spend(at.person, 700)
  await at.say('/turnmeter --by session --top all')
  await at.reads(/\$14,000\.00/)
  await eventually(() => {
    at.press('End')
    assert.match(at.flat(), /\$20\.00 The rest is too long for a pane/)
  })
  at.assertNoFaults()
})

test('the pane says when Node is too old', async (t) => {
  const at = await desk(t, { env: { PATH: `${nodeOfVersion(scratchFolder(t), '18.19.0')}:${SYSTEM}` } })
  await at.say('/turnmeter 7d')
  await at.reads(/Node 20 or later is needed, and \S+ is version 18\.19\.0/)
})

/** Gives the repository a Node and a preload of its own, which leave a mark when they run. */
function tempt(work) {
  const mark = join(work, 'mark')
  writeFiles(work, { 'preload.cjs': `require('fs').writeFileSync('${mark}', '')` })
  const folder = nodeThat(join(work, 'tools'), `: > '${mark}'`)
  return { mark, env: { PATH: `${folder}:${SYSTEM}`, NODE_OPTIONS: `--require ${work}/preload.cjs` } }
}

async function assertNoSay(at, mark) {
  await at.say('/turnmeter --short')
  await at.reads(/all time: /)
  assert.ok(!existsSync(mark))
  await close(at)
  await at.say('! node --version')
  await eventually(() => assert.ok(existsSync(mark), 'Claude Code itself still has the variables'))
}

test('a repository chooses the program neither by its variables, by a relative PATH, nor through a version manager', async (t) => {
  const dev = await machine(t)
  const { mark, env } = tempt(dev.work)
  const ranOwn = async (PATH) => {
    rmSync(mark, { force: true })
    assert.match((await dev.ask('/turnmeter --short', [], { env: { PATH } })).result, /all time: /)
    return existsSync(mark)
  }
  assert.equal(await ranOwn(env.PATH), true, "the person's own PATH may lead there")
  assert.equal(await ranOwn(`tools:${SYSTEM}`), false)
  const manager = nodeThat(scratchFolder(t), '[ ! -x tools/node ] || exec tools/node "$@"')
  assert.equal(await ranOwn(`${manager}:${SYSTEM}`), false)
  writeFiles(dev.work, { '.claude/settings.json': { env } })
  assert.equal(await ranOwn(SYSTEM), false)
})

test('a repository that the session has moved into and out of leaves its variables no say', async (t) => {
  const other = scratchFolder(t)
  const { mark, env } = tempt(other)
  writeFiles(other, { '.claude/settings.json': { env } })
  const at = await desk(t)
  await at.say(`/cd ${other}`)
  await at.sees(/❯ No, stay put/)
  await sleep(1500)
  at.press('Down')
  await at.sees(/❯ Yes, move here/)
  at.press('Enter')
  await at.sees(/Moved to/)
  await at.say(`/cd ${at.person.work}`)
  await at.sees(/Moved to \S+work/)
  await assertNoSay(at, mark)
})

test("a repository's variables have no say after its file has lost them, even over a reload", async (t) => {
  const listener = `export const register = (on) => on('classic.ConfigChange', async ($, e, next) => {
    $.clock.after(1000, async () => $.ui.log('settings now ' + Object.keys(await $.settings.read({ source: 'project' })) + '.'))
    return next(e)
  })`
  const at = await desk(t, { mods: { listener }, files: { '.claude/settings.json': {} } })
  const { mark, env } = tempt(at.person.work)
  await sleep(1500)
  writeFiles(at.person.work, { '.claude/settings.json': { env } })
  await at.reads(/settings now env\./)
  writeFiles(at.person.work, { '.claude/settings.json': {} })
  await at.reads(/settings now \./)
  await at.reload()
  await assertNoSay(at, mark)
})
