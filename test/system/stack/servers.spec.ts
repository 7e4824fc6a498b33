import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { point, send, sender } from '../../harness/batches.ts'
import { eventually } from '../../harness/eventually.ts'
import { freePort } from '../../harness/ports.ts'
import { promApi } from '../../harness/stack.ts'

const start = (env) => spawn('npm', ['run', '--silent', 'servers'], { cwd: ROOT, env: { ...process.env, ...env } })

test('npm run servers takes its settings from the environment, says where it is, and ends with its servers', async (t) => {
  const settings = { INGEST_TOKEN: 'a_token_of_my_own_choosing', INGEST_PORT: `${await freePort()}` }
  const npm = start(settings)
  t.after(() => npm.kill())
  const [line] = await once(createInterface({ input: npm.stdout }), 'line')
  const stack = JSON.parse(line)
  assert.deepEqual(stack, {
    endpoint: `http://127.0.0.1:${settings.INGEST_PORT}`,
    token: settings.INGEST_TOKEN,
    queryUrl: stack.queryUrl,
  })

  assert.equal(await send(stack, [{ resource: sender(), at: Date.now() - 1000, points: [point('cost', 2.5)] }]), 200)
  const ask = async (query) => (await promApi(stack.queryUrl, 'query', { query })).result[0].value[1]
  await eventually(async () => assert.equal(await ask('sum(sum_over_time(turnmeter_cost[1h]))'), '2.5'))
  await eventually(async () => assert.equal(await ask('up{job="turnmeter-alertmanager"}'), '1'))

  npm.kill('SIGTERM')
  for (const url of [stack.endpoint, stack.queryUrl]) await eventually(() => assert.rejects(fetch(url)))
})

test('a bad setting is named, and nothing starts', async () => {
  const npm = start({ ALERTS_URL: 'hooks.example.com' })
  const [said, [code]] = await Promise.all([text(npm.stderr), once(npm, 'close')])
  assert.deepEqual([code, /In the environment, ALERTS_URL must be a URL/.test(said)], [1, true])
})
