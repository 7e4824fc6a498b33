// Past conversations, and the check that a store has what the machine's own report has.
import assert from 'node:assert/strict'
import { writeFiles } from './claude.ts'
import { commandWith } from './command.ts'
import { startSink } from './sink.ts'
import { conversation, jsonl } from './transcript.ts'

export const DAY_MS = 86_400_000

/** A prompt, a tool call and an answer, `days` ago. `size` makes its figures its own. */
export function pastTalk(days, size = 1, setup = {}) {
  const talk = conversation({ at: Date.now() - days * DAY_MS, ...setup })
  talk.user('go')
  talk.call('Bash', { command: 'ls' }, { usage: { input: 10 * size, output: 200 * size, write: 9000 * size } })
  talk.reply({ input: 3 * size, output: 100 * size, read: 9000 * size, write: 70 * size })
  return talk
}

export function saveTalks(config, ...talks) {
  writeFiles(config, Object.fromEntries(talks.map(({ path, rows }) => [path, jsonl(rows)])))
}

/** A user's settings file that sends to a sink or a stack. */
export function settingsFor({ url, endpoint = url, token }, options = {}) {
  const headers = token && `Authorization=Bearer ${token}`
  return { 'settings.json': { pluginConfigs: { turnmeter: { options: { endpoint, headers, ...options } } } } }
}

/** A user with these conversations, whose destination is a new sink. */
export async function backfilling(t, talks, options) {
  const sink = await startSink(t)
  return { sink, command: commandWith(t, settingsFor(sink, options), ...talks) }
}

const KINDS = ['input', 'output', 'cacheRead', 'cacheCreation']

/** A sink's or a stack's totals, in the shape of a report's. */
export async function storedIn(store) {
  const [requests, costUsd, ...counts] = await Promise.all(
    ['requests', 'cost', ...KINDS].map((key) => store.total(key)),
  )
  return { requests, costUsd, tokens: Object.fromEntries(KINDS.map((kind, index) => [kind, counts[index]])) }
}

export function assertSame(stored, { requests, costUsd, tokens }) {
  assert.ok(requests > 0)
  assert.deepEqual([stored.requests, stored.tokens], [requests, tokens])
  assert.ok(Math.abs(stored.costUsd - costUsd) < 1e-6, `the store has $${stored.costUsd}, and not $${costUsd}`)
}

export async function assertWhole(store, command) {
  assertSame(await storedIn(store), (await command.json()).totals)
}

/** The dollars that a run left out, by reason. */
export const leftOut = (outcome) => Object.fromEntries(outcome.leftOut.map(({ reason, costUsd }) => [reason, costUsd]))
