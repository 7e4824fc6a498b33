// Runs that no later session follows, and machines that are copies of one another.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { ROOT } from '../../../scripts/paths.ts'
import { machine, writeFiles } from '../../harness/claude.ts'
import { bash } from '../../harness/conversation.ts'
import { eventually } from '../../harness/eventually.ts'
import { team } from '../../harness/team.ts'

const names = async (stack, by) => Object.keys(await stack.total('requests', { by: [by] }))

/** As in a container of an image that holds `dev`'s home: the same paths and file times, and writes of its own. */
function container(dev, name) {
  const [upper, work] = ['upper', 'work'].map((part) => join(dev.root, `${name}-${part}`))
  for (const folder of [upper, work]) mkdirSync(folder, { recursive: true })
  const mount = `mount -t overlay overlay -o "lowerdir=$HOME,upperdir=${upper},workdir=${work}" "$HOME"`
  return { wrap: ['unshare', '--mount', 'sh', '-c', `${mount} && exec "$@"`, 'sh'] }
}

async function throughOutage(relay, work) {
  relay.fault = 503
  await Promise.all([work(), sleep(1500).then(() => (relay.fault = undefined))])
}

test('throwaway homes with no CI variable deliver through a short outage, and are no new people', async (t) => {
  const { stack, relay, dev, options, isExact } = await team(t, { isRelayed: true })
  for (let job = 0; job < 2; job++) {
    const runner = await machine(t, { api: dev.api, options, isNew: true })
    await throughOutage(relay, () => runner.ask('job'))
  }
  await isExact()
  assert.ok(relay.faults >= 2)
  assert.deepEqual(await names(stack, 'user'), ['unattended'])
})

test('containers of one image that holds the data folder lose nothing to each other or to an outage', async (t) => {
  const { stack, relay, dev, isExact } = await team(t, { isRelayed: true })
  await dev.ask('while the image is built')
  const jobs = Array.from({ length: 6 }, (_, index) => container(dev, `job-${index}`))
  await Promise.all(jobs.map((job) => dev.ask('job', [], job)))
  await throughOutage(relay, () => dev.ask('job', [], container(dev, 'last')))
  await isExact()
  assert.equal((await names(stack, 'service.instance.id')).length, 8)
  assert.equal((await names(stack, 'user')).length, 1)
})

test('containers that differ only in their /etc/hosts are installations of their own', async (t) => {
  const { stack, dev, isExact } = await team(t)
  for (const job of ['a', 'b', 'b']) {
    if (!existsSync(join(dev.root, job))) writeFiles(dev.root, { [job]: '127.0.0.1 localhost\n' })
    const wrap = ['unshare', '--mount', 'sh', '-c', 'mount --bind "$0" /etc/hosts && exec "$@"', join(dev.root, job)]
    await dev.ask('job', [], { wrap })
  }
  await isExact()
  assert.equal((await names(stack, 'service.instance.id')).length, 2)
})

test('a job that starts Claude Code twice in its container is no new person either', async (t) => {
  const { stack, dev, isExact } = await team(t, { isNew: true })
  const job = container(dev, 'job')
  await dev.ask('first', [], job)
  await dev.ask('second', [], job)
  await isExact()
  assert.deepEqual(await names(stack, 'user'), ['unattended'])
})

test('a Mac whose host name changes stays one installation, and another Mac with a copy of its disk is another', async (t) => {
  const { stack, dev, isExact } = await team(t)
  // No Mac is at hand, so a mod above turnmeter hides /proc and answers for the programs.
  const mac = (hostName, uuid) => {
    const source = `export function register(on) {
      on('fs.read', ($, e, next) => (e.path.startsWith('/proc/') ? { deny: 'ENOENT' } : next(e)))
      on('process.run', ($, e) => ({ value: { exitCode: 0, stderr: '', isStdoutTruncated: false, isStderrTruncated: false,
        stdout: e.argv[0].endsWith('ioreg') ? '  "IOPlatformUUID" = "${uuid}"' : '${hostName}' } }))
    }`
    return { plugins: [dev.mod('mac', source), ROOT] }
  }
  await dev.ask('at home', [], mac('mac.local', 'A-1'))
  await dev.ask('at work', [], mac('dhcp-7.example.com', 'A-1'))
  await isExact()
  assert.equal((await names(stack, 'service.instance.id')).length, 1)
  await dev.ask('migrated', [], mac('mac.local', 'B-2'))
  await isExact()
  assert.equal((await names(stack, 'service.instance.id')).length, 2)
})

test('the CI recipe', async (t) => {
  const { stack, dev, isExact } = await team(t, { options: {}, isNew: true })
  const recipe = (token, endpoint = stack.endpoint) => ({
    env: {
      CI: 'true',
      OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
      OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${token}`,
    },
  })

  await t.test('delivers from a repository whose settings turn OpenTelemetry off, and prints nothing', async () => {
    writeFiles(dev.work, {
      '.claude/settings.json': { env: { OTEL_SDK_DISABLED: 'true', OTEL_METRICS_EXPORTER: 'none' } },
    })
    assert.deepEqual(await dev.run(['-p', 'job'], recipe(stack.token)), { code: 0, stdout: 'ok\n', stderr: '' })
    await isExact()
  })

  await t.test('delivers when the job is cancelled in the middle of a turn, and prints no false alarm', async () => {
    const { script, requests } = dev.api
    const { child, exited } = dev.start(['-p', 'job'], recipe(stack.token))
    child.stdin.end()
    const cancel = () => new Promise(() => child.kill('SIGTERM'))
    dev.api.script = ({ step }) => (step === 0 ? { ...script(), tools: [bash('pwd')] } : cancel())
    assert.deepEqual([(await exited).stderr, requests.length], ['', 3])
    dev.api.script = script
    const [earlier, cancelled] = dev.api.billed
    await eventually(async () => assert.equal(await stack.total('input'), earlier.input + cancelled.input))
  })

  for (const format of [['text'], ['json'], ['stream-json', '--verbose']]) {
    await t.test(`says in its log that the token is wrong, with ${format[0]} output, and still succeeds`, async () => {
      const { code, stdout, stderr } = await dev.run(['-p', 'job', '--output-format', ...format], recipe('wrong'))
      assert.match(stderr, /turnmeter: This run's usage was not delivered: .* 401\. OTEL_EXPORTER_OTLP_HEADERS must/)
      assert.deepEqual([code, stdout.includes('not delivered')], [0, false])
    })
  }

  await t.test('says in its log that the address is none', async () => {
    const { stderr } = await dev.run(['-p', 'job'], recipe(stack.token, 'collector:4318'))
    assert.match(stderr, /turnmeter: OTEL_EXPORTER_OTLP_ENDPOINT is not an http/)
  })
})

test('a machine in use prints nothing when it cannot deliver, and a new one says so', async (t) => {
  const { dev, options } = await team(t)
  const wrong = { ...options, headers: 'Authorization=Bearer wrong' }
  dev.configure(wrong)
  assert.equal((await dev.run(['-p', 'go'])).stderr, '')
  const runner = await machine(t, { options: wrong, isNew: true })
  assert.match((await runner.run(['-p', 'go'])).stderr, /usage was not delivered/)
})
