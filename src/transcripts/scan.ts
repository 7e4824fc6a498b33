// What is kept of one transcript: numbers in two packed tables, and the names that they refer to.
// It crosses threads and goes into the index as it is, and holds no conversation text.
import { CAUSES, type Cause } from '../cache/causes.ts'
import type { Rebuild } from '../cache/rebuild.ts'
import { promptTokens, type Request, type Source } from '../record/request.ts'
import type { ToolKind } from '../record/tool-call.ts'
import type { Skipped } from './files.ts'

/** The main conversation of a session, or one subagent. */
export type LoopName = { session: string; agentId: string }

export type Scan = {
  requests: Float64Array
  calls: Float64Array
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

/** Both tables start their rows with these cells. */
export const CELL = { key: 0, merit: 1, at: 2 } as const
export const REQUEST_CELLS = 16
export const CALL_CELLS = 10

const SOURCES: readonly Source[] = ['step', 'compaction', 'advisor', 'other']
const KINDS: readonly CallKind[] = ['builtin', 'skill', 'subagent', 'mcp', 'command', 'server']
const CAUSE_NAMES = Object.keys(CAUSES) as Cause[]

/** Numbers each distinct value in the order of first sight. */
class Numbering<Value> extends Map<Value, number> {
  of(value: Value): number {
    return this.get(value) ?? this.set(value, this.size).size - 1
  }
}

export function pack(
  requests: ReadonlyArray<ScannedRequest<LoopName> & Identity>,
  calls: ReadonlyArray<ScannedCall<LoopName> & Identity>,
): Pick<Scan, 'requests' | 'calls' | 'names' | 'skills' | 'loops' | 'firstAt' | 'lastAt'> {
  const names = new Numbering<string>()
  const loops = new Numbering<LoopName>()
  const requestCells = new Float64Array(requests.length * REQUEST_CELLS)
  const callCells = new Float64Array(calls.length * CALL_CELLS)
  requests.forEach(({ key, rank, at, loop, model, source, tokens, turnLine, skill, isSkillGuessed, rebuild }, row) => {
    // biome-ignore format: laid out as requestAt reads it
    requestCells.set([
      key, (promptTokens(tokens) + tokens.output) * 4 + rank, at,
      loops.of(loop), names.of(model), SOURCES.indexOf(source),
      tokens.input, tokens.output, tokens.cacheRead, tokens.cacheCreation, tokens.cacheCreation1h,
      turnLine, skill === undefined ? -1 : names.of(skill), Number(isSkillGuessed),
      rebuild?.tokens ?? 0, rebuild ? CAUSE_NAMES.indexOf(rebuild.cause) : 0,
    ], row * REQUEST_CELLS)
  })
  calls.forEach(({ key, rank, at, loop, line, kind, tool, target, resultTokens, isError }, row) => {
    // biome-ignore format: laid out as callAt reads it
    callCells.set([
      key, (resultTokens > 0 ? 4 : 0) + rank, at,
      loops.of(loop), line, KINDS.indexOf(kind), names.of(tool), names.of(target), resultTokens, Number(isError),
    ], row * CALL_CELLS)
  })
  const skillCalls = calls.filter(({ kind }) => kind === 'skill' || kind === 'command')
  const all = [...requests, ...calls]
  return {
    requests: requestCells,
    calls: callCells,
    names: [...names.keys()],
    skills: [...new Set([...requests.flatMap(({ skill }) => skill ?? []), ...skillCalls.map(({ target }) => target)])],
    loops: [...loops.keys()],
    firstAt: all.reduce((first, { at }) => Math.min(first, at), all[0]?.at ?? 0),
    lastAt: all.reduce((last, { at }) => Math.max(last, at), 0),
  }
}

/** The request that starts at `cell`. `loops` stands in for the scan's own, in the same order. */
export function requestAt<Loop>({ requests, names }: Scan, cell: number, loops: Loop[]): ScannedRequest<Loop> {
  const read = (offset: number): number => requests[cell + offset] as number
  return {
    at: read(CELL.at),
    loop: loops[read(3)] as Loop,
    model: names[read(4)] as string,
    source: SOURCES[read(5)] as Source,
    tokens: { input: read(6), output: read(7), cacheRead: read(8), cacheCreation: read(9), cacheCreation1h: read(10) },
    turnLine: read(11),
    skill: read(12) < 0 ? undefined : names[read(12)],
    isSkillGuessed: read(13) === 1,
    rebuild: read(14) > 0 ? { tokens: read(14), cause: CAUSE_NAMES[read(15)] as Cause } : undefined,
  }
}

export function callAt<Loop>({ calls, names }: Scan, cell: number, loops: Loop[]): ScannedCall<Loop> {
  const read = (offset: number): number => calls[cell + offset] as number
  return {
    at: read(CELL.at),
    loop: loops[read(3)] as Loop,
    line: read(4),
    kind: KINDS[read(5)] as CallKind,
    tool: names[read(6)] as string,
    target: names[read(7)] as string,
    resultTokens: read(8),
    isError: read(9) === 1,
  }
}
