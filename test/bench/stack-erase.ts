// How long it takes to erase one person from the stack benchmark's store.
import assert from 'node:assert/strict'
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { whole } from '../../src/core/format/numbers.ts'
import { commandFor } from '../harness/docker.ts'
import { FOR_HISTORY } from '../harness/remote-write.ts'
import { startStack } from '../harness/stack.ts'
import { timed } from './peers.ts'

/** The stack's command, from its start to its exit, on a copy of the store in `data`. */
export async function timeErase(t, data, { end, days }) {
  const [stack, user] = [await startStack(t, FOR_HISTORY), 'dev-0@example.com']
  const volume = join(stack.project, 'volumes/prometheus')
  await stack.prometheus.kill('SIGTERM')
  rmSync(volume, { recursive: true })
  cpSync(data, volume, { recursive: true })
  await stack.prometheus.start()
  const requests = async () => {
    const rows = await stack.query(`sum by (user) (sum_over_time(turnmeter_requests[${days + 1}d]))`, end)
    return Object.fromEntries(rows.map(({ labels, value }) => [labels.user, value]))
  }
  const { [user]: theirs, ...others } = await requests()
  const admin = await commandFor(t, stack)
  const ms = await timed(async () => {
    const { code, stderr } = await admin.run('erase', user, '--yes')
    assert.equal(code, 0, stderr)
  })
  assert.deepEqual(await requests(), others)
  console.log(`\nErasing one person, with ${whole(theirs)} requests: ${whole(ms / 1000)} s.`)
}
