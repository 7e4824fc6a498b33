// What is kept of one transcript: numbers in two packed tables, and the names that they refer to.
// It crosses threads and goes into the index as it is, and holds no conversation text.
import { CAUSES, type Cause } from '../../core/cache/causes.ts'
import type { Rebuild } from '../../core/cache/rebuild.ts'
import { type Loop, OUTCOMES, type Request, SOURCES } from '../../core/request.ts'
import { type Tokens, tokenCount } from '../../core/tokens.ts'
import { TOOL_OUTCOMES, type ToolKind, type ToolOutcome } from '../../core/tool-call.ts'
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

export type Scan = {
  requests: Int32Array
  calls: Int32Array
  names: string[]
  /** Those of the names that are skills. */
  skills: string[]
  loops: LoopName[]
  /** The types of the subagents that ran in this file or were started from it, the surest last. */
  agents: Array<LoopName & { type: string; isOwn: boolean }>
  hostTotals: HostTotal[]
  pullRequests: PullRequestLink[]
  cwd: string | undefined
  firstAt: number
  lastAt: number
  skipped: Skipped[]
}

/** A request, with what only a transcript says of it. */
export type ScannedRequest<Where> = Omit<Request, 'loop'> & {
  loop: Where
  /** The line of the prompt that began its turn. */
  turnLine: number
  skill: string | undefined
  /** Older transcripts do not say which skill a request served, so it is taken to be the turn's latest. */
  isSkillGuessed: boolean
  /** Whether it ran on Vertex, whose region is in no row. */
  isOnVertex: boolean
  rebuild: Rebuild | undefined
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
const RANKS = 4

/** Both tables start their rows with these cells. A key takes two. Small integers need no heap to be read. */
export const CELL = { key: 0, contentKey: 2, priority: 4, minute: 5, ms: 6 } as const
const OWN_CELLS = 7
export const REQUEST_CELLS = OWN_CELLS + 22
export const CALL_CELLS = OWN_CELLS + 7
const MAX_CELL = 2 ** 31 - 1
const MINUTE_MS = 60_000

/** The most tokens that one request can have. */
export const MAX_TOKENS = 2 ** 29 - 1

const FLAG = { skillGuessed: 1, fast: 2, usOnly: 4, regional: 8, vertex: 16, inTurn: 32 } as const
const KINDS: readonly CallKind[] = ['builtin', 'skill', 'subagent', 'mcp', 'command', 'server']
const CAUSE_NAMES = Object.keys(CAUSES) as Cause[]
const NO_NAME = -1
const NO_TOOLS: readonly string[] = []

/** Numbers each distinct value in the order of first sight. */
class Numbering<Value> extends Map<Value, number> {
  of(value: Value | undefined): number {
    return value === undefined ? NO_NAME : (this.get(value) ?? this.set(value, this.size).size - 1)
  }
}

export function timeAt(cells: Int32Array, cell: number): number {
  return (cells[cell + CELL.minute] as number) * MINUTE_MS + (cells[cell + CELL.ms] as number)
}

function flagsOf(request: ScannedRequest<LoopName>): number {
  return (
    (request.isSkillGuessed ? FLAG.skillGuessed : 0) |
    (request.isFast ? FLAG.fast : 0) |
    (request.isUsOnly ? FLAG.usOnly : 0) |
    (request.isRegional ? FLAG.regional : 0) |
    (request.isOnVertex ? FLAG.vertex : 0) |
    (request.rebuild?.isInTurn ? FLAG.inTurn : 0)
  )
}

export function pack(
  requests: ReadonlyArray<ScannedRequest<LoopName> & Identity>,
  calls: ReadonlyArray<ScannedCall<LoopName> & Identity>,
): Pick<Scan, 'requests' | 'calls' | 'names' | 'skills' | 'loops' | 'firstAt' | 'lastAt'> {
  const names = new Numbering<string>()
  const loops = new Numbering<LoopName>()
  const requestCells = new Int32Array(requests.length * REQUEST_CELLS)
  const callCells = new Int32Array(calls.length * CALL_CELLS)
  const skills = new Set<string>()
  let [firstAt, lastAt] = [Infinity, 0]

  function packStart(cells: Int32Array, cell: number, row: Identity & { at: number }, completeness: number): void {
    const { key, contentKey, rank, at } = row
    cells[cell + CELL.key] = key
    cells[cell + CELL.key + 1] = key / 2 ** 32
    cells[cell + CELL.contentKey] = contentKey
    cells[cell + CELL.contentKey + 1] = contentKey / 2 ** 32
    cells[cell + CELL.priority] = completeness * RANKS + rank
    cells[cell + CELL.minute] = at / MINUTE_MS
    cells[cell + CELL.ms] = at % MINUTE_MS
    firstAt = Math.min(firstAt, at)
    lastAt = Math.max(lastAt, at)
  }

  requests.forEach((request, row) => {
    const { id, loop, source, outcome, tokens, serverTools, turnLine, skill, rebuild } = request
    packStart(requestCells, row * REQUEST_CELLS, request, tokenCount(tokens))
    if (skill !== undefined) skills.add(skill)
    // biome-ignore format: laid out as requestAt reads it
    requestCells.set([
      id, id / 2 ** 32, loops.of(loop), names.of(request.modelId), names.of(request.askedModelId),
      SOURCES.indexOf(source), OUTCOMES.indexOf(outcome ?? 'ok'),
      tokens.input, tokens.output, tokens.cacheRead, tokens.cacheCreation, tokens.cacheCreation1h,
      names.of(request.effort), names.of(serverTools.join('\n') || undefined), request.webSearches, flagsOf(request),
      turnLine, names.of(skill),
      rebuild?.tokens ?? 0, rebuild ? CAUSE_NAMES.indexOf(rebuild.cause) : 0, names.of(rebuild?.after),
      Math.max(0, Math.min(request.at - request.sentAt, MAX_CELL)),
    ], row * REQUEST_CELLS + OWN_CELLS)
  })
  calls.forEach((call, row) => {
    const { loop, line, kind, tool, target, resultTokens, outcome } = call
    packStart(callCells, row * CALL_CELLS, call, Math.sign(resultTokens))
    if (kind === 'skill' || kind === 'command') skills.add(target)
    // biome-ignore format: laid out as callAt reads it
    callCells.set([
      loops.of(loop), line, KINDS.indexOf(kind), names.of(tool), names.of(target),
      resultTokens, TOOL_OUTCOMES.indexOf(outcome),
    ], row * CALL_CELLS + OWN_CELLS)
  })
  return {
    requests: requestCells,
    calls: callCells,
    names: [...names.keys()],
    skills: [...skills],
    loops: [...loops.keys()],
    firstAt: Math.min(firstAt, lastAt),
    lastAt,
  }
}

function nameAt(names: string[], index: number | undefined): string | undefined {
  return index === NO_NAME ? undefined : names[index as number]
}

/** The request that starts at `cell`. `loops` stands in for the scan's own, in the same order. */
export function requestAt<Where>(
  { requests: cells, names }: Scan,
  cell: number,
  loops: Where[],
): ScannedRequest<Where> {
  const own = cell + OWN_CELLS
  const at = timeAt(cells, cell)
  const flags = cells[own + 15] as number
  const rebuilt = cells[own + 18] as number
  return {
    id: ((cells[own] as number) >>> 0) + (cells[own + 1] as number) * 2 ** 32,
    sentAt: at - (cells[own + 21] as number),
    at,
    loop: loops[cells[own + 2] as number] as Where,
    modelId: names[cells[own + 3] as number] as string,
    askedModelId: nameAt(names, cells[own + 4]),
    source: SOURCES[cells[own + 5] as number] as Request['source'],
    outcome: OUTCOMES[cells[own + 6] as number],
    tokens: {
      input: cells[own + 7] as number,
      output: cells[own + 8] as number,
      cacheRead: cells[own + 9] as number,
      cacheCreation: cells[own + 10] as number,
      cacheCreation1h: cells[own + 11] as number,
    },
    effort: nameAt(names, cells[own + 12]),
    serverTools: nameAt(names, cells[own + 13])?.split('\n') ?? NO_TOOLS,
    webSearches: cells[own + 14] as number,
    hostUsd: undefined,
    isHostGuess: false,
    isFast: (flags & FLAG.fast) > 0,
    isUsOnly: (flags & FLAG.usOnly) > 0,
    isRegional: (flags & FLAG.regional) > 0,
    isOnVertex: (flags & FLAG.vertex) > 0,
    isSkillGuessed: (flags & FLAG.skillGuessed) > 0,
    turnLine: cells[own + 16] as number,
    skill: nameAt(names, cells[own + 17]),
    rebuild:
      rebuilt === 0
        ? undefined
        : {
            tokens: rebuilt,
            cause: CAUSE_NAMES[cells[own + 19] as number] as Cause,
            isInTurn: (flags & FLAG.inTurn) > 0,
            after: nameAt(names, cells[own + 20]),
          },
  }
}

export function callAt<Where>({ calls: cells, names }: Scan, cell: number, loops: Where[]): ScannedCall<Where> {
  const own = cell + OWN_CELLS
  return {
    at: timeAt(cells, cell),
    loop: loops[cells[own] as number] as Where,
    line: cells[own + 1] as number,
    kind: KINDS[cells[own + 2] as number] as CallKind,
    tool: names[cells[own + 3] as number] as string,
    target: names[cells[own + 4] as number] as string,
    resultTokens: cells[own + 5] as number,
    outcome: TOOL_OUTCOMES[cells[own + 6] as number] as ToolOutcome,
  }
}
