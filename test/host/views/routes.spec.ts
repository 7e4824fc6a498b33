import assert from 'node:assert/strict'
import { test } from 'node:test'
import { exporting } from '../../harness/exporting.ts'

const agent = (subagent_type) => ({ name: 'Agent', input: { subagent_type, description: 'x', prompt: subagent_type } })

/** The main conversation starts an Explore and a Plan subagent, and each makes two requests. */
function script({ first, step }) {
  const usage = { input: 100_000, output: 0 }
  if (step > 0) return { usage }
  return {
    usage,
    tools: first === 'go' ? [agent('Explore'), agent('Plan')] : [{ name: 'Read', input: { file_path: 'x' } }],
  }
}

async function routed(t, routes) {
  const env = { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' }
  const { sink, dev: person } = await exporting(t, { script, options: { routes }, env })
  const session = person.converse()
  const said = []
  session.rows.on('system', (row) => row.subtype === 'ui_log' && said.push(row.text))
  await session.say('go')
  const { result: report } = await session.say('/turnmeter')
  await session.end()
  const asked = (first) =>
    person.api.requests
      .filter((request) => request.first === first)
      .map(({ model, body }) => `${model.replace(/-\d{8}$/, '')} ${body.output_config?.effort}`)
  return { asked, report, said, sink }
}

const twice = (text) => [text, text]

test('by default nothing is routed', async (t) => {
  const { asked } = await routed(t, '')
  for (const first of ['go', 'Explore', 'Plan']) assert.deepEqual(asked(first), twice('claude-opus-5-6 medium'))
})

test('a rule sends every request of its subagent type, and no other, to its model or effort', async (t) => {
  const { asked, report, sink } = await routed(t, 'explore = Sonnet low, Plan=high')
  assert.deepEqual(sink.total('requests', 'agent.type', 'model', 'effort'), {
    'main claude-opus-5-6 medium': 2,
    'Explore claude-sonnet-5-6 low': 2,
    'Plan claude-opus-5-6 high': 2,
  })
  assert.deepEqual(asked('Explore'), twice('claude-sonnet-5-6 low'))
  assert.deepEqual(asked('Plan'), twice('claude-opus-5-6 high'))
  assert.deepEqual(asked('go'), twice('claude-opus-5-6 medium'))
  assert.match(report, /^claude-sonnet-5-6 +2 .* 200k /m)
})

test('a model that takes no effort is sent none', async (t) => {
  const { asked } = await routed(t, 'Explore=claude-haiku-4-5')
  assert.deepEqual(asked('Explore'), twice('claude-haiku-4-5 undefined'))
})

test('a bad rule is refused with a message, and the others hold', async (t) => {
  const { asked, report } = await routed(t, 'Explore=hiaku, Plan=sonnet')
  assert.match(report, /rule for "Explore" is refused: "hiaku" is neither an effort nor a model/)
  assert.deepEqual(asked('Explore'), twice('claude-opus-5-6 medium'))
  assert.match(asked('Plan')[0], /^claude-sonnet-5-6/)
})
