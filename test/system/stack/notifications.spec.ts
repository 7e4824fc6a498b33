import assert from 'node:assert/strict'
import { test } from 'node:test'
import { point, send, sender } from '../../harness/batches.ts'
import { machine } from '../../harness/claude.ts'
import { eventually } from '../../harness/eventually.ts'
import { serve } from '../../harness/serve.ts'
import { startStack } from '../../harness/stack.ts'
import { startRunaway } from './ci-runaway.ts'

/** The stack, judging its rules quickly, and what its receivers were sent by path. */
async function alerting(t, settings, editReceivers = () => {}) {
  const received = {}
  const hooks = await serve((request, response, body) => {
    received[request.url] = [...(received[request.url] ?? []), JSON.parse(body)]
    response.end('ok')
  })
  t.after(hooks.close)
  const edit = {
    'prometheus/prometheus.yaml': (config) => (config.global.evaluation_interval = '500ms'),
    'local/alertmanager/alertmanager.yaml': (config) => {
      Object.assign(config.route, { group_wait: '100ms', group_interval: '1s' })
      editReceivers(config.receivers, hooks.url)
    },
  }
  return { received, stack: await startStack(t, { alertmanager: true, settings: settings(hooks.url), edit }) }
}

test('rebuilds in a real session reach the personal webhook with cause and cost, and not the team one', async (t) => {
  const { stack, received } = await alerting(t, (url) => ({
    ALERTS_URL: `${url}/team`,
    PERSONAL_ALERTS_URL: `${url}/person`,
    GRAFANA_URL: 'https://grafana.example.com',
  }))
  const developer = await machine(t, {
    options: { ...stack.destination, user: 'dev-1@example.com' },
    // Rebuilds within one second would share a point, and count as one dear one.
    script: () => ({ delayMs: 1500, usage: { write: 150_000, write1h: 150_000 } }),
  })
  const session = developer.converse(['--model', 'claude-opus-5-6'])
  await session.say('a cold start')
  for (const model of ['claude-opus-5-5', 'claude-opus-5-6', 'claude-opus-5-5', 'claude-opus-5-6', 'claude-opus-5-5']) {
    await session.control({ subtype: 'set_model', model })
    await session.say('again')
  }
  await session.end()

  const alert = await eventually(() => received['/person'][0].alerts[0], 120_000)
  assert.equal(alert.annotations.summary, 'dev-1@example.com rebuilt the prompt cache 5 times in an hour')
  // 150,000 tokens five times, written for an hour at $8 a million where a read costs $0.20.
  assert.equal(
    alert.annotations.description,
    'Rebuilds by cause: model_changed (5). They cost $5.85 more than cache hits.',
  )
  assert.equal(alert.annotations.runbook_url, 'https://grafana.example.com/d/turnmeter-runbooks?viewPanel=1')

  const dropped = point('dropped', 50, { reason: 'disk' })
  await send(stack, [{ resource: sender(), at: Date.now(), points: [dropped] }])
  await eventually(() => assert.equal(received['/team'][0].commonLabels.alertname, 'DataDropped'))
  assert.doesNotMatch(JSON.stringify(received['/team']), /dev-1/)
})

test('a CI job that loops reaches the team webhook while it runs, with its repository and its dollars', async (t) => {
  const { stack, received } = await alerting(t, (url) => ({ ALERTS_URL: `${url}/team` }))
  await startRunaway(t, stack, { repository: 'example/modest', requests: 50 })
  await eventually(async () => assert.equal(await stack.total('requests'), 50), 120_000)
  const job = await startRunaway(t, stack, { repository: 'example/app', requests: 51 })

  const [{ labels, annotations }, ...others] = await eventually(() => received['/team'][0].alerts, 120_000)
  assert.equal(labels.alertname, 'JobsSpendingFast')
  assert.equal(
    annotations.summary,
    'CI jobs of engineering in example/app spent $30.09 in 5 minutes, and $30.09 in an hour',
  )
  assert.equal(
    annotations.description,
    'The largest part is $30.09 in example/app on claude-opus-5-6, billed as api. Runs: 1.',
  )
  assert.deepEqual(others, [])
  assert.equal(job.child.exitCode, null)
})

test("a Slack URL gets a Slack message, in which a sender's name stays text", async (t) => {
  const toLoopback = (receivers, url) => {
    receivers.find(({ name }) => name === 'person').slack_configs[0].api_url = `${url}/slack`
  }
  const { stack, received } = await alerting(
    t,
    () => ({ PERSONAL_ALERTS_URL: 'https://hooks.slack.com/services/T0/B0/x' }),
    toLoopback,
  )
  const rebuilds = [point('rebuilds', 5, { cause: 'expired' })]
  await send(stack, [{ resource: sender({ user: '<!channel> "a" & b' }), at: Date.now(), points: rebuilds }])
  const [attachment] = await eventually(() => received['/slack'][0].attachments, 120_000)
  assert.equal(attachment.title, 'RepeatedRebuilds')
  const [summary, description, links] = attachment.text.split('\n')
  assert.equal(summary, '&lt;!channel&gt; "a" &amp; b rebuilt the prompt cache 5 times in an hour')
  assert.equal(description, 'Rebuilds by cause: expired (5).')
  assert.match(links, /^<http:\/\/localhost:3000\/d\/turnmeter-runbooks\?viewPanel=1\|Runbook> · <[^<>|]+\|Dashboard>$/)
})
