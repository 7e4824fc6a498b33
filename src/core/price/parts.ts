import { MAIN, type Request } from '../request.ts'
import { addCost, type Cost } from '../tally.ts'
import { noTokens } from '../tokens.ts'
import type { PriceBook, PricedRequest } from './price-book.ts'

/** What a cost is made of. The parts add up to the whole. */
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

/** A part that nothing was spent on is absent. */
export type Parts = Partial<Record<Part, Cost>>

export function isMainStep({ loop, source }: Pick<Request, 'loop' | 'source'>): boolean {
  return loop.agentId === MAIN && source === 'step'
}

function add(parts: Parts, part: Part, usd: number | undefined): void {
  parts[part] ??= { usd: 0, priced: 0, unpriced: 0 }
  addCost(parts[part], usd)
}

/** A rebuilt token is a re-read, plus what writing it again cost over that. */
export function addParts(parts: Parts, request: PricedRequest, book: PriceBook): void {
  const { outcome, source, tokens, usd, rebuild, rebuildUsd } = request
  if (!outcome) add(parts, 'unexplained', usd)
  else if (!isMainStep(request)) add(parts, source === 'step' ? 'subagents' : source, usd)
  else {
    const none = noTokens()
    none.cacheRead = tokens.cacheRead + (rebuild?.tokens ?? 0)
    const reread = book.tokenCost(request, none)
    none.cacheRead = 0
    none.output = tokens.output
    const said = book.tokenCost(request, none)
    add(parts, 'rereadContext', reread)
    add(parts, 'output', said)
    add(parts, 'newContext', usd && Math.max(0, usd - (reread ?? 0) - (rebuildUsd ?? 0) - (said ?? 0)))
    if (rebuild) add(parts, 'rebuilds', rebuildUsd)
  }
}
