import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { scratchFolder } from '../../harness/claude.ts'
import { movableClock } from '../../harness/clock.ts'
import { eventually } from '../../harness/eventually.ts'
import { call, desk, replying } from '../views/desk.ts'

/** Writing it again costs $1.20 more than reading it. */
const DEAR = { usage: { write: 250_000 } }

/** A desk whose notifications land in a file. After each reply, a hook of a second takes `lateSeconds` by its clock. */
async function warnedDesk(t, replies, lateSeconds, setup = {}) {
  const folder = scratchFolder(t)
  const [clock, file] = [movableClock(folder), join(folder, 'notified')]
  const slow = [{ hooks: [{ type: 'command', command: 'sleep 1' }] }]
  const hooks = {
    PreToolUse: slow,
    Stop: slow,
    Notification: [{ matcher: 'plugin_notification', hooks: [{ type: 'command', command: `cat >> ${file}` }] }],
  }
  let shift = 0
  const pass = (seconds) => {
    shift += seconds
    return clock.shift(shift)
  }
  const script = (asked) => setTimeout(pass, 600, lateSeconds) && replying(replies)(asked)
  const at = await desk(t, { script, env: clock.env, settings: { hooks }, ...setup })
  const notified = () => (existsSync(file) ? (readFileSync(file, 'utf8').match(/"message":"[^"]*/g) ?? []) : [])
  return { ...at, pass, notified }
}

test('behind a permission dialog, a dear cache that is about to expire is notified once, with its price', async (t) => {
  const at = await warnedDesk(t, { go: [call('Bash', { command: 'touch new-file' }, DEAR)] }, 234)
  await at.say('go')
  await at.reads(/Do you want to proceed/)
  assert.deepEqual(at.notified(), [])
  await eventually(() => assert.equal(at.notified().length, 1))
  assert.match(
    at.notified()[0],
    /waiting for your answer, and its cache expires in (1m 00s|5\ds)\. After that, going on costs \$1\.20 more/,
  )
  await sleep(1500)
  assert.equal(at.notified().length, 1)
  at.assertNoFaults()
})

test('a cheap cache is not, and neither is a dear one while a tool runs', async (t) => {
  const replies = {
    cheap: [{ usage: { write: 100_000 } }],
    busy: [call('Bash', { command: 'sleep 3' }, DEAR), { usage: { write: 9 } }],
    dear: [DEAR],
  }
  const at = await warnedDesk(t, replies, 250, { args: ['--allowedTools', 'Bash'] })
  await at.turn('cheap')
  await at.turn('busy')
  await sleep(500)
  assert.deepEqual(at.notified(), [])
  await at.turn('dear')
  await eventually(() => assert.match(at.notified().join(), /Claude Code is idle, and its cache expires in \d\ds/))
})

test('a cold send above the price is confirmed first, and a prompt that is held back is kept', async (t) => {
  const at = await warnedDesk(t, { dear: [DEAR], warm: [{ usage: { read: 250_000 } }] }, 0, {
    options: { confirmColdSend: 1 },
  })
  const { requests } = at.person.api
  await at.turn('dear')
  await at.turn('warm')
  at.pass(900)
  await at.say('next thing')
  await at.reads(/The cache expired 10m \d\ds ago, so this prompt writes 250k tokens again, for \$1\.20 more/)
  await at.answer('Escape')
  await at.reads(/Not sent, as you chose.*❯ next thing/)
  assert.equal(requests.length, 2)
  await at.answer('Enter')
  await at.reads(/Send it\?/)
  await at.answer('Enter')
  await at.reads(/done: next thing/)
  at.pass(900)
  await at.turn('cheap now')
  at.assertNoFaults()
})
