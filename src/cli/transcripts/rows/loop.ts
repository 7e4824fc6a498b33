import { detectRebuild, type Evidence, type Prefix, prefixAfter } from '../../../core/cache/rebuild.ts'
import { canonicalModel } from '../../../core/price/model-name.ts'
import { MAIN, promptTokens, type Source, type Tokens } from '../../../core/request.ts'
import { type Identity, type LoopName, type ScannedCall, type ScannedRequest, tokenCount } from '../scan.ts'
import type { Iteration, Usage } from './row.ts'

/** A request while its rows are still arriving. */
export type Draft = ScannedRequest<LoopName> &
  Identity & {
    messageKey: number
    /** A row is stamped when its block ends, which can be minutes after the request was sent. */
    sentAt: number
    effort: string | undefined
    serverTools: string[]
    missReason: string | undefined
    iterations: Iteration[] | undefined
    follows: Position
    /** What it left in the cache, once `findRebuilds` has passed it. */
    prefix: Prefix | undefined
  }

export type DraftCall = ScannedCall<LoopName> & Identity

/** A point in a conversation: the request before it, and what has happened since. */
export type Position = { after: Draft | undefined; since: Prefix['since'] }

/** How the agent id of a /btw question starts. */
export const SIDE_QUESTION = 'aside_question-'

/** Older versions log these side queries as if they were subagents. */
const SIDE_QUERIES: ReadonlyArray<readonly [idPrefix: string, source: Source]> = [
  ['acompact-', 'compaction'],
  ['aprompt_suggestion-', 'other'],
  [SIDE_QUESTION, 'other'],
]

/** One conversation as a file is read: the main one, or a subagent's. */
export class Loop {
  readonly source: Source
  name: LoopName
  position: Position = { after: undefined, since: undefined }
  turnLine = 0
  /** When the latest prompt or tool result was written. */
  heardAt: number | undefined
  hasHeardSinceRequest = false
  skill: string | undefined
  /** A slash command that is a skill only if a request follows. */
  command: DraftCall | undefined
  /** The Claude Code version and the session that made the latest request. */
  process: string | undefined
  private readonly branches = new Map<string, Position>()

  constructor(
    agentId: string,
    session: string,
    /** The oldest versions give a subagent no id, so its rows are told by their parents. */
    readonly isInline = false,
  ) {
    this.source = SIDE_QUERIES.find(([prefix]) => agentId.startsWith(prefix))?.[1] ?? 'step'
    this.name = { session, agentId: this.source === 'step' ? agentId : MAIN }
  }

  hear(at: number): void {
    this.heardAt = at
    this.hasHeardSinceRequest = true
  }

  mark(since: Prefix['since']): void {
    if (this.position.since !== 'compaction') this.position = { after: this.position.after, since }
  }

  /** A prompt with the same parent as an earlier one is a rewind to that point. */
  beginTurn(line: number, parent: string | undefined): void {
    this.turnLine = line
    this.skill = undefined
    this.command = undefined
    if (parent === undefined) return
    this.position = this.branches.get(parent) ?? this.position
    this.branches.set(parent, this.position)
  }
}

/** Adds what one more row says. Early rows hold the usage as it was when the stream began. */
export function takeUsage(draft: Draft, usage: Usage | undefined, tokens: Tokens): void {
  if (tokenCount(tokens) > tokenCount(draft.tokens)) draft.tokens = tokens
  const iterations = usage?.iterations
  if (Array.isArray(iterations) && iterations.length > (draft.iterations?.length ?? 0)) draft.iterations = iterations
  draft.isFast ||= usage?.speed === 'fast'
  draft.isUsOnly ||= usage?.inference_geo === 'us'
}

function evidenceOf({ missReason, iterations }: Draft): Evidence {
  const last = iterations?.findLast((pass) => pass?.type === 'message')
  return {
    reported: missReason === undefined ? undefined : [missReason],
    finalPrefix: last && (last.cache_read_input_tokens ?? 0) + (last.cache_creation_input_tokens ?? 0),
  }
}

/** Compares each step with the one before it. Run it last, as any later row may complete a step's usage. */
export function findRebuilds(drafts: Iterable<Draft>): void {
  const models = new Map<string, string>()
  for (const draft of drafts) {
    const { follows, source, tokens, effort, serverTools } = draft
    if (source !== 'step') continue
    const since = draft.iterations?.some((pass) => pass?.type === 'compaction') ? 'compaction' : follows.since
    const left = follows.after?.prefix
    const previous = left && since ? { ...left, since: left.since ?? since } : left
    // A message that outlives a compaction is written again with its usage zeroed.
    if (promptTokens(tokens) === 0) {
      draft.prefix = previous
      continue
    }
    const model = models.get(draft.model) ?? canonicalModel(draft.model)
    models.set(draft.model, model)
    const { agentId } = draft.loop
    const request = { at: draft.sentAt, model, agentId, agentType: agentId, source, tokens, effort, serverTools }
    const evidence = evidenceOf(draft)
    draft.rebuild = detectRebuild(previous, request, evidence)
    draft.prefix = prefixAfter(previous, request, evidence)
  }
}
