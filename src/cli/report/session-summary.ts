import { MAIN, noTokens, promptTokens } from '../../core/request.ts'
import { isToolCall, type PastCall, type PastRequest, type Place } from '../history/history.ts'
import { costOf } from './cost.ts'
import { eachPriced, type Query } from './query.ts'
import type { PricedRebuild } from './rebuilds-view.ts'
import { Priced, Spend, Tallies } from './spend.ts'
import { Totals } from './totals.ts'

/** The parts of a session's cost. They add up to the whole. */
export const PARTS = {
  rereadContext: 'Re-read context',
  newContext: 'New context',
  rebuilds: 'Cache rebuilds',
  output: 'Output',
  subagents: 'Subagents',
  advisor: 'Advisor',
  compaction: 'Compaction',
  other: 'Side queries',
} as const

export type Part = keyof typeof PARTS

/** A prompt and everything up to the next, with the subagents that started meanwhile. */
export type Turn = { number: number; at: number; path: string; line: number; context: number; spend: Spend }

export type SessionSummary = {
  totals: Totals
  requests: PastRequest[]
  parts: Record<Part, Priced>
  turns: Turn[]
  subagents: Array<{ loop: Place; spend: Spend }>
  rebuilds: PricedRebuild[]
  calls: PastCall[]
}

export function isMainStep({ loop, source }: PastRequest): boolean {
  return loop.agentId === MAIN && source === 'step'
}

/** A rebuilt token is a re-read, plus what writing it again cost over that. */
function split({ book }: Query, request: PastRequest, usd: number, rebuildUsd = 0): Array<[Part, number]> {
  const { cacheRead, output } = request.tokens
  const reread = costOf(book, request, { ...noTokens(), cacheRead: cacheRead + (request.rebuild?.tokens ?? 0) }) ?? 0
  const said = costOf(book, request, { ...noTokens(), output }) ?? 0
  return [
    ['rereadContext', reread],
    ['rebuilds', rebuildUsd],
    ['output', said],
    ['newContext', Math.max(0, usd - reread - rebuildUsd - said)],
  ]
}

function turnsOf(costs: Map<PastRequest, number | undefined>, requests: PastRequest[]): Turn[] {
  const turns: Turn[] = []
  const turnOfSubagent = new Map<string, Turn>()
  for (const request of requests) {
    const { at, loop, tokens, turnLine } = request
    let turn = turnOfSubagent.get(loop.agentId) ?? turns.at(-1)
    if (!turn || (isMainStep(request) && (turn.line !== turnLine || turn.path !== loop.path))) {
      turn = { number: turns.length + 1, at, path: loop.path, line: turnLine, context: 0, spend: new Spend() }
      turns.push(turn)
    }
    if (loop.agentId !== MAIN) turnOfSubagent.set(loop.agentId, turn)
    if (isMainStep(request) && turn.context === 0) turn.context = promptTokens(tokens)
    turn.spend.add(tokens, costs.get(request))
  }
  return turns
}

/** `query`'s filter names the session. */
export function sessionOf(query: Query): SessionSummary {
  const totals = new Totals()
  const parts = Object.fromEntries(Object.keys(PARTS).map((part) => [part, new Priced()])) as SessionSummary['parts']
  const costs = new Map<PastRequest, number | undefined>()
  const subagents = new Tallies((loop: Place) => ({ loop, spend: new Spend() }))
  const places = new Map<string, Place>()
  const rebuilds: PricedRebuild[] = []
  const calls: PastCall[] = []

  eachPriced(query, (request, usd, rebuildUsd) => {
    const { loop, source, rebuild } = request
    totals.add(request, usd, rebuildUsd)
    costs.set(request, usd)
    if (rebuild) rebuilds.push({ ...rebuild, request, usd: rebuildUsd })
    if (loop.agentId !== MAIN) {
      // A subagent's rows can be spread over its own file and its parent's.
      if (!places.has(loop.agentId)) places.set(loop.agentId, loop)
      subagents.of(places.get(loop.agentId) as Place).spend.add(request.tokens, usd)
    }
    if (!isMainStep(request)) parts[source === 'step' ? 'subagents' : source].addCost(usd)
    else {
      for (const [part, share] of split(query, request, usd ?? 0, rebuildUsd)) {
        if (part !== 'rebuilds' || rebuild) parts[part].addCost(usd === undefined ? undefined : share)
      }
    }
  })
  query.history.eachCall(query.filter, (call) => {
    if (isToolCall(call)) calls.push(call)
  })

  const requests = [...costs.keys()].sort((a, b) => a.at - b.at)
  return {
    totals,
    requests,
    parts,
    turns: turnsOf(costs, requests),
    subagents: [...subagents.values()].sort((a, b) => b.spend.usd - a.spend.usd),
    rebuilds: rebuilds.sort((a, b) => a.request.at - b.request.at),
    calls: calls.sort((a, b) => b.resultTokens - a.resultTokens),
  }
}
