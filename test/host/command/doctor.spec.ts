import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT } from '../../../scripts/paths.ts'
import { scratchFolder, writeFiles } from '../../harness/claude.ts'
import { commandWith } from '../../harness/command.ts'
import { patient } from '../../harness/doctor.ts'
import { startSink } from '../../harness/sink.ts'

test('a healthy install has no problem, and the doctor calls no model and exports no spend', async (t) => {
  const sink = await startSink(t)
  const { dev, command, install, examine } = await patient(t)
  await install({ endpoint: sink.url, team: 'data' })
  const findings = await examine()
  assert.match(findings, /^ok Claude Code: 2\.\d+\.\d+/)
  assert.match(findings, /ok Mod: turnmeter@turnmeter \S+ is enabled, in the user tier/)
  assert.match(findings, /ok Settings: team = "data" \(user\)/)
  assert.match(findings, /ok Export: \S+ took a test export[\s\S]*ok Backlog: None[\s\S]*Transcripts: 0 requests/)
  assert.match(await command.print(['doctor']), /\nNo problems found\.\n$/)
  assert.ok(sink.requests.length > 0)
  assert.deepEqual([dev.api.requests, sink.total('requests'), sink.total('cost')], [[], 0, 0])
})

test('with no Claude Code, and settings that are not JSON, each problem has its fix', async (t) => {
  const { code, stdout } = await commandWith(t, { 'settings.json': '{"env": {"KEY": secret}}' }).run(['doctor'])
  assert.equal(code, 1)
  assert.match(stdout, /"claude" does not run\.\s+Fix: Install Claude Code[\s\S]*not valid JSON[\s\S]*2 problems found/)
  assert.doesNotMatch(stdout, /secret/)
})

test('a mod that is missing, disabled or kept from loading is told apart', async (t) => {
  const { dev, install, examine } = await patient(t, { settings: { disableAllHooks: true } })
  assert.match(await examine(), /problem Mod: It is not installed\. Run "claude plugin install/)
  await install()
  assert.match(await examine(), /problem Mod: .* does not load: .*disableAllHooks/)
  await dev.run(['plugin', 'disable', 'turnmeter@turnmeter'])
  assert.match(await examine(), /problem Mod: .* is disabled\. Run "claude plugin enable turnmeter@turnmeter"/)
})

test('a stored token is tested by the mod, a backlog is shown, and both clear once the token is taken', async (t) => {
  const sink = await startSink(t)
  const { dev, install, examine } = await patient(t)
  await install({ endpoint: sink.url, headers: 'Authorization=Bearer s3cret' })
  sink.answer = (response) => response.writeHead(401).end()
  await dev.ask('hi')
  const failing = await examine()
  assert.match(failing, /problem Export: .* the collector answered 401\. The headers option must hold a valid token/)
  assert.match(failing, /Backlog: \d+ batch/)
  assert.doesNotMatch(failing, /s3cret/)

  sink.answer = (response, { headers }) => headers.authorization !== 'Bearer s3cret' && response.writeHead(401).end()
  assert.match(await examine(), /ok Export: \S+ took the mod's export[\s\S]*ok Backlog: None/)
  assert.equal(sink.total('requests'), 1)
})

test('the standard variables are tested with their headers, and a bad setting is named', async (t) => {
  const sink = await startSink(t)
  const command = commandWith(t)
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: sink.url, OTEL_EXPORTER_OTLP_HEADERS: 'x-key=s3cret' }
  writeFiles(command.config, {
    'settings.json': { env, pluginConfigs: { turnmeter: { options: { models: 'oops' } } } },
  })
  const { stdout } = await command.run(['doctor'])
  assert.match(stdout, /The models option is not a list.*\n +Fix: Write it as[\s\S]*took a test export/)
  assert.deepEqual(
    sink.requests.map(({ headers }) => headers['x-key']),
    ['s3cret'],
  )
  assert.doesNotMatch(stdout, /s3cret/)

  await sink.close()
  assert.match((await command.run(['doctor'])).stdout, /problem +Export .*cannot be reached \(ECONNREFUSED\)/)
  const grpc = await command.run(['doctor'], { env: { OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' } })
  assert.match(grpc.stdout, /does not name OTLP\/HTTP/)
})

test('a managed settings file is checked before it is rolled out', async (t) => {
  const sink = await startSink(t)
  const shipped = () => JSON.parse(readFileSync(join(ROOT, 'deploy/managed-settings.json'), 'utf8'))
  async function check(options, change = {}) {
    const settings = { ...shipped(), ...change }
    Object.assign(settings.pluginConfigs['turnmeter@turnmeter'].options, { endpoint: sink.url }, options)
    const path = join(writeFiles(scratchFolder(t), { 'managed.json': settings }), 'managed.json')
    const { code, stdout } = await commandWith(t, {}).run(['doctor', path, '--json'])
    const problems = JSON.parse(stdout).findings.filter(({ status }) => status === 'problem')
    assert.equal(code, problems.length > 0 ? 1 : 0)
    return problems.map(({ text }) => text).join('\n')
  }
  assert.equal(await check({ identify: 'Email' }), '')
  assert.match(await check({ team: 4711 }), /^The team option is not a string, so Claude Code will not load the mod\.$/)
  assert.match(await check({ repository: 'true' }), /^The repository option is not a boolean/)
  assert.match(
    await check({ identify: 'e-mail', teem: 'a' }),
    /no option "teem"[\s\S]*"e-mail", so it reads as anonymous/,
  )
  assert.match(
    await check({}, { prependPlugins: ['turnmeter@turnmeter'], enabledPlugins: {} }),
    /guard[\s\S]*enabledPlugins/,
  )
  sink.answer = (response) => response.writeHead(401).end()
  assert.match(await check({}), /answered 401/)
  assert.match((await commandWith(t, {}).run(['doctor', 'none.json'])).stdout, /none\.json does not exist/)
})
