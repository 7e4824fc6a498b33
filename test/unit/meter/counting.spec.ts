import '../../harness/repeatable.ts'
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { gunzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { apiEventOf } from '../../../src/mod/meter/api-event.ts'
import { pointStore } from '../../harness/sink.ts'
import { apiEvent, standInHost } from '../../harness/stand-in-host.ts'

/** A teammate's events carry no id, and Claude Code does not list a workflow's loop. */
const LOOPS = ['main', 'a000000000000000a', 'a000000000000000b', 'a00000000000000cc']
const [, LISTED, TEAMMATE] = LOOPS
const usdOf = (input) => (input * 4) / 1e6

/** Longer than the meter waits for an event that may not come. */
const TOO_LATE_MS = 400

const move = fc.record({
  loop: fc.constantFrom(...LOOPS),
  kind: fc.constantFrom(...Array(8).fill('advance'), 'side', 'drop', 'esc', 'tool', 'turn', 'reload'),
  lateMs: fc.constantFrom(0, 0, 0, 0, 0, 0, 3, 3, 20, 20, 80, 80, TOO_LATE_MS),
  pauseMs: fc.constantFrom(0, 0, 7, 50, 600),
})

/** Plays the moves as Claude Code would, and answers what was billed and what was exported. */
async function play(moves, isWithheld) {
  const store = pointStore()
  const post = (body) => store.add(typeof body === 'string' ? body : gunzipSync(body).toString())
  const { ledger, clock, faults, journal, load, pass } = standInHost({
    post,
    policy: isWithheld ? { model: 'opus' } : {},
  })
  ledger.usd = 50
  ledger.agents = [LISTED, TEAMMATE].map((id) => ({ id, type: 'Explore', cost: { usd: 0 } }))
  let session = load()
  await pass(10)
  const billed = { input: {}, shown: {}, requests: 0, tools: 0 }
  const open = new Map()
  const late = []
  let size = 1000

  function bill(loop, { source, status, sentAt }, lateMs) {
    // No two requests are alike, and none is a round share of another, which would look like a surcharge.
    size += 977
    ledger.usd += usdOf(size)
    const agent = ledger.agents.find(({ id }) => id === loop)
    if (agent) agent.cost.usd += usdOf(size)
    billed.input[loop] = (billed.input[loop] ?? 0) + size
    billed.requests++
    const agentId = loop === 'main' || loop === TEAMMATE ? undefined : loop
    const facts = { agentId, source, status, input: size, usd: usdOf(size), durationMs: clock.now - sentAt }
    if (!isWithheld) late.push({ at: clock.now + lateMs, event: apiEventOf(apiEvent(clock.now, facts)) })
    return size
  }

  async function wait(ms) {
    for (let left = ms; left >= 0; left -= 10) {
      for (const due of late.filter(({ at }) => at <= clock.now))
        void session.heard(late.splice(late.indexOf(due), 1)[0].event)
      await pass(Math.min(left, 10))
    }
  }

  async function end(loop, kind, lateMs) {
    const { copy, step, sentAt } = open.get(loop)
    await wait(10)
    step.firstChunkAt = clock.now
    const source = loop === 'main' ? 'sdk' : 'agent:custom'
    const input = bill(loop, { source, sentAt, status: { drop: 'failed', esc: 'cancelled' }[kind] }, lateMs)
    if (kind === 'drop') return open.set(loop, { copy, step, sentAt: clock.now })
    open.delete(loop)
    const response = { stopReason: 'end_turn', usage: { model: 'claude-opus-5-6', input_tokens: input } }
    if (kind !== 'esc') billed.shown[loop] = (billed.shown[loop] ?? 0) + input
    await copy.secure(
      9000,
      copy.meter.endStep(step, kind === 'esc' ? { isAborted: true } : { response, isWhole: true }),
    )
    await wait(10)
  }

  for (const { loop, kind, lateMs, pauseMs } of moves) {
    if (kind === 'reload') {
      session = load()
      await pass(0)
    } else if (kind === 'side') bill('main', { source: 'generate_session_title', sentAt: clock.now - 5 }, lateMs)
    else if (kind === 'turn') void session.checkpoint()
    else if (kind === 'tool') {
      const copy = open.get(loop)?.copy ?? session
      copy.tools.end({ tool: 'Read', tool_use_id: 'call' }, { text: 'text' })
      await copy.secure(9000)
      billed.tools++
    } else if (open.has(loop)) await end(loop, loop === TEAMMATE ? 'advance' : kind, lateMs)
    else {
      const input = { agentId: loop === 'main' ? undefined : loop, index: 0, model: 'claude-opus-5-6' }
      open.set(loop, { copy: session, step: session.meter.beginStep(input), sentAt: clock.now })
    }
    await wait(pauseMs)
  }
  for (const loop of [...open.keys()]) await end(loop, 'advance', 0)
  await wait(TOO_LATE_MS + 10)
  void session.end(5000, true)
  await pass(6000)
  assert.deepEqual(faults, [])
  assert.equal(store.total('cost').toFixed(7), (ledger.usd - 50).toFixed(7))
  assert.equal(store.total('toolCalls'), billed.tools)
  // With nothing cached, a subagent's cost on another model is a fixed share, so each of its steps must be replayed once.
  const stepsOfExplore = store.total('input', 'agent.type', 'source')['Explore step'] ?? 0
  const onSonnet = store.total('whatIfChange', 'agent.type', 'setting.value')['Explore sonnet'] ?? 0
  assert.equal(Math.abs(onSonnet + usdOf(stepsOfExplore) / 2).toFixed(7), '0.0000000')
  const journaled = (figure) => journal('requests').reduce((total, request) => total + figure(request), 0)
  assert.equal(journaled(({ hostUsd = 0 }) => hostUsd).toFixed(7), store.total('cost').toFixed(7))
  assert.deepEqual(
    [journaled(({ tokens }) => tokens.input), journal('calls').length],
    [store.total('input'), billed.tools],
  )
  return { billed, store }
}

const moves = fc.array(move, { minLength: 5, maxLength: 40, size: 'max' })
const runs = { seed: 11, numRuns: Number(process.env.RUNS ?? 150), endOnFailure: true }
const sum = (sums) => Object.values(sums).reduce((total, count) => total + count, 0)

test('however steps, late events, side queries and reloads interleave, every token and dollar is exported and journaled once', async () => {
  const property = fc.asyncProperty(moves, async (played) => {
    const { billed, store } = await play(played, false)
    assert.equal(store.total('input'), sum(billed.input))
    // An event that comes too late, or to a copy that has only just been loaded, may not find its step.
    if (played.some(({ kind, lateMs }) => kind === 'reload' || lateMs === TOO_LATE_MS)) return
    assert.deepEqual(store.total('input', 'agent.id'), billed.input)
    assert.equal(store.total('requests'), billed.requests)
  })
  await fc.assert(property, runs)
})

test('where the events are withheld, dollars are still exact, and tokens are those that the steps showed', async () => {
  const property = fc.asyncProperty(moves, async (played) => {
    const { billed, store } = await play(played, true)
    assert.deepEqual(store.total('input', 'agent.id'), billed.shown)
  })
  await fc.assert(property, runs)
})

test("a resumed session's old total is not exported, even by a reading that comes before the news", async () => {
  const { ledger, load, pass } = standInHost()
  ledger.usd = 2
  const session = load()
  const entries = []
  session.listeners.push({ entry: (entry) => entries.push(entry.usd) })
  await pass(10)
  for (const usd of [90, 91]) {
    Object.assign(ledger, { startedAt: 2, usd })
    await session.checkpoint()
  }
  assert.deepEqual(entries, [1])
})

test('a fault is logged, unless it is only that a reload has ended the work', () => {
  const { load, faults } = standInHost()
  const session = load()
  for (const words of ["the op was aborted: the plugin's environment was unloaded", 'EIO'])
    session.fault(new Error(words))
  assert.deepEqual(
    faults.map((line) => line.split('\n')[0]),
    ['fault: Error: EIO'],
  )
})
