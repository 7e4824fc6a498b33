// Past conversations, backfills that end well or are killed, and the check that a store has what the machine's own report has.

import assert from 'node:assert/strict'
import { once } from 'node:events'
import { DAY_MS } from '../../src/core/time.ts'
import { writeFiles } from './claude.ts'
import { commandAt, commandWith, preloading } from './command.ts'
import { startSink } from './sink.ts'
import { conversation, jsonl } from './transcript.ts'

/** A prompt, a tool call and an answer, `days` ago. `size` makes its figures its own. */
export function pastTalk(days, size = 1, setup = {}) {
  const talk = conversation({ at: Date.now() - days * DAY_MS, ...setup })
  talk.user('go')
  talk.call('Bash', { command: 'ls' }, { usage: { input: 10 * size, output: 200 * size, write: 9000 * size } })
  talk.reply({ input: 3 * size, output: 100 * size, read: 9000 * size, write: 70 * size })
  return talk
}

/** A request every quarter of an hour for about six days, from `days` ago. It takes several posts to send. */
export function longTalk(days, setup = {}) {
  const talk = conversation({ at: Date.now() - days * DAY_MS, ...setup })
  for (let quarter = 0; quarter < 600; quarter++) {
    talk.reply({ input: 1 + quarter, output: 7, read: 50, write: 9 })
    talk.wait(900_000)
  }
  return talk
}

/** The command on a `machine` of claude.ts, with the variables that its Claude Code has. */
export const commandOn = (dev) => commandAt(dev.home, dev.command([]).env)

/** Runs a backfill that must succeed, and answers its JSON. */
export const backfill = (command, ...args) => command.json(['backfill', ...args])

/**
 * Starts a backfill and kills it at the worst moment: the collector has taken its first post of points, and it has not
 * recorded that. A `longTalk` in the history leaves more to send. It fails if there was nothing to send.
 */
export async function killedBackfill(command, ...args) {
  const NODE_OPTIONS = preloading('kill-after-post.cjs')
  const [, signal] = await once(command.start(['backfill', ...args], { env: { NODE_OPTIONS } }), 'exit')
  assert.equal(signal, 'SIGKILL', 'The backfill ended before it could be killed.')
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
