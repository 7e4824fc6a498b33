import { hash } from '../../../core/hash.ts'
import { MAIN, type Source, type Tokens, tokensOf, UNKNOWN } from '../../../core/request.ts'
import { nameTool } from '../../../core/tool-call.ts'
import { type CallKind, MAX_TOKENS, pack, RANK, tokenCount } from '../scan.ts'
import { type Draft, type DraftCall, findRebuilds, type Loop, takeUsage } from './loop.ts'
import type { LoopSorter } from './loop-sorter.ts'
import { isCommandOutput, promptIn } from './prompt.ts'
import { messageKey, requestKey } from './request-key.ts'
import { type Block, blocksOf, estimateTokens, nameIn, type Row, type ToolResult } from './row.ts'

/** Passes that the API bills on top of the usage that it reports for the response. */
const EXTRA_PASSES = new Map<unknown, Source>([
  ['advisor_message', 'advisor'],
  ['compaction', 'compaction'],
])

/** The agent id on the rows of the file of compactions and side queries. */
const MODEL_CALLS = 'model-calls'

/** Turns one file's rows, in order, into its requests and calls. */
export class RowReader {
  cwd: string | undefined
  private readonly drafts = new Map<number, Draft>()
  private readonly calls = new Map<number, DraftCall>()
  private readonly callsById = new Map<number, { call: DraftCall; caller: Loop }>()
  private readonly subagentsByPrompt = new Map<string | undefined, string>()
  private readonly modelsBySource = new Map<unknown, string | undefined>()
  private line = 0
  private at = Number.NaN

  constructor(private readonly loops: LoopSorter) {}

  read(row: Row, line: number): void {
    this.line = line
    this.at = Date.parse(row.timestamp as string) || this.at
    this.cwd ??= nameIn(row.cwd)
    if (row.agentId === MODEL_CALLS) this.readModelCall(row)
    else if (row.data?.type === 'agent_progress') this.readProgress(row)
    else this.readInLoop(row, false)
  }

  /** Takes a result that was not parsed. Answers false if the rest of its row is needed too. */
  readResult({ callId, tokens, isError, timestamp }: ToolResult): boolean {
    const known = this.callsById.get(hash(callId))
    if (!known) return false
    known.call.resultTokens = tokens
    known.call.isError = isError
    this.at = Date.parse(timestamp as string) || this.at
    known.caller.hear(this.at)
    return known.call.kind !== 'subagent' && !known.caller.isInline
  }

  finish(): ReturnType<typeof pack> {
    findRebuilds(this.drafts.values())
    const requests = [...this.drafts.values()]
    for (const step of this.drafts.values()) {
      step.iterations?.forEach((pass, index) => {
        const source = EXTRA_PASSES.get(pass?.type)
        if (!source) return
        const [key, model] = [hash(`${index}`, step.key), nameIn(pass.model) ?? step.model]
        requests.push({
          ...step,
          key,
          source,
          model,
          tokens: tokensOf(pass),
          isFast: step.isFast && source !== 'advisor',
          rebuild: undefined,
        })
      })
    }
    return pack(requests, [...this.calls.values()])
  }

  private readInLoop(row: Row, isProgress: boolean): void {
    const loop = this.loops.of(row)
    if (row.type === 'assistant') this.readAssistant(row, loop, isProgress)
    else if (isCommandOutput(row)) loop.command = undefined
    else if (row.type === 'user') this.readUser(row, loop)
    else if (row.subtype === 'compact_boundary') loop.mark('compaction')
    // Claude Code writes its ledger as it exits.
    else if (row.type === 'cost-state') loop.mark('resume')
  }

  /** Some versions echo a subagent's rows into its parent's file, and some keep them nowhere else. */
  private readProgress(row: Row): void {
    const agentId = nameIn(row.data?.agentId) ?? nameIn(row.parentToolUseID) ?? UNKNOWN
    this.linkSubagent(row.parentToolUseID, agentId)
    const echoed = { sessionId: row.sessionId, ...row.data?.message, agentId, isSidechain: true }
    this.at = Date.parse(echoed.timestamp as string) || this.at
    this.readInLoop(echoed, true)
  }

  private readModelCall(row: Row): void {
    const { source, sent, came } = row.attachment ?? {}
    if (sent) this.modelsBySource.set(source, nameIn(sent.model))
    if (!came?.usage) return
    const loop = this.loops.of({ sessionId: row.sessionId })
    const model = this.modelsBySource.get(source) ?? UNKNOWN
    const draft = this.open(hash(`${row.uuid}`), RANK.main, loop, model, tokensOf(came.usage))
    takeUsage(draft, came.usage, draft.tokens)
    draft.source = source === 'compact' ? 'compaction' : 'other'
  }

  private readUser(row: Row, loop: Loop): void {
    if (this.loops.isReplay) for (const replayed of [this.drafts, this.calls]) replayed.clear()
    loop.hear(this.at)
    if (row.isCompactSummary) loop.mark('compaction')
    for (const block of blocksOf(row.message?.content)) {
      if (block?.type !== 'tool_result') continue
      const [callId, tokens] = [`${block.tool_use_id}`, estimateTokens(block.content)]
      this.readResult({ callId, tokens, isError: block.is_error === true, timestamp: row.timestamp })
      this.linkSubagent(callId, nameIn(row.toolUseResult?.agentId))
    }
    const prompt = promptIn(row)
    if (!prompt) return
    const { session, agentId } = loop.name
    if (loop.turnLine === 0) this.loops.learnType(session, agentId, this.subagentsByPrompt.get(prompt.text), false)
    loop.beginTurn(this.line, nameIn(row.parentUuid))
    if (prompt.command === undefined) return
    const key = hash(`${row.uuid ?? row.timestamp} ${prompt.command}`)
    loop.command = this.draftCall(key, RANK.main, loop, 'command', 'Skill', prompt.command)
    if (prompt.isSkill) this.confirmCommand(loop)
  }

  private readAssistant(row: Row, loop: Loop, isProgress: boolean): void {
    const { message } = row
    if (!message || message.model === '<synthetic>') return
    const tokens = tokensOf(message.usage)
    if (tokenCount(tokens) > MAX_TOKENS) throw new RangeError('No request is this large.')
    const key = requestKey(row, loop, tokens, this.drafts)
    const rank = isProgress ? RANK.copy : rankOf(row, loop)
    const draft = this.drafts.get(key) ?? (message.usage ? this.openStep(key, rank, row, loop, tokens) : undefined)
    if (draft) {
      takeUsage(draft, message.usage, tokens)
      draft.missReason ??= nameIn(message.diagnostics?.cache_miss_reason?.type)
    }
    for (const block of blocksOf(message.content)) {
      if (block?.type === 'tool_use') this.readToolUse(block, hash(`${block.id}`, key), rank, loop)
      else if (block?.type === 'server_tool_use' || block?.type === 'mcp_tool_use') {
        const name = nameIn(block.name) ?? UNKNOWN
        draft?.serverTools.push(name)
        this.addCall(this.draftCall(hash(`${block.id}`, key), rank, loop, 'server', name, name))
      }
    }
  }

  private readToolUse(block: Block, key: number, rank: number, loop: Loop): void {
    const { tool, kind, target } = nameTool(nameIn(block.name) ?? UNKNOWN, block.input)
    const call = this.addCall(this.draftCall(key, rank, loop, kind, tool, target))
    this.callsById.set(hash(`${block.id}`), { call, caller: loop })
    if (kind === 'skill') loop.skill = target
    if (kind === 'subagent') this.subagentsByPrompt.set(nameIn(block.input?.prompt), target)
  }

  private openStep(key: number, rank: number, row: Row, loop: Loop, tokens: Tokens): Draft {
    this.confirmCommand(loop)
    const process = `${row.version} ${row.requestSessionId ?? loop.name.session}`
    if (row.version && process !== loop.process) loop.mark('resume')
    loop.process = process
    const draft = this.open(key, rank, loop, nameIn(row.message?.model) ?? UNKNOWN, tokens)
    const skill = nameIn(row.attributionSkill)
    draft.messageKey = messageKey(row)
    draft.effort = nameIn(row.effort)
    draft.skill = skill ?? loop.skill
    draft.isSkillGuessed = skill === undefined
    loop.position = { after: draft, since: undefined }
    loop.hasHeardSinceRequest = false
    this.loops.learnType(loop.name.session, loop.name.agentId, nameIn(row.attributionAgent), true)
    return draft
  }

  private open(key: number, rank: number, loop: Loop, model: string, tokens: Tokens): Draft {
    const draft: Draft = {
      key,
      rank,
      at: this.time(),
      sentAt: (loop.hasHeardSinceRequest && loop.heardAt) || this.at,
      loop: loop.name,
      source: loop.source,
      turnLine: loop.turnLine,
      follows: loop.position,
      model,
      tokens,
      serverTools: [],
      messageKey: 0,
      effort: undefined,
      skill: undefined,
      isSkillGuessed: false,
      isFast: false,
      isUsOnly: false,
      missReason: undefined,
      iterations: undefined,
      prefix: undefined,
      rebuild: undefined,
    }
    this.drafts.set(key, draft)
    return draft
  }

  private draftCall(key: number, rank: number, loop: Loop, kind: CallKind, tool: string, target: string): DraftCall {
    const { line } = this
    return { key, rank, at: this.time(), loop: loop.name, line, kind, tool, target, resultTokens: 0, isError: false }
  }

  private addCall(call: DraftCall): DraftCall {
    const known = this.calls.get(call.key)
    if (!known) this.calls.set(call.key, call)
    return known ?? call
  }

  private confirmCommand(loop: Loop): void {
    if (loop.command) loop.skill = this.addCall(loop.command).target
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

/** A forked session starts with its parent's rows, and a forked subagent with the response that started it. */
function rankOf(row: Row, loop: Loop): number {
  if (row.requestSessionId !== undefined && row.requestSessionId !== row.sessionId) return RANK.copy
  if (loop.name.agentId === MAIN && loop.source === 'step') return RANK.main
  return loop.heardAt === undefined ? RANK.copy : RANK.sidechain
}
