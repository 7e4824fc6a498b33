// What is kept of one transcript: numbers in two packed tables, and the names that they refer to.
// It crosses threads and goes into the index as it is, and holds no conversation text.
import { CAUSES, type Cause } from '../../core/cache/causes.ts'
import type { Rebuild } from '../../core/cache/rebuild.ts'
import { promptTokens, type Request, type Source, type Tokens } from '../../core/request.ts'
import type { ToolKind } from '../../core/tool-call.ts'
import type { Skipped } from './files.ts'

/** The main conversation of a session, or one subagent. */
export type LoopName = { session: string; agentId: string }

export type Scan = {
  requests: Int32Array
  calls: Int32Array
  names: string[]
  /** Those of the names that are skills. */
  skills: string[]
  loops: LoopName[]
  /** The types of the subagents that ran in this file or were started from it, the surest last. */
  agents: Array<LoopName & { type: string; isOwn: boolean }>
  cwd: string | undefined
  firstAt: number
  lastAt: number
  skipped: Skipped[]
}

export type ScannedRequest<Loop> = Pick<Request, 'at' | 'model' | 'source' | 'tokens'> & {
  loop: Loop
  /** The line of the prompt that began its turn. */
  turnLine: number
  skill: string | undefined
  /** Older transcripts do not say which skill a request served, so it is taken to be the turn's latest. */
  isSkillGuessed: boolean
  isFast: boolean
  /** Whether inference was kept within the United States, which costs more. */
  isUsOnly: boolean
  rebuild: Rebuild | undefined
}

/** `command` is a skill called by its slash command, and `server` a tool that the API ran. */
export type CallKind = ToolKind | 'command' | 'server'

export type ScannedCall<Loop> = {
  at: number
  loop: Loop
  line: number
  kind: CallKind
  tool: string
  target: string
  /** An estimate. */
  resultTokens: number
  isError: boolean
}

/** Rows with one `key` are one request or call. Of copies that are equally complete, the highest `rank` counts. */
export type Identity = { key: number; rank: number }

export const RANK = { copy: 0, sidechain: 1, main: 2 } as const
const RANKS = 4

/** Both tables start their rows with these cells. Small integers take half the room, and need no heap to be read. */
export const CELL = { keyLow: 0, keyHigh: 1, priority: 2, minute: 3, ms: 4 } as const
const OWN_CELLS = 5
export const REQUEST_CELLS = OWN_CELLS + 13
export const CALL_CELLS = OWN_CELLS + 7
const MINUTE_MS = 60_000

/** The most tokens that one request can have. */
export const MAX_TOKENS = 2 ** 29 - 1

const FLAG = { skillGuessed: 1, fast: 2, usOnly: 4 } as const
const SOURCES: readonly Source[] = ['step', 'compaction', 'advisor', 'other']
const KINDS: readonly CallKind[] = ['builtin', 'skill', 'subagent', 'mcp', 'command', 'server']
const CAUSE_NAMES = Object.keys(CAUSES) as Cause[]

/** Numbers each distinct value in the order of first sight. */
class Numbering<Value> extends Map<Value, number> {
  of(value: Value): number {
    return this.get(value) ?? this.set(value, this.size).size - 1
  }
}

export function tokenCount(tokens: Tokens): number {
  return promptTokens(tokens) + tokens.output
}

export function timeAt(cells: Int32Array, cell: number): number {
  return (cells[cell + CELL.minute] as number) * MINUTE_MS + (cells[cell + CELL.ms] as number)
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

  function packStart(cells: Int32Array, cell: number, key: number, priority: number, at: number): void {
    cells[cell + CELL.keyLow] = key
    cells[cell + CELL.keyHigh] = key / 2 ** 32
    cells[cell + CELL.priority] = priority
    cells[cell + CELL.minute] = at / MINUTE_MS
    cells[cell + CELL.ms] = at % MINUTE_MS
    firstAt = Math.min(firstAt, at)
    lastAt = Math.max(lastAt, at)
  }

  requests.forEach((request, row) => {
    const { loop, model, source, tokens, turnLine, skill, isSkillGuessed, isFast, isUsOnly, rebuild } = request
    packStart(requestCells, row * REQUEST_CELLS, request.key, tokenCount(tokens) * RANKS + request.rank, request.at)
    if (skill !== undefined) skills.add(skill)
    // biome-ignore format: laid out as requestAt reads it
    requestCells.set([
      loops.of(loop), names.of(model), SOURCES.indexOf(source),
      tokens.input, tokens.output, tokens.cacheRead, tokens.cacheCreation, tokens.cacheCreation1h,
      turnLine, skill === undefined ? -1 : names.of(skill),
      (isSkillGuessed ? FLAG.skillGuessed : 0) | (isFast ? FLAG.fast : 0) | (isUsOnly ? FLAG.usOnly : 0),
      rebuild?.tokens ?? 0, rebuild ? CAUSE_NAMES.indexOf(rebuild.cause) : 0,
    ], row * REQUEST_CELLS + OWN_CELLS)
  })
  calls.forEach((call, row) => {
    const { loop, line, kind, tool, target, resultTokens, isError } = call
    packStart(callCells, row * CALL_CELLS, call.key, Math.sign(resultTokens) * RANKS + call.rank, call.at)
    if (kind === 'skill' || kind === 'command') skills.add(target)
    const own = [
      loops.of(loop),
      line,
      KINDS.indexOf(kind),
      names.of(tool),
      names.of(target),
      resultTokens,
      Number(isError),
    ]
    callCells.set(own, row * CALL_CELLS + OWN_CELLS)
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

/** The request that starts at `cell`. `loops` stands in for the scan's own, in the same order. */
export function requestAt<Loop>({ requests: cells, names }: Scan, cell: number, loops: Loop[]): ScannedRequest<Loop> {
  const own = cell + OWN_CELLS
  const skill = cells[own + 9] as number
  const flags = cells[own + 10] as number
  const rebuilt = cells[own + 11] as number
  return {
    at: timeAt(cells, cell),
    loop: loops[cells[own] as number] as Loop,
    model: names[cells[own + 1] as number] as string,
    source: SOURCES[cells[own + 2] as number] as Source,
    tokens: {
      input: cells[own + 3] as number,
      output: cells[own + 4] as number,
      cacheRead: cells[own + 5] as number,
      cacheCreation: cells[own + 6] as number,
      cacheCreation1h: cells[own + 7] as number,
    },
    turnLine: cells[own + 8] as number,
    skill: skill < 0 ? undefined : names[skill],
    isSkillGuessed: (flags & FLAG.skillGuessed) > 0,
    isFast: (flags & FLAG.fast) > 0,
    isUsOnly: (flags & FLAG.usOnly) > 0,
    rebuild: rebuilt > 0 ? { tokens: rebuilt, cause: CAUSE_NAMES[cells[own + 12] as number] as Cause } : undefined,
  }
}

export function callAt<Loop>({ calls: cells, names }: Scan, cell: number, loops: Loop[]): ScannedCall<Loop> {
  const own = cell + OWN_CELLS
  return {
    at: timeAt(cells, cell),
    loop: loops[cells[own] as number] as Loop,
    line: cells[own + 1] as number,
    kind: KINDS[cells[own + 2] as number] as CallKind,
    tool: names[cells[own + 3] as number] as string,
    target: names[cells[own + 4] as number] as string,
    resultTokens: cells[own + 5] as number,
    isError: cells[own + 6] === 1,
  }
}
