// Requests and calls as rows of 32-bit cells. This layout is version 1 of the history, so a change needs a migration,
// and the lists whose places are stored (sources, outcomes, kinds, plans) may only grow at their ends.

import type { PlanUse } from '../../core/billing.ts'
import type { Cause } from '../../core/cache/causes.ts'
import { COMPACTION_STEP, OUTCOMES, type Request, SOURCES } from '../../core/request.ts'
import { MINUTE_MS } from '../../core/time.ts'
import { tokenCount } from '../../core/tokens.ts'
import { TOOL_OUTCOMES, type ToolOutcome } from '../../core/tool-call.ts'
import type { CallKind, Identity, LoopName, ScannedCall, ScannedRequest, Tables } from './scan.ts'

export type RequestRow = ScannedRequest<LoopName> & Identity
export type CallRow = ScannedCall<LoopName> & Identity

const RANKS = 4

/** Both tables start their rows with these cells. A key takes two. Small integers need no heap to be read. */
export const CELL = { key: 0, contentKey: 2, priority: 4, minute: 5, ms: 6, loop: 7 } as const
const OWN = 8
/** The cells of a request that are read without unpacking it. */
export const REQUEST_CELL = {
  id: OWN,
  outcome: OWN + 5,
  input: OWN + 6,
  output: OWN + 7,
  read: OWN + 8,
  written: OWN + 9,
} as const
export const CALL_TOOL_CELL = OWN + 2
export const WIDTH = { requests: OWN + 23, calls: OWN + 6 } as const
export type TableName = keyof typeof WIDTH

const MAX_CELL = 2 ** 31 - 1
/** Dollars are kept as a whole number of these, plus one, so that 0 can stand for none. */
const UNITS_PER_USD = 1e10

/** The most tokens that one request can have. */
export const MAX_TOKENS = 2 ** 29 - 1

const FLAG = {
  skillGuessed: 1,
  fast: 2,
  usOnly: 4,
  regional: 8,
  vertex: 16,
  inTurn: 32,
  hostGuess: 64,
  compacted: 128,
  headless: 1024,
} as const
const PLAN_SHIFT = 8
const PLAN_MASK = 3
/** The flags' upper bits hold the size at which Claude Code chose to compact, in steps of this many tokens. */
const COMPACTED = { shift: 12, step: COMPACTION_STEP, most: 2 ** 19 - 1 }
const PLANS: ReadonlyArray<PlanUse | undefined> = [undefined, 'none', 'included', 'overage']
const KINDS: readonly CallKind[] = ['builtin', 'skill', 'subagent', 'mcp', 'command', 'server']
/** In a cell that holds a place in a list. */
export const NONE = -1
const NO_TOOLS: readonly string[] = []

/** Numbers each distinct value in the order of first sight. */
class Numbering<Value> extends Map<Value, number> {
  of(value: Value | undefined): number {
    return value === undefined ? NONE : (this.get(value) ?? this.set(value, this.size).size - 1)
  }
}

export function timeAt(cells: Int32Array, cell: number): number {
  return (cells[cell + CELL.minute] as number) * MINUTE_MS + (cells[cell + CELL.ms] as number)
}

/** The number that takes this cell and the next. */
export function wideAt(cells: Int32Array, cell: number): number {
  return ((cells[cell] as number) >>> 0) + (cells[cell + 1] as number) * 2 ** 32
}

export function rowCount(tables: Tables): number {
  return tables.requests.length / WIDTH.requests + tables.calls.length / WIDTH.calls
}

function flagsOf(request: ScannedRequest<LoopName>): number {
  const { compaction } = request
  const compactedAt = compaction?.isAuto ? compaction.tokens : 0
  return (
    (request.isSkillGuessed ? FLAG.skillGuessed : 0) |
    (request.isFast ? FLAG.fast : 0) |
    (request.isUsOnly ? FLAG.usOnly : 0) |
    (request.isRegional ? FLAG.regional : 0) |
    (request.isOnVertex ? FLAG.vertex : 0) |
    (request.rebuild?.isInTurn ? FLAG.inTurn : 0) |
    (request.isHostGuess ? FLAG.hostGuess : 0) |
    (request.isHeadless ? FLAG.headless : 0) |
    (compaction ? FLAG.compacted : 0) |
    (Math.min(Math.ceil(compactedAt / COMPACTED.step), COMPACTED.most) << COMPACTED.shift) |
    (Math.max(0, PLANS.indexOf(request.plan)) << PLAN_SHIFT)
  )
}

export function pack(requests: readonly RequestRow[], calls: readonly CallRow[]): Tables {
  const names = new Numbering<string>()
  const loops = new Numbering<LoopName>()
  const requestCells = new Int32Array(requests.length * WIDTH.requests)
  const callCells = new Int32Array(calls.length * WIDTH.calls)
  const skills = new Set<string>()
  let [firstAt, lastAt] = [Infinity, 0]

  function packStart(cells: Int32Array, cell: number, row: RequestRow | CallRow, completeness: number): void {
    const { key, contentKey, rank, at } = row
    cells[cell + CELL.key] = key
    cells[cell + CELL.key + 1] = key / 2 ** 32
    cells[cell + CELL.contentKey] = contentKey
    cells[cell + CELL.contentKey + 1] = contentKey / 2 ** 32
    cells[cell + CELL.priority] = completeness * RANKS + rank
    cells[cell + CELL.minute] = at / MINUTE_MS
    cells[cell + CELL.ms] = at % MINUTE_MS
    cells[cell + CELL.loop] = loops.of(row.loop)
    firstAt = Math.min(firstAt, at)
    lastAt = Math.max(lastAt, at)
  }

  requests.forEach((request, row) => {
    const { id, source, outcome, tokens, serverTools, turnLine, skill, rebuild, hostUsd } = request
    const hostUnits = hostUsd === undefined ? 0 : Math.round(hostUsd * UNITS_PER_USD) + 1
    packStart(requestCells, row * WIDTH.requests, request, tokenCount(tokens))
    if (skill !== undefined) skills.add(skill)
    // biome-ignore format: laid out as requestAt reads it
    requestCells.set([
      id, id / 2 ** 32, names.of(request.modelId), names.of(request.askedModelId),
      SOURCES.indexOf(source), outcome ? OUTCOMES.indexOf(outcome) : NONE,
      tokens.input, tokens.output, tokens.cacheRead, tokens.cacheCreation, tokens.cacheCreation1h,
      names.of(request.effort), names.of(serverTools.join('\n') || undefined), request.webSearches, flagsOf(request),
      turnLine, names.of(skill),
      rebuild?.tokens ?? 0, names.of(rebuild?.cause), names.of(rebuild?.after),
      Math.max(0, Math.min(request.at - request.sentAt, MAX_CELL)), hostUnits, hostUnits / 2 ** 32,
    ], row * WIDTH.requests + OWN)
  })
  calls.forEach((call, row) => {
    const { line, kind, tool, target, resultTokens, outcome } = call
    packStart(callCells, row * WIDTH.calls, call, Math.sign(resultTokens))
    if (kind === 'skill' || kind === 'command') skills.add(target)
    // biome-ignore format: laid out as callAt reads it
    callCells.set([
      line, KINDS.indexOf(kind), names.of(tool), names.of(target), resultTokens, TOOL_OUTCOMES.indexOf(outcome),
    ], row * WIDTH.calls + OWN)
  })
  return {
    requests: requestCells,
    calls: callCells,
    names: [...names.keys()],
    skills: [...skills],
    loops: [...loops.keys()].map(({ session, agentId, branch }) => ({ session, agentId, branch })),
    firstAt: Math.min(firstAt, lastAt),
    lastAt,
  }
}

function itemAt<Item>(list: readonly Item[], index: number | undefined): Item | undefined {
  return index === NONE ? undefined : list[index as number]
}

/** The request that starts at `cell`. `loops` stands in for the tables' own, in the same order. */
export function requestAt<Where>(
  { requests: cells, names }: Tables,
  cell: number,
  loops: Where[],
): ScannedRequest<Where> {
  const own = cell + OWN
  const at = timeAt(cells, cell)
  const flags = cells[own + 14] as number
  const compactedAt = (flags >> COMPACTED.shift) * COMPACTED.step
  const rebuilt = cells[own + 17] as number
  const hostUnits = wideAt(cells, own + 21)
  return {
    id: wideAt(cells, own),
    sentAt: at - (cells[own + 20] as number),
    at,
    loop: loops[cells[cell + CELL.loop] as number] as Where,
    modelId: names[cells[own + 2] as number] as string,
    askedModelId: itemAt(names, cells[own + 3]),
    source: SOURCES[cells[own + 4] as number] as Request['source'],
    outcome: itemAt(OUTCOMES, cells[own + 5]),
    tokens: {
      input: cells[own + 6] as number,
      output: cells[own + 7] as number,
      cacheRead: cells[own + 8] as number,
      cacheCreation: cells[own + 9] as number,
      cacheCreation1h: cells[own + 10] as number,
    },
    effort: itemAt(names, cells[own + 11]),
    serverTools: itemAt(names, cells[own + 12])?.split('\n') ?? NO_TOOLS,
    webSearches: cells[own + 13] as number,
    hostUsd: hostUnits === 0 ? undefined : (hostUnits - 1) / UNITS_PER_USD,
    isHostGuess: (flags & FLAG.hostGuess) > 0,
    isFast: (flags & FLAG.fast) > 0,
    isUsOnly: (flags & FLAG.usOnly) > 0,
    isRegional: (flags & FLAG.regional) > 0,
    isOnVertex: (flags & FLAG.vertex) > 0,
    isSkillGuessed: (flags & FLAG.skillGuessed) > 0,
    isHeadless: (flags & FLAG.headless) > 0,
    plan: PLANS[(flags >> PLAN_SHIFT) & PLAN_MASK],
    compaction: flags & FLAG.compacted ? { isAuto: compactedAt > 0, tokens: compactedAt } : undefined,
    turnLine: cells[own + 15] as number,
    skill: itemAt(names, cells[own + 16]),
    rebuild:
      rebuilt === 0
        ? undefined
        : {
            tokens: rebuilt,
            cause: names[cells[own + 18] as number] as Cause,
            isInTurn: (flags & FLAG.inTurn) > 0,
            after: itemAt(names, cells[own + 19]),
          },
  }
}

export function callAt<Where>({ calls: cells, names }: Tables, cell: number, loops: Where[]): ScannedCall<Where> {
  const own = cell + OWN
  return {
    at: timeAt(cells, cell),
    loop: loops[cells[cell + CELL.loop] as number] as Where,
    line: cells[own] as number,
    kind: KINDS[cells[own + 1] as number] as CallKind,
    tool: names[cells[own + 2] as number] as string,
    target: names[cells[own + 3] as number] as string,
    resultTokens: cells[own + 4] as number,
    outcome: TOOL_OUTCOMES[cells[own + 5] as number] as ToolOutcome,
  }
}

/** Packs into one the rows that `isKept` picks. It is asked with a row's number through all of `all`, and its time. */
export function repack(all: readonly Tables[], isKept: (table: TableName, row: number, at: number) => boolean): Tables {
  const loops = new Map<string, LoopName>()
  const shared = (loop: LoopName): LoopName => {
    const name = JSON.stringify(loop)
    return loops.get(name) ?? (loops.set(name, loop) && loop)
  }
  function rowsOf<Row>(
    table: TableName,
    read: (tables: Tables, cell: number, loops: LoopName[]) => Row,
  ): Array<Row & Identity> {
    const rows: Array<Row & Identity> = []
    let row = 0
    for (const tables of all) {
      const [cells, names] = [tables[table], tables.loops.map(shared)]
      for (let cell = 0; cell < cells.length; cell += WIDTH[table], row++) {
        if (!isKept(table, row, timeAt(cells, cell))) continue
        const [key, contentKey] = [wideAt(cells, cell + CELL.key), wideAt(cells, cell + CELL.contentKey)]
        const rank = (cells[cell + CELL.priority] as number) % RANKS
        rows.push(Object.assign(read(tables, cell, names) as Row & object, { key, contentKey, rank }))
      }
    }
    return rows
  }
  return pack(rowsOf('requests', requestAt), rowsOf('calls', callAt))
}
