import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { ATTRIBUTES } from '../../../src/core/catalogue.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { encode } from '../../../src/export/batch/encoder.ts'
import { attributeValue, Measurer } from '../../../src/export/batch/measurements.ts'
import { entry } from '../../harness/records.ts'

const book = new PriceBook()
const numbered = (index) => {
  const names = {
    model: `model-${index}`,
    askedModelId: `model-${index}`,
    agentId: `agent-${index}`,
    effort: `${index}`,
  }
  return entry({ ...names, tokens: { input: 3 }, usd: 0.1, durationMs: 1500 })
}

test('every attribute is capped, and what overflows is still counted', () => {
  const measurer = new Measurer({ agentIds: true, maskNames: false })
  const all = Array.from({ length: 6000 }, (_, index) => [
    ...measurer.ofRequest(numbered(index), book),
    ...measurer.ofToolCall({
      tool: `tool-${index}`,
      kind: 'builtin',
      target: `tool-${index}`,
      outcome: 'ok',
      resultSize: 1,
    }),
  ]).flat()
  for (const name of ['model', 'agent.id', 'agent.type', 'effort', 'tool', 'target']) {
    const values = new Set(all.flatMap(({ attributes }) => attributes[name] ?? []))
    assert.equal(values.size, ATTRIBUTES[name].cap + 1, name)
  }
  assert.equal(all.filter(({ metric }) => metric === 'input').length, 6000)
})

test('any text makes a short, printable, well-formed attribute value', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), (text) => {
    const value = attributeValue(`\u001b\ud800${text}`)
    assert.ok([...value].length <= 120 && value.isWellFormed() && !/\p{Cc}/u.test(value))
  })
  fc.assert(property, { seed: 1 })
})

test('all points of a batch share one start and one stamp, and a second encoding is the same text', async () => {
  const measurer = new Measurer({ agentIds: true, maskNames: false })
  const sealed = {
    time: 1_798_865_167_735,
    resource: { user: 'u' },
    measurements: [1, 2].flatMap((index) => measurer.ofRequest(numbered(index), book)),
  }
  const json = await encode(sealed)
  assert.deepEqual(
    [...new Set(json.match(/"\w+UnixNano":"\d+"/g))],
    ['"startTimeUnixNano":"1798865166735000000"', '"timeUnixNano":"1798865167735000000"'],
  )
  assert.equal(await encode(sealed), json)
})

test("a model that is no Claude goes by the plain name that it was asked for by, and never by a server's or a path", () => {
  const sent = (model, askedModelId, maskNames = false) =>
    new Measurer({ maskNames }).ofRequest(entry({ model, askedModelId }), book)[0].attributes.model
  const path = '/home/pat/acme/coder.gguf'
  assert.equal(sent(path, 'my-deployment'), 'my-deployment')
  assert.equal(sent('z-ai/glm-5', 'z-ai/glm-5'), 'z-ai/glm-5')
  for (const asked of [undefined, 'claude-opus-5-6', path, 'acme/coder.gguf', '~/coder', 'C:\\acme\\coder', 'a/b/c']) {
    assert.equal(sent(path, asked), 'custom', asked)
  }
  assert.deepEqual([sent('mine', 'mine', true), sent('claude-opus-9', 'mine', true)], ['custom', 'claude-opus-9'])
})

test("only a known window's reading is sent, and none above 100", () => {
  const levels = ['five_hour', 'a name from a server', 'spend_limit'].map((kind, index) => ({
    kind,
    percent: index * 60,
  }))
  assert.deepEqual(new Measurer({}).ofLimits(levels), [
    { metric: 'planUsed', value: 0, attributes: { window: 'five_hour' } },
    { metric: 'planUsed', value: 100, attributes: { window: 'spend_limit' } },
  ])
})
