import { isMainStep } from '../../core/price/parts.ts'
import { MAIN } from '../../core/request.ts'
import { addRequest, emptyTally } from '../../core/tally.ts'
import { promptTokens } from '../../core/tokens.ts'
import { isToolCall } from '../history/history.ts'
import type { PastCall } from '../history/records/records.ts'
import type { Priced } from '../history/sums.ts'
import { type Missing, missingBySession, missingInAll } from './missing-subagents.ts'
import { callSumsOf, eachPriced, type Query, sumsOf } from './query.ts'
import type { Rebuilt } from './rebuild-tables.ts'
import { hasRebuilt } from './rebuilds-view.ts'
import { type SubagentRow, subagentsIn, type TurnRow } from './session-tables.ts'
import { Totals } from './totals.ts'

/** A prompt and everything up to the next, with the subagents that started meanwhile. */
export type Turn = TurnRow & {
  path: string
  line: number
  /** The size of the main conversation at the turn's first request. */
  startContext: number
}

export type SessionSummary = {
  totals: Totals
  requests: Priced[]
  turns: Turn[]
  subagents: SubagentRow[]
  rebuilds: Rebuilt[]
  calls: PastCall[]
  missing: Missing
}

function turnsOf(requests: Priced[]): Turn[] {
  const turns: Turn[] = []
  const turnOfSubagent = new Map<string, Turn>()
  for (const request of requests) {
    const { at, loop, tokens, turnLine } = request
    let turn = turnOfSubagent.get(loop.agentId) ?? turns.at(-1)
    // A request whose prompt is not known carries on the turn before it.
    const hasPrompt = isMainStep(request) && turnLine > 0
    if (!turn || (hasPrompt && (turn.line !== turnLine || turn.path !== loop.path))) {
      const figures = { startContext: 0, endContext: 0, spend: emptyTally(), callsWithoutTranscript: 0 }
      turn = { number: turns.length + 1, at, path: loop.path, line: turnLine, ...figures }
      turns.push(turn)
    }
    if (loop.agentId !== MAIN) turnOfSubagent.set(loop.agentId, turn)
    if (isMainStep(request)) {
      turn.startContext ||= promptTokens(tokens)
      turn.endContext = promptTokens(tokens) || turn.endContext
    }
    addRequest(turn.spend, request)
  }
  return turns
}

/** Which calls the missing ones are: those left when each subagent has taken the last call before its first request. */
function markMissing(turns: Turn[], calls: PastCall[], firstRequests: Priced[], missing: Missing): void {
  for (const [type, count] of missing) {
    const open = calls.filter(({ kind, target, outcome }) => kind === 'subagent' && target === type && outcome === 'ok')
    open.sort((a, b) => a.at - b.at)
    for (const { loop, at } of firstRequests) {
      const taken = loop.agentType === type ? open.findLastIndex((call) => call.at <= at) : -1
      if (taken >= 0) open.splice(taken, 1)
    }
    for (const call of open.slice(0, count)) {
      const turn = turns.findLast(({ at }) => at <= call.at) ?? turns[0]
      if (turn) turn.callsWithoutTranscript++
    }
  }
}

/** Puts one session's requests in order of time and its tool calls in order of size, and answers its turns. */
export function breakDown(requests: Priced[], calls: PastCall[], missing: Missing): Turn[] {
  requests.sort((a, b) => a.at - b.at)
  const firstRequests = new Map<string, Priced>()
  for (const request of requests) {
    const { agentId } = request.loop
    if (agentId !== MAIN && !firstRequests.has(agentId)) firstRequests.set(agentId, request)
  }
  // A remainder belongs to no turn.
  const turns = turnsOf(requests.filter(({ outcome }) => outcome))
  markMissing(turns, calls, [...firstRequests.values()], missing)
  calls.sort((a, b) => b.resultTokens - a.resultTokens)
  return turns
}

/** `query`'s filter names the session. */
export function summarize(query: Query): SessionSummary {
  const sums = sumsOf(query)
  const missing = missingInAll(missingBySession(query, sums, callSumsOf(query)))
  const requests: Priced[] = []
  const calls: PastCall[] = []
  eachPriced(query, (request) => requests.push(request))
  query.history.eachCall(query.filter, (call) => {
    if (isToolCall(call)) calls.push(call)
  })
  const turns = breakDown(requests, calls, missing)
  const [subagents, rebuilds] = [subagentsIn(sums), requests.filter(hasRebuilt)]
  return { totals: new Totals(sums), requests, turns, missing, subagents, rebuilds, calls }
}
