import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { ROOT } from '../../../scripts/paths.ts'
import { machine } from '../../harness/claude.ts'
import { startSink } from '../../harness/sink.ts'

const tsx = createRequire(import.meta.url).resolve('tsx/cli')
const script = (...args) => promisify(execFile)(process.execPath, [tsx, ...args], { cwd: ROOT })

for (const manifest of ['plugin.json', 'marketplace.json']) {
  test(`claude plugin validate --strict accepts ${manifest}`, async (t) => {
    const { code, stdout } = await (await machine(t)).run([
      'plugin',
      'validate',
      '--strict',
      join(ROOT, '.claude-plugin', manifest),
    ])
    assert.equal(code, 0, stdout)
  })
}

test('claude plugin test passes', async (t) => {
  const { code, stdout, stderr } = await (await machine(t)).run(['plugin', 'test', ROOT])
  assert.equal(code, 0, stdout + stderr)
  assert.match(stdout + stderr, /[1-9]\d* pass/)
})

test('the demo shows the same figures billed and exported, with a rebuild', async () => {
  const { stdout } = await script('test/demo/demo.ts')
  assert.match(stdout, /claude-opus-5-6 general-purpose +requests +4 +4\n/)
  assert.match(stdout, /Cache rebuilt: 46,\d{3} tokens, \$0\.22.*Everything billed was exported/s)
})

test('the demo fills an endpoint that it is given, and fails when that refuses', async (t) => {
  const sink = await startSink(t)
  sink.answer = (response, { headers }) => headers.authorization !== 'Bearer right' && response.writeHead(401).end()
  await assert.rejects(script('test/demo/demo.ts', sink.url, 'Authorization=Bearer wrong'), { stdout: /answered 401/ })
  await script('test/demo/demo.ts', sink.url, 'Authorization=Bearer right')
  assert.deepEqual(sink.total('rebuilds', 'user'), { demo: 1 })
})
