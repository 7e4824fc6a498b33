// The mod's heap over a long session. It runs here on a stand-in host, since inside Claude Code the heap is not its own.
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { apiEventOf } from '../../src/mod/meter/api-event.ts'
import { apiEvent, standInHost } from '../harness/stand-in-host.ts'
import { printTable } from './peers.ts'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')
const STEPS_PER_SUBAGENT = 10
const MARKS = [1000, 5000, 10_000, 50_000, 100_000]

let exports = 0
const { ledger, clock, load, pass } = standInHost({ post: () => exports++, keepsJournal: false })
const session = load()
const usage = { model: 'claude-opus-5-6', input_tokens: 250 }

const rows = [['Requests', 'Subagents', 'Exports', 'Heap, MB']]
for (let request = 1; request <= MARKS.at(-1); request++) {
  if (request % STEPS_PER_SUBAGENT === 1) {
    ledger.agents = [{ id: crypto.randomUUID().slice(-17), type: 'Explore', cost: { usd: 0 } }]
  }
  const agentId = request % 2 ? ledger.agents[0].id : undefined
  const step = session.meter.beginStep({ agentId, turnId: `turn-${request}`, model: usage.model })
  await pass(300)
  ledger.usd += 0.001
  if (agentId) ledger.agents[0].cost.usd += 0.001
  const facts = { agentId, source: agentId ? 'agent:custom' : 'sdk', input: 250, usd: 0.001, durationMs: 300 }
  void session.heard(apiEventOf(apiEvent(clock.now, facts)))
  await session.meter.endStep(step, { response: { usage, stopReason: 'end_turn' }, isWhole: true })
  session.tools.end({ tool: 'Read', agentId }, { text: 'text' })
  if (!MARKS.includes(request)) continue
  collectGarbage()
  rows.push([request, request / STEPS_PER_SUBAGENT, exports, (process.memoryUsage().heapUsed / 1e6).toFixed(1)])
}
printTable(rows)
