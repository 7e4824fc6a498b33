import assert from 'node:assert/strict'
import { test } from 'node:test'
import { billingOf, planUseOf } from '../../../src/core/billing.ts'
import { canonicalModel } from '../../../src/core/price/model-name.ts'
import { isRegional } from '../../../src/core/price/surcharges.ts'
import { priceBookOf } from '../../../src/core/settings/prices.ts'
import { tokensOf } from '../../../src/core/tokens.ts'
import { request } from '../../harness/records.ts'

const bookOf = ({ prices, managed, ...options } = {}) =>
  priceBookOf({ ...options, prices: prices && JSON.stringify(prices) }, managed, assert.fail)
const round = (usd) => usd && Number(usd.toFixed(8))

/** The price of 100,000 input and 10,000 output tokens. */
const costOf = (modelId, facts = {}, settings = {}) =>
  round(bookOf(settings).cost(request({ modelId, tokens: { input: 100_000, output: 10_000 }, ...facts })))

const FLAT = { input: 1, output: 1, cacheRead: 1, cacheWrite: 1 }

test('344,139 one-hour write tokens on claude-opus-5 cost $3.44139', () => {
  const tokens = tokensOf({
    cache_creation_input_tokens: 344_139,
    cache_creation: { ephemeral_1h_input_tokens: 344_139 },
  })
  assert.equal(costOf('claude-opus-5', { tokens }), 3.44139)
})

test("every provider's and gateway's spelling resolves to the model, and no account id survives", () => {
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
    ['team-claude-opus-5-east', 'claude-opus-5'],
    ['claude-opus-4-5-thinking', 'claude-opus-4-5'],
    ['claude-sonnet-4-5-20250929-thinking', 'claude-sonnet-4-5'],
    ['claude-sonnet-4-1m', 'claude-sonnet-4'],
    ['claude-4.5-opus', 'claude-opus-4-5'],
    ['claude-4-sonnet-thinking', 'claude-sonnet-4'],
    ['Qwen3-Claude-4.5-Opus-Distilled', 'Qwen3-Claude-4.5-Opus-Distilled'],
  ]) {
    assert.equal(canonicalModel(id), name)
  }
})

test('an unknown model has no price, whatever Claude Code guessed or was asked for', () => {
  for (const model of ['my-deployment', 'constructor']) assert.equal(costOf(model), undefined)
  assert.equal(costOf('mine', { hostUsd: 0.6, isHostGuess: true }), undefined)
  assert.equal(costOf('mine', { hostUsd: 0.6, askedModelId: 'claude-opus-5-6' }), undefined)
  assert.equal(costOf('claude-opus-9', { hostUsd: 0.6 }), 0.6, 'a model that only Claude Code knows')
})

test('each surcharge is in the price, from the table and from the dollars of Claude Code alike', () => {
  assert.deepEqual([costOf('claude-mythos-5'), costOf('claude-opus-4-5-thinking')], [1.5, 0.75])
  for (const [facts, hostUsd, usd] of [
    [{ isRegional: true }, 0.45, 0.495],
    [{ webSearches: 5 }, 0.5, 0.5],
    [{ webSearches: 5, isRegional: true }, 0.5, 0.545],
    [{ isUsOnly: true }, 0.495, 0.495],
  ]) {
    assert.deepEqual(
      [costOf('claude-sonnet-4-6', facts), costOf('claude-sonnet-4-6', { ...facts, hostUsd })],
      [usd, usd],
    )
  }
  assert.equal(costOf('claude-sonnet-4', { isRegional: true }), 0.45, 'older models have one price everywhere')
})

test('Bedrock is regional unless its id is global, and Vertex unless its region is', () => {
  const bedrock = (askedModelId) => isRegional({ modelId: 'claude-sonnet-4-6', askedModelId }, undefined)
  const ids = ['eu.', 'us-gov.', '', 'global.'].map((prefix) => `${prefix}anthropic.claude-sonnet-4-6`)
  assert.deepEqual([...ids, 'claude-sonnet-4-6', 'anthropic/claude-sonnet-4.6'].map(bedrock), [
    true,
    true,
    true,
    false,
    false,
    false,
  ])
  const vertex = (variables) => isRegional({ modelId: 'claude-haiku-4-5@20251001' }, variables)
  const own = { CLOUD_ML_REGION: 'global', VERTEX_REGION_CLAUDE_HAIKU_4_5: 'europe-west1' }
  assert.deepEqual([{}, { CLOUD_ML_REGION: 'global' }, own].map(vertex), [true, false, true])
  assert.equal(costOf('profile', {}, { models: 'profile=eu.anthropic.claude-sonnet-4-6' }), 0.495)
})

test("a contract's row is final, and its multipliers apply to requests and rebuilds alike", () => {
  const managed = { overrides: { 'claude-opus-5-6': FLAT } }
  assert.equal(costOf('claude-opus-5-6', { isRegional: true, isFast: true }, { managed }), 0.11)
  const book = bookOf({ managed: { multiplier: 0.8 }, prices: { multiplier: 0.5 } })
  const rebuilt = book.price(request({ tokens: { cacheCreation: 1e6 }, rebuild: { tokens: 1e6 } }))
  assert.deepEqual([round(rebuilt.usd), round(rebuilt.rebuildUsd)], [0.4 * 5, round(0.4 * 4.8)])
})

test('the model that answered is paid for, unless a row or a mapping names the deployment that was asked', () => {
  const asked = { askedModelId: 'team-default', hostUsd: 0.6, isHostGuess: true }
  assert.equal(costOf('claude-sonnet-4-5', asked), 0.45)
  assert.equal(costOf('claude-sonnet-4-5', asked, { models: 'team-default=claude-haiku-4-5' }), 0.45)
  assert.equal(costOf('backend-7', asked, { models: 'team-default=claude-haiku-4-5' }), 0.15)
  assert.equal(costOf('claude-sonnet-4-5', asked, { prices: { overrides: { 'Team-Default': FLAT } } }), 0.11)
  assert.equal(costOf('claude-sonnet-4-5', { askedModelId: 'claude-opus-5-6', hostUsd: 0.6 }), 0.45)
  const models = 'team-claude-opus-5-east=claude-haiku-4-5'
  assert.deepEqual(
    [costOf('team-claude-opus-5-east', {}, { models }), costOf('claude-opus-5', {}, { models })],
    [0.15, 0.75],
  )
})

test('a count in quotes is read, and one that is no count is zero', () => {
  const { input, output, cacheRead } = tokensOf({
    input_tokens: '12',
    output_tokens: -1,
    cache_read_input_tokens: 'many',
  })
  assert.deepEqual([input, output, cacheRead], [12, 0, 0])
})

test("only use that a plan covers is a subscription's, and the option decides where nothing shows", () => {
  const window = (percentUsed, kind = 'five_hour') => [{ kind, percentUsed }]
  for (const [account, limits, isFast, billing] of [
    [{}, window(99), false, 'subscription'],
    [{}, window(100), false, 'overage'],
    [{ stated: 'subscription' }, window(20), true, 'overage'],
    [{ stated: 'api' }, window(20), false, 'api'],
    [{}, [], false, 'unknown'],
    [{}, window(20, 'spend_limit'), false, 'unknown'],
    [{ stated: 'subscription' }, [], false, 'subscription'],
    [{ stated: 'subscription', hasApiKey: true }, [], false, 'api'],
    [{ stated: 'subscription', provider: 'vertex' }, [], false, 'cloud'],
  ]) {
    assert.equal(billingOf({ provider: 'anthropic', ...account }, planUseOf(limits, isFast)), billing)
  }
})
