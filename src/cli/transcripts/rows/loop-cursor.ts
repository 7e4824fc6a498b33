import { withPrompt, withToolCall } from '../../../core/cache/lead-up.ts'
import type { Prefix } from '../../../core/cache/rebuild.ts'
import { hash } from '../../../core/hash.ts'
import { emptyRequest, type Loop, MAIN, type Request, type Source, UNKNOWN } from '../../../core/request.ts'
import { amountIn } from '../../../core/tokens.ts'
import type { ToolName } from '../../../core/tool-call.ts'
import type { LoopName } from '../scan.ts'
import { type Draft, type DraftCall, type Position, positionAfter } from './draft.ts'
import type { Row } from './row.ts'

/** Older versions log these side queries as if they were subagents. */
const SIDE_QUERIES: ReadonlyArray<readonly [idPrefix: string, source: Source]> = [
  ['acompact-', 'compaction'],
  ['aprompt_suggestion-', 'other'],
  ['aside_question-', 'other'],
]

/** What the next request is compared with, without the chain of drafts behind it. */
function factsOf({ loop, at, modelId, effort, tokens, isFast, isUsOnly }: Draft): Request {
  return { ...emptyRequest(loop, at), modelId, effort, tokens, isFast, isUsOnly }
}

type Carried = Pick<
  LoopCursor,
  'name' | 'turnLine' | 'heardAt' | 'hasHeardSinceRequest' | 'skill' | 'thinking' | 'version' | 'maker'
>

/** A cursor as plain data. `branches` are the hashes of the rows that prompts have followed. */
export type CursorState = Carried & Omit<Position, 'after'> & { prefix: Prefix | undefined; branches: number[] }

/** Where the reading of one conversation has got to: the main one, or a subagent's. */
export class LoopCursor {
  readonly source: Source
  /** A subagent's type is filled in only when all files have been read. */
  name: Loop & LoopName
  position = positionAfter(undefined)
  turnLine = 0
  /** When the latest prompt or tool result was written. */
  heardAt: number | undefined
  hasHeardSinceRequest = false
  skill: string | undefined
  /** How hard the latest prompt asked the model to think, in versions from before effort. */
  thinking: string | undefined
  /** A slash command that is a skill only if a request follows. */
  command: DraftCall | undefined
  /** The Claude Code version and the session that made the latest request. */
  version: string | undefined
  maker: string | undefined
  /** Whether a prompt has rewound to a point from before the state that this was restored from. */
  hasRewoundPastStart = false
  private readonly branches = new Map<string, Position>()
  private earlierBranches: readonly number[] = []

  constructor(
    agentId: string,
    session: string,
    /** The oldest versions give a subagent no id, so its rows are told by their parents. */
    readonly isInline = false,
  ) {
    this.source = SIDE_QUERIES.find(([prefix]) => agentId.startsWith(prefix))?.[1] ?? 'step'
    this.name = { session, agentId: this.source === 'step' ? agentId : MAIN, agentType: UNKNOWN }
  }

  /** Notes how it stands now. The answer is ready once rebuilds have been found. */
  save(): () => CursorState {
    const { name, turnLine, heardAt, hasHeardSinceRequest, skill, thinking, version, maker, position } = this
    const branchCount = this.branches.size
    return () => {
      const { after, since, leadUp, compaction } = position
      const branches = [
        ...this.earlierBranches,
        ...[...this.branches.keys()].slice(0, branchCount).map((id) => hash(id)),
      ]
      const prefix = after?.prefix && { ...after.prefix, request: factsOf(after.prefix.request as Draft) }
      return {
        name,
        turnLine,
        heardAt,
        hasHeardSinceRequest,
        skill,
        thinking,
        version,
        maker,
        since,
        leadUp,
        compaction,
        prefix,
        branches,
      }
    }
  }

  restore({ since, leadUp, compaction, prefix, branches, ...carried }: CursorState): void {
    Object.assign(this, carried)
    this.position = { after: prefix && ({ prefix } as Draft), since, leadUp, compaction }
    this.earlierBranches = branches
  }

  hear(at: number): void {
    this.heardAt = at
    this.hasHeardSinceRequest = true
  }

  mark(since: Prefix['since']): void {
    if (this.position.since !== 'compaction') this.position = { ...this.position, since }
  }

  /** `facts` are on the row that marks the boundary. Old versions have only the summary. */
  compacted(facts: Row['compactMetadata']): void {
    const known = facts && { isAuto: facts.trigger === 'auto', tokens: amountIn(facts.preTokens) }
    const compaction = known ?? this.position.compaction ?? { isAuto: false, tokens: 0 }
    this.position = { ...this.position, since: 'compaction', compaction }
  }

  called(name: ToolName): void {
    const { after, since, leadUp, compaction } = this.position
    this.position = { after, since, leadUp: withToolCall(leadUp, name), compaction }
    if (name.kind === 'skill') this.skill = name.target
  }

  /** A prompt with the same parent as an earlier one is a rewind to that point. */
  beginTurn(line: number, parent: string | undefined): void {
    this.turnLine = line
    this.skill = undefined
    this.command = undefined
    if (this.earlierBranches.length > 0) this.hasRewoundPastStart ||= this.earlierBranches.includes(hash(`${parent}`))
    const position = (parent !== undefined && this.branches.get(parent)) || this.position
    if (parent !== undefined) this.branches.set(parent, position)
    this.position = { ...position, leadUp: withPrompt(position.leadUp) }
  }
}
