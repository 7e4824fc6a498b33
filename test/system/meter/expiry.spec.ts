import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { writeFiles } from '../../harness/claude.ts'
import { shiftedClock } from '../../harness/clock.ts'
import { assertDollars, bash, subagent } from '../../harness/conversation.ts'
import { exporting } from '../../harness/exporting.ts'

test('a cache left for six minutes is rebuilt as expired, in the main conversation and in a subagent', async (t) => {
  const { sink, dev } = await exporting(t)
  writeFiles(dev.root, { clock: '-6m' })
  dev.api.script = ({ first, step }) => {
    const usage = { write: first === 'task' ? 30_000 : 100_000 }
    if (first !== 'task')
      return { usage, tools: step === 0 ? [subagent('task', undefined, { run_in_background: false })] : undefined }
    return { usage, tools: step === 0 ? [bash(`echo +0 > ${join(dev.root, 'clock')}`)] : undefined }
  }
  const env = { ...shiftedClock(undefined), FAKETIME_TIMESTAMP_FILE: join(dev.root, 'clock'), FAKETIME_NO_CACHE: '1' }
  await dev.ask('go', ['--allowedTools', 'Bash', '--add-dir', dev.root], {
    env: { ...env, CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' },
  })
  assert.deepEqual(sink.total('rebuiltTokens', 'agent.type', 'cause'), {
    'general-purpose expired': 30_000,
    'main expired': 100_000,
  })
  assertDollars(sink.total('rebuildCost'), 0.13 * 4.8)
})
