import assert from 'node:assert/strict'
import { test } from 'node:test'
import { canonicalModel } from '../../../src/core/price/model-name.ts'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { tokensOf } from '../../../src/core/request.ts'

test('344,139 one-hour write tokens on claude-opus-5 cost $3.44139', () => {
  const tokens = tokensOf({
    cache_creation_input_tokens: 344_139,
    cache_creation: { ephemeral_1h_input_tokens: 344_139 },
  })
  assert.equal(new PriceBook().cost({ model: 'claude-opus-5', tokens }), 3.44139)
})

test("every provider's spelling resolves to the model, and no account id survives", () => {
  for (const [id, name] of [
    ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'claude-sonnet-4-5'],
    ['global.anthropic.claude-opus-4-6-v1', 'claude-opus-4-6'],
    ['claude-haiku-4-5@20251001', 'claude-haiku-4-5'],
    ['claude-3-5-sonnet-v2@20241022', 'claude-3-5-sonnet'],
    ['claude-opus-5-6[1m]', 'claude-opus-5-6'],
    ['claude-sonnet-4-20250514', 'claude-sonnet-4'],
    ['anthropic/claude-sonnet-4.5', 'claude-sonnet-4-5'],
    ['projects/123456789012/locations/us/publishers/anthropic/models/claude-opus-5', 'claude-opus-5'],
    ['arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-opus-5-v1:0', 'claude-opus-5'],
    ['arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/k7x2', 'application-inference-profile/k7x2'],
    ['bedrock/arn:aws:bedrock:us-east-1:123456789012:provisioned-model/k7x2', 'provisioned-model/k7x2'],
    ['team-claude-opus-5-east', 'team-claude-opus-5-east'],
  ]) {
    assert.equal(canonicalModel(id), name)
  }
})

test('an unknown model has no price', () => {
  for (const model of ['my-deployment', 'constructor']) {
    assert.equal(new PriceBook().cost({ model, tokens: tokensOf({ input_tokens: 5 }) }), undefined)
  }
})

test('a count in quotes is read, and one that is no count is zero', () => {
  const { input, output, cacheRead } = tokensOf({
    input_tokens: '12',
    output_tokens: -1,
    cache_read_input_tokens: 'many',
  })
  assert.deepEqual([input, output, cacheRead], [12, 0, 0])
})
