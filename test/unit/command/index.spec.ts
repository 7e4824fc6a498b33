import assert from 'node:assert/strict'
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readIndex, writeIndex } from '../../../src/cli/history/index-file.ts'
import { loadHistory } from '../../../src/cli/history/load.ts'
import { commandWith } from '../../harness/command.ts'
import { conversation, jsonl } from '../../harness/transcript.ts'

function talkOf(...outputs) {
  const talk = conversation()
  talk.user('a secret prompt')
  for (const output of outputs)
    talk.call('Bash', { command: 'a secret input' }, { usage: { output }, content: 'a secret result' })
  return talk
}

const indexOf = (command) => join(command.cache, readdirSync(command.cache)[0])

/** Asserts the output tokens, and that the whole answer is the one that no index gives. */
async function assertOutput(command, output) {
  const report = await command.json()
  assert.equal(report.totals.tokens.output, output)
  assert.deepEqual(report, await command.json(['--no-index']))
}

test('an unchanged file is answered from the index, and only by the build that wrote it', async (t) => {
  const command = commandWith(t, talkOf(1))
  const index = { path: join(command.cache, 'index'), build: 'one' }
  const modelsBy = async (build) => {
    const models = []
    const history = await loadHistory(join(command.config, 'projects'), { ...index, build }, {})
    history.eachRequest({ since: 0, until: Infinity }, ({ modelId }) => models.push(modelId))
    return models
  }
  await modelsBy('one')
  const entries = await readIndex(index)
  entries[0].scan.names[0] = 'only-in-the-index'
  writeIndex(index, entries)
  assert.deepEqual([await modelsBy('one'), await modelsBy('two')], [['only-in-the-index'], ['claude-opus-5-6']])
})

test('the answer follows files that grow, shrink, change in place and vanish', async (t) => {
  const [talk, other] = [talkOf(100, 20), talkOf(3)]
  const copy = { 'projects/elsewhere/copy.jsonl': jsonl(other.rows) }
  const command = commandWith(t, talk, other, copy)
  const path = join(command.config, talk.path)
  await assertOutput(command, 123)

  const line = jsonl([talk.reply({ output: 4000 })])
  appendFileSync(path, line.slice(0, 300))
  await assertOutput(command, 123)
  appendFileSync(path, line.slice(300))
  await assertOutput(command, 4123)

  writeFileSync(path, jsonl(talk.rows.slice(0, 3)))
  utimesSync(path, 1000, 1000)
  await assertOutput(command, 103)
  writeFileSync(path, readFileSync(path, 'utf8').replace('"output_tokens":100', '"output_tokens":900'))
  utimesSync(path, 1000, 1000)
  await assertOutput(command, 903)

  rmSync(join(command.config, other.path))
  await assertOutput(command, 903)
  rmSync(join(command.config, 'projects/elsewhere'), { recursive: true })
  await assertOutput(command, 900)
  assert.ok(!readFileSync(indexOf(command), 'latin1').includes(other.session))
})

test("the answer follows a subagent's .meta.json", async (t) => {
  const child = conversation({ agentId: 'a1' })
  child.reply({ output: 1 })
  const command = commandWith(t, child)
  assert.equal((await command.json()).subagents[0].name, 'unknown')
  command.save({ [child.path.replace('.jsonl', '.meta.json')]: { agentType: 'Plan' } })
  assert.equal((await command.json()).subagents[0].name, 'Plan')
})

test('a corrupt index is replaced', async (t) => {
  const command = commandWith(t, talkOf(100, 20))
  await command.json()
  const good = readFileSync(indexOf(command))
  const count = Buffer.from(new Int32Array([20]).buffer)
  const flipped = Buffer.from(good)
  flipped[good.lastIndexOf(count)] ^= 1
  for (const bad of [flipped, good.subarray(0, good.length - 9), '', 'turnmeter-index 1 999999999999 x']) {
    writeFileSync(indexOf(command), bad)
    assert.equal((await command.json()).totals.tokens.output, 120)
    assert.deepEqual(readFileSync(indexOf(command)), good)
  }
})

test('runs that race agree, and leave one whole index', async (t) => {
  const command = commandWith(t, ...Array.from({ length: 30 }, () => talkOf(1, 2)))
  const reports = await Promise.all(Array.from({ length: 6 }, () => command.json()))
  assert.deepEqual(new Set(reports.map(({ totals }) => totals.tokens.output)), new Set([90]))
  assert.equal(readdirSync(command.cache).length, 1)
  await assertOutput(command, 90)
})

test('a cache folder that cannot be made changes nothing, and --no-index makes none', async (t) => {
  const command = commandWith(t, talkOf(5))
  await command.json(['--no-index'])
  assert.ok(!existsSync(command.cache))
  writeFileSync(join(command.home, 'cache'), 'a file in the way')
  await assertOutput(command, 5)
})

test("the index holds names but no conversation text, and is the user's alone", async (t) => {
  const talk = talkOf(5)
  talk.call('Agent', { subagent_type: 'Explore', prompt: 'a secret task' })
  const command = commandWith(t, talk)
  assert.match(await command.print(['session']), /a secret prompt[\s\S]*a secret input/)
  const index = readFileSync(indexOf(command), 'latin1')
  assert.match(index, /Explore/)
  assert.doesNotMatch(index, /secret/)
  if (process.platform !== 'win32') assert.equal(statSync(indexOf(command)).mode & 0o077, 0)
})
