import { hash, mix } from '../../../core/hash.ts'
import { isRegional } from '../../../core/price/surcharges.ts'
import { MAIN, requestId, UNKNOWN } from '../../../core/request.ts'
import { type Tokens, tokenCount, tokensOf } from '../../../core/tokens.ts'
import { failureOf, nameTool, type ToolOutcome } from '../../../core/tool-call.ts'
import type { ReaderState } from '../checkpoint.ts'
import { isHeadless } from '../headless.ts'
import { type CallKind, type HostTotal, type Identity, type PullRequestLink, RANK, type Tables } from '../scan.ts'
import { MAX_TOKENS, pack } from '../tables.ts'
import { type Draft, type DraftCall, extraPasses, findRebuilds, positionAfter, takeUsage } from './draft.ts'
import { hostTotalIn } from './host-total.ts'
import type { CursorState, LoopCursor } from './loop-cursor.ts'
import type { LoopSorter } from './loop-sorter.ts'
import { isCommandOutput, promptIn } from './prompt.ts'
import { contentKey, type Ids, idsOf, requestKey } from './request-key.ts'
import {
  type Block,
  blocksOf,
  estimateTokens,
  type Message,
  nameIn,
  type Row,
  type ToolResult,
  textOf,
  timeOf,
} from './row.ts'

/** Anthropic bills a refusal in these categories even when it comes before any output. */
const BILLED_REFUSALS = ['bio', 'frontier_llm', 'reasoning_extraction']

const CALL_BLOCKS: unknown[] = ['tool_use', 'server_tool_use', 'mcp_tool_use']

/** The agent id on the rows of the file of compactions and side queries. */
const MODEL_CALLS = 'model-calls'

/** Turns one file's rows, in order, into its requests and calls. */
export class RowReader {
  cwd: string | undefined
  readonly hostTotals: HostTotal[] = []
  readonly pullRequests: PullRequestLink[] = []
  private readonly drafts = new Map<number, Draft>()
  private readonly calls = new Map<number, DraftCall>()
  private readonly callsById = new Map<number, { call: DraftCall; caller: LoopCursor }>()
  private readonly subagentsByPrompt = new Map<string | undefined, string>()
  /** The model of each side query that was sent, by its row and by its source. */
  private readonly sentModels = new Map<unknown, string | undefined>()
  private readonly contentKeys = new Set<number>()
  private openedAt = Number.NaN
  private line = 0
  private at = Number.NaN

  private mark: { line: number; drafts: number; cursor(): CursorState } | undefined
  /** A skimmed response is one object for all its rows. */
  private last: { message: Message; request: unknown; ids: Ids } | undefined
  private hasOrphans = false

  /** With `state`, it goes on from there. */
  constructor(
    private readonly loops: LoopSorter,
    state?: ReaderState,
  ) {
    if (!state) return
    this.openedAt = state.openedAt
    this.cwd = state.cwd
    loops.own().restore(state.cursor)
  }

  /** The line that `finish` gives the state at. */
  get markedLine(): number | undefined {
    return this.mark?.line
  }

  /** For a reader that went on from a state: whether a row may have meant something from before it. */
  get refersBack(): boolean {
    return this.hasOrphans || this.loops.only?.hasRewoundPastStart !== false
  }

  read(row: Row, line: number): void {
    this.line = line
    this.at = timeOf(row.timestamp) || this.at
    this.openedAt ||= this.at
    const total = this.hostTotals.at(-1)
    if (total && this.at > total.at) total.until ??= this.at
    this.cwd ??= nameIn(row.cwd)
    if (row.agentId === MODEL_CALLS) this.readModelCall(row)
    else if (row.data?.type === 'agent_progress') this.readProgress(row)
    else this.readInLoop(row, false)
  }

  /** Takes a result that was not parsed. Answers false if the rest of its row is needed too. */
  readResult({ callId, tokens, outcome, timestamp }: ToolResult): boolean {
    const known = this.callsById.get(hash(callId))
    if (!known) return false
    known.call.resultTokens = tokens
    known.call.outcome = outcome
    this.at = timeOf(timestamp) || this.at
    known.caller.hear(this.at)
    return known.call.kind !== 'subagent' && !known.caller.isInline
  }

  finish(): { tables: Tables; state: ReaderState | undefined } {
    findRebuilds(this.drafts.values())
    const drafts = [...this.drafts.values()]
    const tables = pack([...drafts, ...drafts.flatMap(extraPasses)], [...this.calls.values()])
    const { mark, openedAt, cwd } = this
    if (!mark || !this.loops.only) return { tables, state: undefined }
    const openKeys = drafts.slice(mark.drafts).flatMap((draft) => [draft, ...extraPasses(draft)].map(({ key }) => key))
    return { tables, state: { line: mark.line, openedAt, cwd, cursor: mark.cursor(), openKeys } }
  }

  private readInLoop(row: Row, isProgress: boolean): void {
    const loop = this.loops.of(row)
    if (row.type === 'assistant') this.readAssistant(row, loop, isProgress)
    else if (isCommandOutput(row)) loop.command = undefined
    else if (row.type === 'user') this.readUser(row, loop)
    else if (row.subtype === 'compact_boundary') loop.compacted(row.compactMetadata)
    else if (row.type === 'cost-state') this.readHostTotal(row, loop)
    else if (row.type === 'pr-link') this.readPullRequest(row, loop)
  }

  private readPullRequest({ prRepository = '', prNumber }: Row, { name: { session, branch } }: LoopCursor): void {
    const name = `${prRepository}#${prNumber}`
    if (prNumber === undefined || this.pullRequests.some((link) => link.name === name)) return
    this.pullRequests.push({ session, name, branch, at: this.time() })
  }

  /** Claude Code writes its own total as it exits. */
  private readHostTotal(row: Row, loop: LoopCursor): void {
    loop.mark('resume')
    if (Number.isNaN(this.at)) return
    // The history tells totals apart by their times, which a repeated old row must not turn back. A run that wrote no
    // later row between two totals is part of the later one, which takes the earlier one's place and time.
    const before = this.hostTotals.at(-1)
    if (before?.until === undefined) this.hostTotals.pop()
    this.hostTotals.push(hostTotalIn(row, loop.name.session, Math.max(this.at, before?.until ?? before?.at ?? 0)))
  }

  /** Some versions echo a subagent's rows into its parent's file, and some keep them nowhere else. */
  private readProgress(row: Row): void {
    const agentId = nameIn(row.data?.agentId) ?? nameIn(row.parentToolUseID) ?? UNKNOWN
    this.linkSubagent(row.parentToolUseID, agentId)
    const echoed = { sessionId: row.sessionId, ...row.data?.message, agentId, isSidechain: true }
    this.at = timeOf(echoed.timestamp) || this.at
    this.readInLoop(echoed, true)
  }

  private readModelCall(row: Row): void {
    const { source, sent, came } = row.attachment ?? {}
    if (sent) for (const name of [source, row.uuid]) this.sentModels.set(name, nameIn(sent.model))
    if (!came?.usage) return
    const loop = this.loops.of({ sessionId: row.sessionId })
    const modelId = this.sentModels.get(row.parentUuid) ?? this.sentModels.get(source) ?? UNKNOWN
    const key = hash(`${row.uuid}`)
    const draft = this.open({ key, contentKey: key, rank: RANK.main }, loop, modelId, undefined, tokensOf(came.usage))
    takeUsage(draft, came.usage, draft.tokens)
    draft.id = requestId(came.requestId)
    draft.source = source === 'compact' ? 'compaction' : 'other'
    if (came.isAborted) draft.outcome = 'interrupted'
  }

  private readUser(row: Row, loop: LoopCursor): void {
    loop.hear(this.at)
    if (row.isCompactSummary) loop.compacted(undefined)
    for (const block of blocksOf(row.message?.content)) {
      if (block?.type !== 'tool_result') continue
      const [callId, tokens] = [`${block.tool_use_id}`, estimateTokens(block.content)]
      this.readResult({ callId, tokens, outcome: outcomeOf(block, row), timestamp: row.timestamp })
      this.hasOrphans ||= !this.callsById.has(hash(callId))
      this.linkSubagent(callId, nameIn(row.toolUseResult?.agentId))
    }
    const prompt = promptIn(row)
    if (!prompt) return
    const { session, agentId } = loop.name
    if (loop.turnLine === 0) this.loops.learnType(session, agentId, this.subagentsByPrompt.get(prompt.text), false)
    loop.beginTurn(this.line, nameIn(row.parentUuid))
    const thinking = row.thinkingMetadata
    if (thinking) loop.thinking = thinking.disabled ? 'none' : `${thinking.level ?? thinking.maxThinkingTokens}`
    if (prompt.command === undefined) return
    const key = hash(`${row.uuid ?? row.timestamp} ${prompt.command}`)
    loop.command = this.draftCall(
      { key, contentKey: key, rank: this.rankOf(row, loop) },
      loop,
      'command',
      'Skill',
      prompt.command,
    )
    if (prompt.isSkill) this.confirmCommand(loop)
  }

  private readAssistant(row: Row, loop: LoopCursor, isProgress: boolean): void {
    const { message } = row
    if (!message || message.model === '<synthetic>' || row.answeredWithoutRequest) return
    const tokens = tokensOf(message.usage)
    if (tokenCount(tokens) > MAX_TOKENS) throw new RangeError('No request is this large.')
    const request = row.requestId ?? row.requestRef
    if (message !== this.last?.message || request !== this.last.request)
      this.last = { message, request, ids: idsOf(row) }
    const { ids } = this.last
    const key = requestKey(row, ids, loop, tokens, this.drafts)
    const rank = isProgress ? RANK.copy : this.rankOf(row, loop)
    const draft = this.drafts.get(key) ?? (message.usage ? this.openStep(key, rank, row, ids, loop, tokens) : undefined)
    if (draft) {
      takeUsage(draft, message.usage, tokens)
      draft.missReason ??= nameIn(message.diagnostics?.cache_miss_reason?.type)
      if (message.stop_reason === 'refusal') draft.outcome = 'refused'
      else if (row.isAbortedMidStream) draft.outcome = 'interrupted'
    } else this.hasOrphans = true
    for (const block of blocksOf(message.content)) {
      if (block?.type === 'fallback' && draft && BILLED_REFUSALS.includes(`${block.trigger?.category}`)) {
        draft.billedRefusers = [...(draft.billedRefusers ?? []), `${block.from?.model}`]
      }
      if (!CALL_BLOCKS.includes(block?.type)) continue
      const id = hash(`${block.id}`)
      const identity = { key: mix(key, id), contentKey: mix(draft?.contentKey ?? key, id), rank }
      const name = nameIn(block.name) ?? UNKNOWN
      if (block.type === 'tool_use') this.readToolUse(block, id, name, identity, loop)
      else if (!this.calls.has(identity.key)) {
        draft?.serverTools.push(name)
        this.addCall(this.draftCall(identity, loop, 'server', name, name))
      }
    }
  }

  private readToolUse(block: Block, id: number, tool: string, identity: Identity, loop: LoopCursor): void {
    const name = nameTool(tool, block.input)
    const call = this.addCall(this.draftCall(identity, loop, name.kind, name.tool, name.target))
    this.callsById.set(id, { call, caller: loop })
    loop.called(name)
    if (name.kind === 'subagent') this.subagentsByPrompt.set(nameIn(block.input?.prompt), name.target)
  }

  private openStep(key: number, rank: number, row: Row, ids: Ids, loop: LoopCursor, tokens: Tokens): Draft {
    const total = this.hostTotals.at(-1)
    const isOpenEnded = loop.command || !row.timestamp || (total && total.until === undefined)
    if (!isOpenEnded) this.mark = { line: this.line, drafts: this.drafts.size, cursor: loop.save() }
    this.confirmCommand(loop)
    const maker = row.requestSessionId ?? loop.name.session
    if (row.version && (row.version !== loop.version || maker !== loop.maker)) loop.mark('resume')
    loop.version = row.version
    loop.maker = maker
    // Two requests of one file that look alike are a gateway's, and no copies.
    const content = contentKey(row, ids, tokens, key)
    const identity = { key, contentKey: this.contentKeys.has(content) ? key : content, rank }
    this.contentKeys.add(content)
    const draft = this.open(identity, loop, nameIn(row.message?.model) ?? UNKNOWN, nameIn(row.requestedModel), tokens)
    const skill = nameIn(row.attributionSkill)
    // A row is stamped when its block ends, which can be minutes after the request was sent.
    if (loop.hasHeardSinceRequest) draft.sentAt = loop.heardAt || draft.at
    draft.id = nameIn(row.requestId) ? ids.request : 0
    draft.compaction = loop.position.compaction
    draft.messageKey = ids.message
    draft.isOnVertex ||= `${row.message?.id}`.startsWith('msg_vrtx_')
    draft.isHeadless = isHeadless(row.entrypoint)
    draft.effort = nameIn(row.effort) ?? loop.thinking
    draft.skill = skill ?? loop.skill
    draft.isSkillGuessed = skill === undefined
    loop.position = positionAfter(draft)
    loop.hasHeardSinceRequest = false
    this.loops.learnType(loop.name.session, loop.name.agentId, nameIn(row.attributionAgent), true)
    return draft
  }

  private open(
    identity: Identity,
    loop: LoopCursor,
    modelId: string,
    askedModelId: string | undefined,
    tokens: Tokens,
  ): Draft {
    const draft: Draft = {
      key: identity.key,
      contentKey: identity.contentKey,
      rank: identity.rank,
      id: 0,
      sentAt: this.at,
      at: this.time(),
      loop: loop.name,
      source: loop.source,
      outcome: 'ok',
      modelId,
      askedModelId,
      tokens,
      effort: undefined,
      serverTools: [],
      webSearches: 0,
      isFast: false,
      isUsOnly: false,
      isRegional: isRegional({ modelId, askedModelId }, undefined),
      isOnVertex: /@\d{8}/.test(askedModelId ?? modelId),
      isHeadless: false,
      hostUsd: undefined,
      isHostGuess: false,
      compaction: undefined,
      turnLine: loop.turnLine,
      follows: loop.position,
      messageKey: 0,
      skill: undefined,
      isSkillGuessed: false,
      missReason: undefined,
      iterations: undefined,
      billedRefusers: undefined,
      prefix: undefined,
      rebuild: undefined,
    }
    this.drafts.set(identity.key, draft)
    return draft
  }

  /** A forked session starts with its parent's rows, and a forked subagent with the response that started it. */
  private rankOf(row: Row, loop: LoopCursor): number {
    const isOthers = row.requestSessionId !== undefined && row.requestSessionId !== row.sessionId
    // Where rows are not marked, a fork's own first row still comes before the older ones that it copies.
    if (isOthers || row.forkedFrom || this.at < this.openedAt) return RANK.copy
    if (loop.name.agentId === MAIN && loop.source === 'step') return RANK.main
    return loop.heardAt === undefined ? RANK.copy : RANK.sidechain
  }

  private draftCall(
    { key, contentKey, rank }: Identity,
    loop: LoopCursor,
    kind: CallKind,
    tool: string,
    target: string,
  ): DraftCall {
    const { line } = this
    return {
      key,
      contentKey,
      rank,
      at: this.time(),
      loop: loop.name,
      line,
      kind,
      tool,
      target,
      resultTokens: 0,
      outcome: 'ok',
    }
  }

  private addCall(call: DraftCall): DraftCall {
    const known = this.calls.get(call.key)
    if (!known) this.calls.set(call.key, call)
    return known ?? call
  }

  private confirmCommand(loop: LoopCursor): void {
    if (loop.command) loop.called({ tool: 'Skill', kind: 'skill', target: this.addCall(loop.command).target })
    loop.command = undefined
  }

  private linkSubagent(callId: unknown, agentId: string | undefined): void {
    const call = this.callsById.get(hash(`${callId}`))?.call
    if (call?.kind === 'subagent') this.loops.learnType(call.loop.session, agentId, call.target, false)
  }

  private time(): number {
    if (Number.isNaN(this.at)) throw new RangeError('Neither this row nor any before it has a time.')
    return this.at
  }
}

function outcomeOf(result: Block, { permissionDecision, toolDenialKind }: Row): ToolOutcome {
  if (result.is_error !== true) return 'ok'
  const wasAllowed = permissionDecision ? permissionDecision.decision === 'accept' : toolDenialKind ? false : undefined
  return failureOf(textOf(result.content), wasAllowed)
}
