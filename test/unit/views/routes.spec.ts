import assert from 'node:assert/strict'
import { test } from 'node:test'
import { PriceBook } from '../../../src/core/price/price-book.ts'
import { routesOf } from '../../../src/core/settings/routes.ts'

function parsed(text) {
  const problems = []
  const routes = routesOf(text, new PriceBook(), (problem) => problems.push(problem))
  return { routes: Object.fromEntries(routes), problems }
}

test('rules are read as people type them', () => {
  const routes = { explore: { model: 'haiku' }, 'kit:plan': { model: 'claude-sonnet-5-6', effort: 'low' } }
  for (const text of [
    'Explore=haiku,kit:Plan=claude-sonnet-5-6 low',
    ' "explore = Haiku , kit:plan = LOW  claude-sonnet-5-6," ',
    '\ufeffExplore=haiku\r\nkit:Plan=Claude-Sonnet-5-6\u00a0low\r\n',
  ]) {
    assert.deepEqual(parsed(text), { routes, problems: [] }, text)
  }
  assert.deepEqual(parsed(''), { routes: {}, problems: [] })
})

for (const [text, problem] of [
  ['Explore', /not a list of rules/],
  ['Explore=', /names no model and no effort/],
  ['Explore=hiaku', /"hiaku" is neither an effort nor a model/],
  ['Explore=haiku sonnet', /more than one model/],
  ['Explore=low high', /more than one effort/],
  ['main=haiku', /only subagents can be routed/],
]) {
  test(`${text} is refused, with the reason`, () => {
    const { routes, problems } = parsed(text)
    assert.deepEqual(routes, {})
    assert.equal(problems.length, 1)
    assert.match(problems[0], problem)
  })
}

test('of two rules for one type, the second is refused', () => {
  const { routes, problems } = parsed('Explore=haiku, explore=opus')
  assert.deepEqual(routes, { explore: { model: 'haiku' } })
  assert.match(problems[0], /has a rule already/)
})
