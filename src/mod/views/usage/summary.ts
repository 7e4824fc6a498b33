import { remedyOf } from '../../../core/cache/rebuild.ts'
import {
  addCall,
  addRebuild,
  addRequest,
  type CallTally,
  emptyCallTally,
  emptyRebuildTally,
  emptyTally,
  type RebuildTally,
  type Tally,
} from '../../../core/tally.ts'
import type { ToolCall, ToolOutcome } from '../../../core/tool-call.ts'
import type { Entry } from '../../meter/entry.ts'
import { type Named, rowFor } from './tally.ts'
import { emptyTimeline, plot, type Timeline } from './timeline.ts'

/** What `/turnmeter` shows. It is plain data of a bounded size, so that it can outlive a hot reload. */
export type UsageSummary = {
  all: Tally
  /** What the conversation had cost when counting began, as after a resume. */
  earlierUsd: number
  models: Named<Tally>
  agents: Named<Tally>
  causes: Named<RebuildTally & { remedies: string[] }>
  tools: Named<CallTally>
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
  addRequest(totals.all, entry)
  addRequest(rowFor(totals.models, entry.model, emptyTally), entry)
  addRequest(rowFor(totals.agents, entry.loop.agentType, emptyTally), entry)
  for (const name of entry.serverTools) countTool(totals, `${name} (server)`, 'ok', 0)
  if (!entry.outcome) return
  plot(totals.timeline, entry)
  remember(totals.latest, entry)
  if (!entry.rebuild) return
  remember(totals.latestRebuilds, entry)
  const cause = rowFor(totals.causes, entry.rebuild.cause, () => ({ ...emptyRebuildTally(), remedies: [] }))
  addRebuild(cause, entry)
  cause.remedies = [...new Set([...cause.remedies, remedyOf(entry.rebuild)])]
}

export function countToolCall(totals: UsageSummary, { tool, kind, target, outcome, resultSize }: ToolCall): void {
  countTool(totals, kind === 'skill' || kind === 'subagent' ? `${tool} ${target}` : tool, outcome, resultSize)
}

function countTool(totals: UsageSummary, name: string, outcome: ToolOutcome, resultSize: number): void {
  addCall(rowFor(totals.tools, name.slice(0, MAX_NAME), emptyCallTally), outcome, resultSize)
}
