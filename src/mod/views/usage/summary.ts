import type { Entry, ToolEntry } from '../../../core/entry.ts'
import type { ToolOutcome } from '../../../core/tool-call.ts'
import { addEntry, addSpend, emptyTally, type Named, rowFor, type Spend, type Tally } from './tally.ts'
import { emptyTimeline, plot, type Timeline } from './timeline.ts'

/** What `/turnmeter` shows. It is plain data of a bounded size, so that it can outlive a hot reload. */
export type UsageSummary = {
  all: Tally
  /** What the conversation had cost when counting began, as after a resume. */
  earlierUsd: number
  models: Named<Tally>
  agents: Named<Tally>
  causes: Named<Spend & { rebuilds: number; tokens: number }>
  tools: Named<Record<ToolOutcome, number> & { resultSize: number }>
  timeline: Timeline
  latest: Entry[]
  latestRebuilds: Entry[]
}

const LATEST = 5
/** A name can be any text that a model wrote. */
const MAX_NAME = 100

export function emptySummary(): UsageSummary {
  return {
    all: emptyTally(),
    earlierUsd: 0,
    models: [],
    agents: [],
    causes: [],
    tools: [],
    timeline: emptyTimeline(),
    latest: [],
    latestRebuilds: [],
  }
}

function remember(latest: Entry[], entry: Entry): void {
  if (latest.push(entry) > LATEST) latest.shift()
}

export function countEntry(totals: UsageSummary, entry: Entry): void {
  addEntry(totals.all, entry)
  addEntry(rowFor(totals.models, entry.model, emptyTally), entry)
  addEntry(rowFor(totals.agents, entry.agentType, emptyTally), entry)
  for (const name of entry.serverTools) countTool(totals, `${name} (server)`, 'ok', 0)
  if (!entry.outcome) return
  plot(totals.timeline, entry)
  remember(totals.latest, entry)
  if (!entry.rebuild) return
  remember(totals.latestRebuilds, entry)
  const cause = rowFor(totals.causes, entry.rebuild.cause, () => ({ rebuilds: 0, tokens: 0, usd: 0 }))
  cause.rebuilds++
  cause.tokens += entry.rebuild.tokens
  addSpend(cause, entry.rebuild.costUsd)
}

export function countToolCall(totals: UsageSummary, { tool, kind, target, outcome, resultSize }: ToolEntry): void {
  countTool(totals, kind === 'skill' || kind === 'subagent' ? `${tool} ${target}` : tool, outcome, resultSize)
}

function countTool(totals: UsageSummary, name: string, outcome: ToolOutcome, resultSize: number): void {
  const tool = rowFor(totals.tools, name.slice(0, MAX_NAME), () => ({ ok: 0, error: 0, denied: 0, resultSize: 0 }))
  tool[outcome]++
  tool.resultSize += resultSize
}
