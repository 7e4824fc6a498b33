import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { ATTRIBUTES } from '../../../src/core/catalogue.ts'
import { noTokens } from '../../../src/core/request.ts'
import { encode } from '../../../src/export/batch/encoder.ts'
import { attributeValue, Measurer } from '../../../src/export/batch/measurements.ts'
import { billingOf, repositoryName } from '../../../src/mod/setup/resource.ts'

const entry = (name) => ({
  ...{ model: name, agentId: name, agentType: name, effort: name, source: 'step', outcome: 'ok', price: 'host' },
  ...{ tokens: { ...noTokens(), input: 3 }, serverTools: [name], costUsd: 0.1, durationMs: 1500 },
})

test('every attribute is capped, and what overflows is still counted', () => {
  const measurer = new Measurer({ agentIds: true, maskNames: false })
  const all = Array.from({ length: 6000 }, (_, index) => [
    ...measurer.ofEntry(entry(`name-${index}`)),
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
    measurements: ['a', 'b'].flatMap((name) => measurer.ofEntry(entry(name))),
  }
  const json = await encode(sealed)
  assert.deepEqual(
    [...new Set(json.match(/"\w+UnixNano":"\d+"/g))],
    ['"startTimeUnixNano":"1798865166735000000"', '"timeUnixNano":"1798865167735000000"'],
  )
  assert.equal(await encode(sealed), json)
})

test("a repository's name never holds its host or a path", () => {
  for (const [remote, name] of [
    ['https://example.com/acme/widgets.git', 'acme/widgets'],
    ['git@example.com:acme/widgets.git', 'acme/widgets'],
    ['ssh://git@example.com:2222/group/acme/widgets/', 'acme/widgets'],
    ['https://example.com/org/acme/_git/widgets', 'acme/widgets'],
    ['https://example.com/widgets', 'widgets'],
    ['/home/dev/mirror.git', 'checkout'],
    ['file:///home/dev/mirror.git', 'checkout'],
    ['C:\\Users\\dev\\mirror', 'checkout'],
    [null, 'checkout'],
  ]) {
    assert.equal(repositoryName(remote, '/home/dev/checkout'), name, remote)
  }
})

test('billing is known only from what the host shows', () => {
  assert.equal(billingOf('vertex', undefined, false, true), 'cloud')
  assert.equal(billingOf('anthropic', undefined, true, true), 'subscription')
  assert.equal(billingOf('anthropic', 'claude.ai', false, false), 'subscription')
  assert.equal(billingOf('anthropic', 'console', false, false), 'api')
  assert.equal(billingOf('gateway', undefined, false, false), 'unknown')
})
