// The mod's heap over a long session. It runs here on a stand-in host, since inside Claude Code the heap is not its own.
import { setImmediate as breathe } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Session } from '../../src/mod/session.ts'
import { printTable } from './peers.ts'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')
const STEPS_PER_SUBAGENT = 10
const MARKS = [1000, 5000, 10_000, 50_000, 100_000]

let now = Date.now()
let usd = 0
let agent
let exports = 0
const timers = new Set()
const nothing = async () => {}
const host = {
  ...{
    settings: async () => ({}),
    identity: async () => ({}),
    credentialKind: nothing,
    version: async () => '0',
    run: async () => '',
  },
  ...{
    machineVariables: async () => ({ CI: 'true' }),
    dataFolder: async () => '/data',
    say: console.error,
    debug: console.error,
  },
  files: { read: async () => '{}', write: nothing, remove: nothing, list: async () => [] },
  unspooled: { get: async () => ({ version: 0 }), setIf: async () => ({ isSet: true, version: 0 }) },
  now: () => now,
  after(ms, callback) {
    const timer = { at: now + ms, callback }
    timers.add(timer)
    return { cancel: () => timers.delete(timer) }
  },
  post: async () => ++exports && { status: 200, headers: {}, text: '{}' },
  usage: async () => ({ context: {}, rateLimits: [], cost: { usd } }),
  agents: async () => (agent ? [structuredClone(agent)] : []),
}
const session = new Session(host, { endpoint: 'http://127.0.0.1' })
const usage = { model: 'claude-opus-5-6', input_tokens: 250, output_tokens: 0, cache_read_input_tokens: 0 }

const rows = [['Requests', 'Subagents', 'Exports', 'Heap, MB']]
for (let request = 1; request <= MARKS.at(-1); request++) {
  if (request % STEPS_PER_SUBAGENT === 1)
    agent = { id: crypto.randomUUID().slice(-17), type: 'Explore', cost: { usd: 0 } }
  const agentId = request % 2 ? agent.id : undefined
  const step = session.meter.beginStep({ agentId, turnId: `turn-${request}` })
  await breathe()
  usd += 0.001
  if (agentId) agent.cost.usd += 0.001
  session.meter.endStep(step, {
    sent: usage,
    result: { usage, toolUses: [], stopReason: 'end_turn' },
    isAborted: false,
  })
  session.tools.end({ tool: 'Read', agentId }, { text: 'text' })
  await breathe()
  now += 300
  for (const timer of timers) if (timer.at <= now && timers.delete(timer)) timer.callback()
  if (!MARKS.includes(request)) continue
  collectGarbage()
  rows.push([request, request / STEPS_PER_SUBAGENT, exports, (process.memoryUsage().heapUsed / 1e6).toFixed(1)])
}
printTable(rows)
