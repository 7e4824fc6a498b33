import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { deduplicate } from '../../../src/cli/history/records/deduplicate.ts'
import { parseRow } from '../../../src/cli/transcripts/lines/parse.ts'
import { skim } from '../../../src/cli/transcripts/lines/skim.ts'
import { ResponseSkimmer } from '../../../src/cli/transcripts/lines/skim-response.ts'
import { scanFile } from '../../../src/cli/transcripts/scan-file.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { conversation, jsonl, passOf, toolUse } from '../../harness/transcript.ts'

/** Text and keys that look like the rows around them. */
const LOOKALIKES = ['"', '\\', '\n', '}]},', '"usage":{"input_tokens":9', '"type":"assistant"', 'é🙂', 'usage', 'type']
const words = fc
  .array(fc.oneof(fc.constantFrom(...LOOKALIKES), fc.string()), { maxLength: 4 })
  .map((all) => all.join(''))
const count = fc.nat(300_000)
const optional = (value) => fc.option(value, { nil: undefined })

const step = fc.record({
  usage: fc.record({ input: count, output: count, read: count, write: count, write1h: count }),
  tool: fc.constantFrom('Bash', 'Agent', 'Skill', 'mcp__ü__x'),
  input: fc.dictionary(words, fc.oneof(words, fc.jsonValue({ maxDepth: 4 })), { maxKeys: 3 }),
  text: words,
  isList: fc.boolean(),
  isError: optional(fc.boolean()),
  pass: optional(fc.constantFrom('message', 'advisor_message')),
  diagnostics: fc.constantFrom(undefined, null, { cache_miss_reason: { type: 'tools_changed' } }),
  row: fc.record({ attributionSkill: optional(words), effort: optional(fc.constantFrom('low', 'high')), novel: words }),
  speed: fc.constantFrom('standard', 'standard', 'fast'),
  geo: fc.constantFrom('', 'not_available', 'us'),
  waitMs: fc.nat(600_000),
})

function talkOf(steps, agentId) {
  const talk = conversation({ agentId })
  talk.user('go')
  for (const { usage, tool, input, text, isList, isError, pass, diagnostics, row, speed, geo, waitMs } of steps) {
    const call = toolUse(tool, input)
    const extraUsage = { inference_geo: geo, iterations: pass && [passOf(usage, pass)], speed }
    const served = isList ? [{ type: 'server_tool_use', id: `srv${call.id}`, name: 'web_search' }] : []
    talk.reply(usage, { blocks: [{ type: 'thinking', thinking: text }, ...served, call], extraUsage, diagnostics, row })
    // Only a response's last row may have its passes.
    if (isError)
      for (const early of talk.rows.slice(-2 - served.length, -1))
        early.message.usage = { ...early.message.usage, iterations: [] }
    talk.wait(waitMs)
    talk.add({ attachment: { type: 'note', text }, type: 'attachment' })
    talk.result(call, isList ? [{ type: 'text', text }] : text, { isError, toolUseResult: input })
  }
  return talk
}

const kindOf = (line) => {
  const latin1 = Buffer.from(line).toString('latin1')
  const skimmed = skim(latin1)
  return new ResponseSkimmer().skim(latin1) ? 'response' : typeof skimmed === 'object' ? 'result' : skimmed
}

test('skimming a transcript gives exactly what parsing it does', (t) => {
  const folder = scratchFolder(t)
  const scanOf = (text) => ({ ...scanFile(join(writeFiles(folder, { 's.jsonl': text }), 's.jsonl')), to: 0 })
  const kinds = new Set()
  const property = fc.property(fc.array(step, { maxLength: 6 }), optional(fc.constant('a1')), (steps, agentId) => {
    const text = jsonl(talkOf(steps, agentId).rows)
    // A space is enough to make a row one that only JSON.parse reads.
    const spaced = text.replace(/^\{/gm, '{ ')
    for (const line of text.split('\n')) kinds.add(kindOf(line))
    for (const line of spaced.split('\n')) assert.equal(kindOf(line), undefined)
    assert.deepEqual(scanOf(text), scanOf(spaced))
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
  assert.deepEqual(kinds, new Set(['result', 'response', 'needless', undefined]))
})

test('no torn result is skimmed, alone or with a response after it', () => {
  const talk = conversation()
  const line = JSON.stringify(talk.result(toolUse('Bash'), 'a {b}'))
  const next = JSON.stringify(talk.reply({ output: 1 }))
  assert.equal(kindOf(line), 'result')
  for (let cut = 1; cut < line.length; cut++) {
    assert.deepEqual([kindOf(line.slice(0, cut)), kindOf(line.slice(0, cut) + next)], [undefined, undefined], `${cut}`)
  }
})

test('no torn response is skimmed, alone or with another after it', () => {
  const talk = conversation()
  const blocks = [{ type: 'text', text: 'a "b" \\ {c}' }, toolUse('Bash', { list: [1, { d: ']' }] })]
  talk.reply({ output: 1 }, { blocks })
  for (const line of jsonl(talk.rows).trim().split('\n')) {
    assert.equal(kindOf(line), 'response')
    for (let cut = 1; cut < line.length; cut++) {
      assert.deepEqual(
        [kindOf(line.slice(0, cut)), kindOf(line.slice(0, cut) + line)],
        [undefined, undefined],
        `${cut}`,
      )
    }
  }
})

test('parsing leaves out the bytes of images, and nothing else', () => {
  const [image, text] = ['A'.repeat(70_000), `${'é'.repeat(70_000)}"quoted"`]
  const rowWith = (data) => ({
    blocks: [{ data }, { data: 'short' }, { data: text }, { data }],
    text: `"data":"${image}`,
  })
  const line = Buffer.from(`\n${JSON.stringify(rowWith(image))}\n`)
  assert.deepEqual(parseRow(line, 1, line.length - 1), rowWith(''))
})

test('of the rows with one key, exactly the first with most priority is the original', () => {
  const key = fc.nat(12).map((small) => small * 2 ** 40 + (small % 2))
  const property = fc.property(
    fc.array(fc.uniqueArray(fc.tuple(key, fc.nat(3)), { selector: ([own]) => own })),
    (tables) => {
      const rows = tables.flat()
      const beats = ([key, priority], at, [otherKey, otherPriority], otherAt) =>
        key === otherKey && (priority > otherPriority || (priority === otherPriority && at < otherAt))
      const expected = rows.map((row, at) => Number(!rows.some((rival, rivalAt) => beats(rival, rivalAt, row, at))))
      const packed = tables.map(
        (table) =>
          new Int32Array(table.flatMap(([key, priority]) => [key, key / 2 ** 32, key, key / 2 ** 32, priority])),
      )
      assert.deepEqual([...deduplicate(packed, 5)], expected)
    },
  )
  fc.assert(property, { seed: 7 })
})
