import type { PriceBook } from '../../core/price/price-book.ts'
import { MAIN } from '../../core/request.ts'
import { addCost, addRequest, type Cost, emptyCost, emptyTally, type Tally } from '../../core/tally.ts'
import { noTokens, promptTokens } from '../../core/tokens.ts'
import { AutoMap } from '../auto-map.ts'
import { isToolCall, type PastCall, type Place } from '../history/history.ts'
import { eachPriced, type Priced, type Query } from './query.ts'
import { hasRebuilt, type Rebuilt } from './rebuilds-view.ts'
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
  unexplained: 'In no transcript row',
} as const

export type Part = keyof typeof PARTS

/** A prompt and everything up to the next, with the subagents that started meanwhile. */
export type Turn = { number: number; at: number; path: string; line: number; context: number; spend: Tally }

export type SessionSummary = {
  totals: Totals
  requests: Priced[]
  parts: Record<Part, Cost>
  turns: Turn[]
  subagents: Array<{ loop: Place; spend: Tally }>
  rebuilds: Rebuilt[]
  calls: PastCall[]
}

export function isMainStep({ loop, source }: Priced): boolean {
  return loop.agentId === MAIN && source === 'step'
}

/** A rebuilt token is a re-read, plus what writing it again cost over that. */
function partsOf(book: PriceBook, request: Priced): Array<[Part, number | undefined]> {
  const { outcome, source, tokens, usd, rebuild, rebuildUsd = 0 } = request
  if (!outcome) return [['unexplained', usd]]
  if (!isMainStep(request)) return [[source === 'step' ? 'subagents' : source, usd]]
  const reread = book.tokenCost(request, { ...noTokens(), cacheRead: tokens.cacheRead + (rebuild?.tokens ?? 0) }) ?? 0
  const said = book.tokenCost(request, { ...noTokens(), output: tokens.output }) ?? 0
  const parts: Array<[Part, number]> = [
    ['rereadContext', reread],
    ['output', said],
    ['newContext', Math.max(0, (usd ?? 0) - reread - rebuildUsd - said)],
  ]
  if (rebuild) parts.push(['rebuilds', rebuildUsd])
  return parts.map(([part, share]) => [part, usd === undefined ? undefined : share])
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
  const totals = new Totals()
  const parts = Object.fromEntries(Object.keys(PARTS).map((part) => [part, emptyCost()])) as SessionSummary['parts']
  const requests: Priced[] = []
  const calls: PastCall[] = []
  // By id, since a subagent's rows can be spread over its own file and its parent's.
  const subagents = new AutoMap<string, Priced[]>(() => [])

  eachPriced(query, (request) => {
    totals.add(request)
    requests.push(request)
    if (request.loop.agentId !== MAIN) subagents.of(request.loop.agentId).push(request)
    for (const [part, usd] of partsOf(query.book, request)) addCost(parts[part], usd)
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
    parts,
    // A remainder belongs to no turn.
    turns: turnsOf(requests.filter(({ outcome }) => outcome)),
    subagents: spenders.sort((a, b) => b.spend.usd - a.spend.usd),
    rebuilds: requests.filter(hasRebuilt),
    calls: calls.sort((a, b) => b.resultTokens - a.resultTokens),
  }
}
