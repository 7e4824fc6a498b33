import assert from 'node:assert/strict'
import { test } from 'node:test'
import { settingsFor } from '../../harness/backfill.ts'
import { commandEnv, commandWith } from '../../harness/command.ts'
import { conversation } from '../../harness/transcript.ts'

const HOUR_MS = 3_600_000
const SMALL_HEAP = '--max-old-space-size=42 --max-semi-space-size=1'

const within = (option) => ({ env: { NODE_OPTIONS: `${commandEnv('').NODE_OPTIONS} ${option}` } })

/** They start an hour apart, and the last one ends yesterday. */
function sessions(count, requests) {
  return Array.from({ length: count }, (_, index) => {
    const talk = conversation({ at: Date.now() - (48 + index) * HOUR_MS })
    for (let request = 0; request < requests; request++) talk.reply({ output: 1 })
    return talk
  })
}

/** The setting that the refusal names. */
async function refusalOf(command, args, what) {
  const { code, stderr } = await command.run(args, within(SMALL_HEAP))
  const pattern = new RegExp(`^turnmeter: ${what} need more memory than Node allows\\. Set NODE_OPTIONS=(\\S+), and`)
  assert.equal(code, 1, stderr)
  return (pattern.exec(stderr) ?? assert.fail(stderr))[1]
}

test('requests that would not fit in memory', async (t) => {
  const command = commandWith(t, settingsFor({ url: 'http://127.0.0.1:9' }), ...sessions(40, 500))

  await t.test('are refused by advise and the page, with the setting that makes room', async () => {
    const forAdvise = await refusalOf(command, ['advise'], '20,000 requests')
    assert.match(await command.print(['advise'], within(forAdvise)), /Requests +20,000/)
    const forPage = await refusalOf(command, ['--html', '-'], '40 sessions')
    assert.match(await command.print(['--html', '-'], within(forPage)), /all time: \$0\.40 · 20k tokens/)
  })

  await t.test('still get a report, without its advice', async () => {
    const report = await command.print([], within(SMALL_HEAP))
    assert.match(report, /Requests +20,000[\s\S]*"turnmeter advise" says which setting/)
  })

  await t.test('are taken one by one by limits, and a session at a time by backfill', async () => {
    const { blocks } = await command.json(['limits', '90d'], within(SMALL_HEAP))
    const { sent } = await command.json(['backfill', '--dry-run'], within(SMALL_HEAP))
    assert.deepEqual([blocks.reduce((sum, { requests }) => sum + requests, 0), sent.requests], [20_000, 20_000])
  })
})

test('more files than would fit in memory are refused, with the setting that makes room', async (t) => {
  const command = commandWith(t, ...sessions(2000, 1))
  const option = await refusalOf(command, [], '2,000 transcripts and journal files')
  assert.equal((await command.json([], within(option))).totals.requests, 2000)
})
