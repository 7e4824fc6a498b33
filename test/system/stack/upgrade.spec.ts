// What release 0.1.0 left behind: its spool, its options, its store, its settings and its backups.

import assert from 'node:assert/strict'
import { cpSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { DAY_MS } from '../../../src/core/time.ts'
import { point, send, sender } from '../../harness/batches.ts'
import { machine, writeFiles } from '../../harness/claude.ts'
import { commandWith } from '../../harness/command.ts'
import { assertAllBilled, assertDollars } from '../../harness/conversation.ts'
import { commandFor } from '../../harness/docker.ts'
import { eventually } from '../../harness/eventually.ts'
import { startRelay } from '../../harness/relay.ts'
import { earlierRelease, ID, managedSettings, release } from '../../harness/rollout.ts'
import { startStack } from '../../harness/stack.ts'
import { varied } from '../../harness/team.ts'

test("the release before this one's store, spool and managed options go on working after an upgrade", async (t) => {
  const folder = earlierRelease(t)
  const deploy = join(folder, 'deploy')
  const before = await startStack(t, { deploy })
  const relay = await startRelay(t, before.endpoint)
  const managed = managedSettings({ ...before, endpoint: relay.url }, { path: folder }, deploy)
  const rates = { input: 1, output: 2, cacheRead: 0.5, cacheWrite: 3 }
  Object.assign(managed.pluginConfigs[ID].options, {
    models: 'ours=mine',
    prices: JSON.stringify({ overrides: { mine: rates } }),
  })
  const dev = await machine(t, { script: varied(), plugins: [], managed })
  writeFiles(dev.home, { '.gitconfig': '[user]\nemail = dev@example.org\n' })
  const ask = () => dev.ask('go', ['--model', 'ours'])

  await ask()
  await eventually(() => assertAllBilled(dev.api, before.total))
  relay.fault = 401
  await ask()
  assert.equal(await before.total('requests'), 1)
  for (const server of [before.collector, before.prometheus]) await server.kill('SIGTERM')

  const after = await startStack(t, {
    volumes: before.project,
    ports: before.ports,
    settings: { INGEST_TOKEN: before.token },
  })
  rmSync(folder, { recursive: true })
  cpSync(release(t), folder, { recursive: true })
  relay.fault = undefined
  await ask()
  await eventually(async () => {
    await dev.run(['-p', '/turnmeter status'])
    await assertAllBilled(dev.api, after.total)
  })
  assert.deepEqual(await after.total('requests', { by: ['user', 'team', 'model'] }), {
    'dev@example.org engineering mine': 3,
  })
  const usd = dev.api.billed.reduce(
    (sum, { input, output, read, write }) => sum + input + 2 * output + read / 2 + 3 * write,
    0,
  )
  assertDollars((await after.total('cost', { by: ['price'] })).custom, usd / 1e6)
  assert.equal(
    Object.keys(await after.total('requests', { by: ['service.instance.id'] })).length,
    2,
    'both releases sent',
  )
})

test("the release before this one's .env stays as it is through the documented steps, and its backup restores whole", async (t) => {
  const root = earlierRelease(t)
  const deploy = join(root, 'deploy')
  const before = await startStack(t, { deploy })
  const example = readFileSync(join(deploy, 'env.example'), 'utf8')
  writeFiles(deploy, { '.env': example.replace(/^INGEST_TOKEN=/m, `$&${before.token}`) })
  const released = await commandFor(t, before, { root })
  await released.succeed('up')
  const settings = released.settings()
  const spend = (days, usd) => ({
    resource: sender({ team: 'web' }),
    at: Date.now() - days * DAY_MS,
    points: [point('cost', usd), point('requests', 1), point('input', 1000 * usd)],
  })
  for (const batch of [spend(0.01, 1), spend(9, 20)]) await send(before, [batch])
  await eventually(async () => assert.equal(await before.total('cost'), 21))
  await released.succeed('backup', 'before-upgrade.tar')

  // The new stack's volumes are empty, so that only the archive can bring the data.
  cpSync(release(t), root, { recursive: true })
  const after = await startStack(t, { settings })
  const admin = await commandFor(t, after, { root })
  await admin.succeed('up')
  assert.deepEqual(admin.settings(), settings)
  await admin.succeed('restore', 'before-upgrade.tar', '--replace')
  await send({ ...after, token: before.token }, [spend(0.001, 300)])
  await eventually(async () => {
    const { totals } = await commandWith(t).json(['team', '--url', after.queryUrl, '--team', 'web'])
    assert.deepEqual([totals.costUsd, totals.requests, totals.tokens.input], [321, 3, 321_000])
  })
})
