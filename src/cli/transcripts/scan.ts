// What is kept of one transcript or journal page: numbers in two packed tables, and the names that they refer to.
// It crosses threads and goes into the history as it is, and holds no conversation text.
import type { PlanUse } from '../../core/billing.ts'
import type { Rebuild } from '../../core/cache/rebuild.ts'
import type { Workplace } from '../../core/journal.ts'
import type { PlanReading } from '../../core/plan/reading.ts'
import type { Loop, Request } from '../../core/request.ts'
import type { Tokens } from '../../core/tokens.ts'
import type { ToolKind, ToolOutcome } from '../../core/tool-call.ts'
import type { Checkpoint } from './checkpoint.ts'
import type { Skipped } from './files.ts'

/** A loop as its rows name it. Its type may be in another file. */
export type LoopName = Omit<Loop, 'agentType'> & { branch?: string | undefined }

/** When a session first named a pull request, as `owner/name#12`, and the branch that it was on then. */
export type PullRequestLink = { session: string; name: string; branch: string | undefined; at: number }

/** One model's part of Claude Code's own total. */
export type ModelTotal = { modelId: string; usd: number; tokens: Tokens; webSearches: number }

/** Claude Code's own total for a session so far, which it writes as a `cost-state` row when it exits. */
export type HostTotal = {
  session: string
  /** When counting began. A fork starts from its parent's total, and has the same. */
  startedAt: number
  at: number
  /** When the session next went on, if it did. */
  until: number | undefined
  models: ModelTotal[]
}

export type Tables = {
  requests: Int32Array
  calls: Int32Array
  names: string[]
  /** Those of the names that are skills. */
  skills: string[]
  loops: LoopName[]
  firstAt: number
  lastAt: number
}

export type Scan = Tables & {
  /** The types of the subagents that ran in this file or were started from it, the surest last. */
  agents: Array<LoopName & { type: string; isOwn: boolean }>
  hostTotals: HostTotal[]
  pullRequests: PullRequestLink[]
  /** A transcript's first working directory. */
  cwd?: string | undefined
  /** Only a journal page has this. */
  workplace?: Workplace | undefined
  /** A journal page's readings of a plan. Each has the times of one of its requests, and is of the page's session. */
  readings?: PlanReading[] | undefined
  skipped: Array<Omit<Skipped, 'path'>>
  /** The bytes of the file that it covers. */
  from: number
  to: number
  /** Where to go on from, once a large file has grown. */
  checkpoint?: Checkpoint | undefined
}

/** A request, with what only a transcript or the journal says of it. */
export type ScannedRequest<Where> = Omit<Request, 'loop'> & {
  loop: Where
  /** The line of the prompt that began its turn. In the journal it only tells one turn from another. */
  turnLine: number
  skill: string | undefined
  /** Older transcripts do not say which skill a request served, so it is taken to be the turn's latest. */
  isSkillGuessed: boolean
  /** Whether it ran on Vertex, whose region is in no row. */
  isOnVertex: boolean
  /** Whether a program ran the session, and no person. */
  isHeadless?: boolean | undefined
  rebuild: Rebuild | undefined
  /** Only the journal has this. */
  plan?: PlanUse | undefined
}

/** `command` is a skill called by its slash command, and `server` a tool that the API ran. */
export type CallKind = ToolKind | 'command' | 'server'

export type ScannedCall<Where> = {
  at: number
  loop: Where
  line: number
  kind: CallKind
  tool: string
  target: string
  /** An estimate. */
  resultTokens: number
  outcome: ToolOutcome
}

/**
 * Rows with one `key` are one request or call, and so are those with one `contentKey`, which a copy keeps even under
 * a new request id. Of copies that are equally complete, the highest `rank` counts.
 */
export type Identity = { key: number; contentKey: number; rank: number }

export const RANK = { copy: 0, sidechain: 1, main: 2 } as const

export function hasRecords({ loops, hostTotals }: Scan): boolean {
  return loops.length + hostTotals.length > 0
}
