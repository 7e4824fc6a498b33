import { isMainStep } from '../../core/price/parts.ts'
import { MAIN } from '../../core/request.ts'
import { addRequest, emptyTally, type Tally } from '../../core/tally.ts'
import { promptTokens } from '../../core/tokens.ts'
import { AutoMap } from '../auto-map.ts'
import { isToolCall } from '../history/history.ts'
import type { PastCall, Place } from '../history/records/records.ts'
import type { Priced } from '../history/sums.ts'
import { eachPriced, type Query, sumsOf } from './query.ts'
import { hasRebuilt, type Rebuilt } from './rebuilds-view.ts'
import { Totals } from './totals.ts'

/** A prompt and everything up to the next, with the subagents that started meanwhile. */
export type Turn = { number: number; at: number; path: string; line: number; context: number; spend: Tally }

export type SessionSummary = {
  totals: Totals
  requests: Priced[]
  turns: Turn[]
  subagents: Array<{ loop: Place; spend: Tally }>
  rebuilds: Rebuilt[]
  calls: PastCall[]
}

function turnsOf(requests: Priced[]): Turn[] {
  const turns: Turn[] = []
  const turnOfSubagent = new Map<string, Turn>()
  for (const request of requests) {
    const { at, loop, tokens, turnLine } = request
    let turn = turnOfSubagent.get(loop.agentId) ?? turns.at(-1)
    if (!turn || (isMainStep(request) && (turn.line !== turnLine || turn.path !== loop.path))) {
      turn = { number: turns.length + 1, at, path: loop.path, line: turnLine, context: 0, spend: emptyTally() }
      turns.push(turn)
    }
    if (loop.agentId !== MAIN) turnOfSubagent.set(loop.agentId, turn)
    if (isMainStep(request) && turn.context === 0) turn.context = promptTokens(tokens)
    addRequest(turn.spend, request)
  }
  return turns
}

/** `query`'s filter names the session. */
export function summarize(query: Query): SessionSummary {
  const totals = new Totals(sumsOf(query))
  const requests: Priced[] = []
  const calls: PastCall[] = []
  // By id, since a subagent's rows can be spread over its own file and its parent's.
  const subagents = new AutoMap<string, Priced[]>(() => [])

  eachPriced(query, (request) => {
    requests.push(request)
    if (request.loop.agentId !== MAIN) subagents.of(request.loop.agentId).push(request)
  })
  query.history.eachCall(query.filter, (call) => {
    if (isToolCall(call)) calls.push(call)
  })

  requests.sort((a, b) => a.at - b.at)
  const spenders = [...subagents.values()].map((own) => {
    const spend = emptyTally()
    for (const request of own) addRequest(spend, request)
    return { loop: (own[0] as Priced).loop, spend }
  })
  return {
    totals,
    requests,
    // A remainder belongs to no turn.
    turns: turnsOf(requests.filter(({ outcome }) => outcome)),
    subagents: spenders.sort((a, b) => b.spend.usd - a.spend.usd),
    rebuilds: requests.filter(hasRebuilt),
    calls: calls.sort((a, b) => b.resultTokens - a.resultTokens),
  }
}
