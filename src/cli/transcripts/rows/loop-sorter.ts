import { MAIN } from '../../../core/request.ts'
import type { Scan } from '../scan.ts'
import { LoopCursor } from './loop-cursor.ts'
import { nameIn, type Row } from './row.ts'

/** Sorts a file's rows into conversations, and learns each subagent's type. */
export class LoopSorter {
  readonly agents: Scan['agents'] = []
  private readonly byId = new Map<string, LoopCursor>()
  private readonly inlineByRow = new Map<string | null | undefined, LoopCursor>()
  private readonly known = new Set<string>()
  private lastInline: LoopCursor | undefined

  constructor(
    /** What the file's name says, for rows that do not. */
    private readonly file: { session: string; agentId: string | undefined },
  ) {}

  /** The file's one conversation, unless it has several. */
  get only(): LoopCursor | undefined {
    return this.byId.size === 1 && !this.lastInline ? this.byId.get(this.file.agentId ?? MAIN) : undefined
  }

  /** The conversation that the file is named for. */
  own(): LoopCursor {
    return this.named(this.file.agentId ?? MAIN)
  }

  of(row: Row): LoopCursor {
    const agentId = nameIn(row.agentId) ?? this.file.agentId
    const loop = agentId === undefined && row.isSidechain ? this.inline(row) : this.named(agentId ?? MAIN)
    const session = nameIn(row.sessionId)
    if (session !== undefined && session !== loop.name.session) loop.name = { ...loop.name, session }
    const branch = row.type === 'assistant' ? nameIn(row.gitBranch) : loop.name.branch
    if (branch !== loop.name.branch) loop.name = { ...loop.name, branch }
    return loop
  }

  /** `isOwn` is for the subagent's own word, which beats what the call that started it asked for. */
  learnType(session: string, agentId: string | undefined, type: string | undefined, isOwn: boolean): void {
    if (agentId === undefined || agentId === MAIN || type === undefined) return
    const fact = `${session} ${agentId} ${isOwn}`
    if (!this.known.has(fact)) this.agents.push({ session, agentId, type, isOwn })
    this.known.add(fact)
  }

  private named(agentId: string): LoopCursor {
    let loop = this.byId.get(agentId)
    if (!loop) {
      loop = new LoopCursor(agentId, this.file.session)
      this.byId.set(agentId, loop)
    }
    return loop
  }

  private inline(row: Row): LoopCursor {
    const parent = row.parentUuid === null && row.type === 'user' ? undefined : this.lastInline
    const loop =
      this.inlineByRow.get(row.parentUuid) ?? parent ?? new LoopCursor(`${row.uuid}`, this.file.session, true)
    if (row.uuid) this.inlineByRow.set(row.uuid, loop)
    this.lastInline = loop
    return loop
  }
}
