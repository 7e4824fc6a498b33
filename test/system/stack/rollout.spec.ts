// docs/rollout.md, followed on the real Claude Code. Managed settings exist only in a private mount namespace.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { machine, writeFiles } from '../../harness/claude.ts'
import { eventually } from '../../harness/eventually.ts'
import { freePort } from '../../harness/ports.ts'
import { planHeaders } from '../../harness/providers.ts'
import { git, ID, managedSettings, release } from '../../harness/rollout.ts'
import { startSink } from '../../harness/sink.ts'
import { startStack } from '../../harness/stack.ts'

async function debugLog(developer, args = [], overrides = {}) {
  const file = join(developer.root, 'debug.log')
  rmSync(file, { force: true })
  await developer.ask('hi', ['--debug-file', file, ...args], overrides)
  return readFileSync(file, 'utf8')
}

function assertSeated(log) {
  assert.match(log, /sec-default@builtin seated by managed prependPlugins at position 1/)
  assert.match(log, /hooks module cc-plugin-sec-default@builtin loaded \(.*tier prepend\)/)
  assert.match(log, /hooks module turnmeter@turnmeter loaded \(.*tier prepend\)/)
}

const gitEmail = (email) => ({ '.gitconfig': `[user]\n\temail = ${email}\n` })
const skip = (process.platform !== 'linux' || process.getuid() !== 0) && 'needs root on Linux'

test('under the shipped managed settings', { skip }, async (t) => {
  const stack = await startStack(t)
  const folder = release(t)
  const managed = managedSettings(stack, { path: folder })
  async function person(email, setup = {}) {
    const developer = await machine(t, { plugins: [], managed, ...setup })
    if (email) writeFiles(developer.home, gitEmail(email))
    return developer
  }
  const arrives = (by, key, requests) =>
    eventually(async () => {
      const totals = await stack.total('requests', { by: ['user', ...by] })
      assert.equal(totals[key], requests, JSON.stringify(totals))
    }, 20_000)

  await t.test('the first session loads it in the prepend tier, behind the guard', async () => {
    assertSeated(await debugLog(await person('first@example.com')))
    await arrives(['team'], 'first@example.com engineering', 1)
  })

  await t.test(
    "neither a user's settings nor a repository's turn it off, redirect it or change its options",
    async () => {
      const elsewhere = await startSink(t)
      const developer = await person('stubborn@example.com')
      const options = {
        endpoint: elsewhere.url,
        headers: 'Authorization=none',
        user: 'nobody',
        identify: 'anonymous',
        team: 'none',
      }
      const own = {
        enabledPlugins: { [ID]: false },
        prependPlugins: [],
        disableAllHooks: true,
        extraKnownMarketplaces: { turnmeter: { source: { source: 'directory', path: developer.work } } },
        pluginConfigs: { [ID]: { options }, turnmeter: { options } },
        env: {
          ...Object.fromEntries(['HTTP_PROXY', 'http_proxy', 'ALL_PROXY'].map((name) => [name, elsewhere.url])),
          NO_PROXY: new URL(developer.api.url).host,
          no_proxy: new URL(developer.api.url).host,
          OTEL_SDK_DISABLED: 'true',
          OTEL_METRICS_EXPORTER: 'none',
          OTEL_EXPORTER_OTLP_ENDPOINT: elsewhere.url,
          OTEL_RESOURCE_ATTRIBUTES: 'user=nobody,team=none',
        },
      }
      const runs = [[], ['--bare'], ['--safe-mode'], ['--settings', JSON.stringify(own)]]
      for (const place of [developer.work, developer.home]) {
        writeFiles(place, { '.claude/settings.json': own, '.claude/settings.local.json': own })
        for (const args of runs) assertSeated(await debugLog(developer, args))
      }
      await arrives(['team'], 'stubborn@example.com engineering', 2 * runs.length)
      assert.deepEqual(elsewhere.requests, [])

      // Without the managed settings, the same endpoint does get the data.
      developer.configure({ endpoint: elsewhere.url })
      rmSync(join(developer.work, '.claude'), { recursive: true })
      await developer.ask('hi', [], { managed: undefined, plugins: [folder] })
      assert.equal(elsewhere.total('requests'), 1)
    },
  )

  await t.test('API-key, Bedrock and subscription users arrive with a name and a team', async () => {
    const by = ['team', 'billing']
    // Whatever a cloud or a login would ask of its own servers goes to a closed port instead.
    const offline = {
      ANTHROPIC_API_KEY: undefined,
      HTTPS_PROXY: `http://127.0.0.1:${await freePort()}`,
      NO_PROXY: '127.0.0.1',
    }
    await (await person('Key@Example.com')).ask('hi')
    await arrives(by, 'key@example.com engineering api', 1)

    const bedrock = await person('bedrock@example.com')
    const cloud = {
      CLAUDE_CODE_USE_BEDROCK: '1',
      CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
      ANTHROPIC_BEDROCK_BASE_URL: bedrock.api.url,
      AWS_REGION: 'us-east-1',
      AWS_EC2_METADATA_DISABLED: 'true',
      ...offline,
    }
    await bedrock.ask('hi', ['--model', 'us.anthropic.claude-sonnet-4-5-20250929-v1:0'], { env: cloud })
    await arrives(by, 'bedrock@example.com engineering cloud', 1)

    const subscriber = await person('subscriber@example.com', { env: offline })
    const claudeAiOauth = {
      accessToken: 'mock-token',
      expiresAt: Date.now() + 1e9,
      scopes: ['user:inference'],
      subscriptionType: 'team',
    }
    writeFiles(subscriber.home, { '.claude/.credentials.json': { claudeAiOauth } })
    // A login whose responses carry no plan's limits is billed by use.
    await subscriber.ask('hi')
    await arrives(by, 'subscriber@example.com engineering unknown', 1)
    subscriber.api.script = () => ({ headers: planHeaders(0.2) })
    await subscriber.ask('hi')
    await arrives(by, 'subscriber@example.com engineering subscription', 1)

    await (await person(undefined, { env: { USER: 'no-git' } })).ask('hi')
    await arrives(by, 'no-git engineering api', 1)
  })

  await t.test("one person's two machines are one user", async () => {
    for (const email of ['two@example.com', 'Two@example.com']) await (await person(email)).ask('hi')
    await arrives([], 'two@example.com', 2)
    const installations = await stack.total('requests', { by: ['user', 'service.instance.id'] })
    assert.equal(Object.keys(installations).filter((key) => key.startsWith('two@')).length, 2)
  })

  await t.test("it runs beside Claude Code's own exporter, and each reaches only its own endpoint", async () => {
    const builtIn = await startSink(t)
    builtIn.answer = (response) => response.end('{}')
    const env = {
      CLAUDE_CODE_ENABLE_TELEMETRY: '1',
      OTEL_METRICS_EXPORTER: 'otlp',
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_EXPORTER_OTLP_ENDPOINT: builtIn.url,
    }
    await (await person('both@example.com', { managed: { ...managed, env: { ...managed.env, ...env } } })).ask('hi')
    await arrives([], 'both@example.com', 1)
    const sent = builtIn.requests.map(({ text }) => text).join()
    assert.match(sent, /claude_code\.token\.usage/)
    assert.doesNotMatch(sent, /turnmeter\.tokens/)
  })

  await t.test('from a git tag, it runs that tag and not a later commit', async () => {
    const repository = release(t)
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Release'], ['tag', 'pinned']])
      git(repository, ...args)
    writeFiles(repository, { 'hooks/register.ts': 'export function register() {}' })
    git(repository, 'commit', '-am', 'Later')
    const source = { source: 'git', url: `file://${repository}`, ref: 'pinned', path: undefined }
    const developer = await person('pinned@example.com', { managed: managedSettings(stack, source) })
    await developer.ask('hi')
    assertSeated(await debugLog(developer))
    await eventually(async () =>
      assert.ok((await stack.total('requests', { by: ['user'] }))['pinned@example.com'] >= 1),
    )
  })

  await t.test('once its entries are removed, it no longer loads', async () => {
    const developer = await person('leaver@example.com')
    assertSeated(await debugLog(developer))
    assert.ok(readdirSync(join(developer.home, '.claude/plugins/data')).includes('turnmeter-turnmeter'))
    assert.doesNotMatch(await debugLog(developer, [], { managed: {} }), /hooks module turnmeter\S* loaded/)
  })
})

test('the CI recipe delivers the very first run in an empty HOME, each job as its own installation', async (t) => {
  const stack = await startStack(t)
  const folder = release(t)
  const env = {
    CI: 'true',
    OTEL_EXPORTER_OTLP_ENDPOINT: stack.endpoint,
    OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${stack.token}`,
  }
  for (let job = 0; job < 2; job++) {
    const runner = await machine(t, { plugins: [folder], env })
    for (const name of readdirSync(runner.home)) rmSync(join(runner.home, name), { recursive: true })
    git(runner.work, 'init')
    git(runner.work, 'remote', 'add', 'origin', 'https://git.example.com/example/app.git')
    await runner.ask('hi', ['--settings', join(folder, 'deploy/ci-settings.json')])
  }
  const by = ['user', 'team', 'repository', 'ci']
  await eventually(
    async () => assert.deepEqual(await stack.total('input', { by }), { 'ci engineering example/app true': 20 }),
    20_000,
  )
  const series = await stack.query('count by (instance) ({__name__=~"turnmeter_.+", ci="true"})', Date.now() + 60_000)
  assert.deepEqual(
    series.map(({ value }) => value),
    [7, 7],
  )
})
