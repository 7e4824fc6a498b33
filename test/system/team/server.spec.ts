// The command on the stack's server. Docker cannot run here, so what it would run in a container runs natively.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { chmodSync, cpSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { point, send, sender } from '../../harness/batches.ts'
import { machine, writeFiles } from '../../harness/claude.ts'
import { COMMAND, commandEnv, commandWith } from '../../harness/command.ts'
import { composeServices } from '../../harness/compose.ts'
import { assertAllBilled } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { earlierRelease, managedSettings } from '../../harness/rollout.ts'
import { serve } from '../../harness/serve.ts'
import { startStack } from '../../harness/stack.ts'
import { stackClone } from '../../harness/stack-command.ts'
import { varied } from '../../harness/team.ts'
import { COMPANY, PERIOD, spent } from './company.ts'

/** Runs the script that it is given, with the container network's name for Prometheus put right in its input. */
const DOCKER = `#!/bin/bash
printf '%s\\n' "$PWD" "$@" > "$HOME/call"
[ -n "$INSIDE" ] || { echo 'service "forwarder" is not running' >&2; exit 1; }
/bin/sed -u "s,http://prometheus:9090,$INSIDE," | "${process.execPath}" -e "\${@: -1}"
`

/** A clone with a stack in it. Its PATH has no real Docker. */
function server(t, settings = '') {
  const { root, deploy } = stackClone(t)
  cpSync(dirname(COMMAND), join(root, 'dist/cli'), { recursive: true })
  writeFiles(root, { 'deploy/.env': settings, 'bin/docker': DOCKER })
  chmodSync(join(root, 'bin/docker'), 0o755)
  return { root, deploy, call: () => readFileSync(join(root, 'call'), 'utf8').split('\n') }
}

test("on the stack's server, it asks Prometheus from inside a container and needs no address", async (t) => {
  const [stack, { root, deploy, call }] = [await startStack(t), server(t)]
  const dropped = { resource: sender(), at: COMPANY[0].at, points: [point('dropped', 3, { reason: 'expired' })] }
  await send(stack, [...COMPANY, dropped])
  await eventually(async () => assert.deepEqual([await stack.total('cost'), await stack.total('dropped')], [52, 3]))
  const run = (env) =>
    spawnSync(process.execPath, [join(root, 'dist/cli/turnmeter.js'), 'team', ...PERIOD, '--json'], {
      env: commandEnv(root, env),
      encoding: 'utf8',
    })

  const { totals, losses } = JSON.parse(run({ INSIDE: stack.queryUrl }).stdout)
  assert.deepEqual([totals.costUsd, totals.requests], [51, 8])
  assert.match(losses[0].text, /Machines dropped 3 batches/)
  assert.equal(call().slice(0, 11).join(' '), `${deploy} compose exec -T -e NO_PROXY=* -e no_proxy=* forwarder node -e`)
  const { forwarder, prometheus } = composeServices({
    INGEST_TOKEN: 'a',
    GRAFANA_PASSWORD: 'b',
    GRAFANA_SECRET_KEY: 'c',
  })
  assert.deepEqual([forwarder.command[0], prometheus.ports], ['node', undefined])

  const [down, missing] = [run({}), run({ PATH: deploy })]
  assert.match(down.stderr, /service "forwarder" is not running. Is the stack up/)
  assert.match(missing.stderr, /Docker could not be run \(ENOENT\)/)
  for (const { status, stdout } of [down, missing]) assert.deepEqual([status, stdout], [1, ''])
})

test("another store is asked with the stack's login only at the address that it is for, and off the command line", async (t) => {
  const logins = []
  const store = await serve((request, response) => {
    logins.push(request.headers.authorization)
    response.writeHead(401).end()
  })
  t.after(store.close)
  async function loginsWith(storeUrl) {
    const settings = `STORE=gauges\nSTORE_URL=${storeUrl}\nQUERY_URL=${store.url}\nSTORE_AUTHORIZATION="Bearer secret"`
    const { root, call } = server(t, settings)
    const env = { PATH: join(root, 'bin'), HOME: root, INSIDE: 'unused' }
    const { stderr } = await commandWith(t).run(['team', '--stack', root], { env })
    assert.match(stderr, /refuses the login/)
    assert.ok(!call().join().includes('secret'))
    return [...new Set(logins.splice(0))]
  }
  assert.deepEqual(await loginsWith(`${store.url}/otlp`), ['Bearer secret'])
  assert.deepEqual(await loginsWith('https://write.example/otlp'), [undefined])
})

test("what release 0.1.0's mod and stack stored is read whole, before and after the stack's upgrade", async (t) => {
  const folder = earlierRelease(t)
  const deploy = join(folder, 'deploy')
  const before = await startStack(t, { deploy })
  const managed = managedSettings(before, { path: folder }, deploy)
  const dev = await machine(t, { script: varied(), plugins: [], managed })
  writeFiles(dev.home, { '.gitconfig': '[user]\nemail = dev@example.org\n' })
  await dev.ask('one')
  await dev.ask('two')
  await eventually(() => assertAllBilled(dev.api, before.total))
  const usd = await before.total('cost')
  const billed = (kind) => dev.api.billed.reduce((sum, usage) => sum + usage[kind], 0)

  async function assertWhole({ queryUrl }) {
    const args = ['team', '--url', queryUrl, '--by', 'team,user', '--invoice', '10']
    const { totals, groups } = await commandWith(t).json(args)
    assert.ok(usd > 0 && Math.abs(totals.costUsd - usd) < 1e-8)
    assert.deepEqual(Object.values(totals.tokens), ['input', 'output', 'read', 'write'].map(billed))
    assert.deepEqual(
      groups.map(({ name, requests, allocatedUsd }) => [name, requests, allocatedUsd]),
      [['engineering / dev@example.org', 2, 10]],
    )
  }
  await assertWhole(before)
  for (const one of [before.collector, before.prometheus]) await one.kill('SIGTERM')
  await assertWhole(await startStack(t, { volumes: before.project }))
})

test('tokens and rebuilds are counted once, with or without a roll-up, also when resent across the upgrade', async (t) => {
  const at = Date.now() - 60_000
  const rebuild = { tokens: 5000, cost: 2, cause: 'expired' }
  const request = (usd, who, loop) => spent(usd, at + usd, who, { loop, rebuild })
  const ofOldMod = request(1, { 'service.version': '0.1.0' }, { source: undefined })
  const before = await startStack(t, { deploy: join(earlierRelease(t), 'deploy') })
  await send(before, [ofOldMod, request(2, {})])
  await eventually(async () => assert.equal(await before.total('cost'), 3))
  for (const one of [before.collector, before.prometheus]) await one.kill('SIGTERM')

  const stack = await startStack(t, { volumes: before.project })
  const twoModels = request(4, {})
  twoModels.points.push(...request(8, {}, { model: 'claude-haiku-5-5' }).points)
  await send(stack, [ofOldMod, twoModels, request(16, { user: 'ci', ci: 'true' })])
  await eventually(async () => assert.equal(await stack.total('cost'), 31))
  const [rolledUp] = await stack.query('sum(sum_over_time(turnmeter_rollup_tokens_input[1h]))')
  assert.equal(rolledUp.value, 1200)
  for (const by of ['team', 'model']) {
    const { totals } = await commandWith(t).json(['team', '--url', stack.queryUrl, '--by', by])
    assert.deepEqual([totals.tokens.input, totals.rebuilds], [3100, { count: 5, costUsd: 10 }], by)
  }
})
