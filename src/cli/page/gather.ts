import { isMainStep } from '../../core/price/parts.ts'
import { promptTokens } from '../../core/tokens.ts'
import { AutoMap } from '../auto-map.ts'
import { needHeap } from '../heap.ts'
import { isToolCall } from '../history/history.ts'
import type { PastCall, Place } from '../history/records/records.ts'
import type { CallSum, Priced, Sum } from '../history/sums.ts'
import { dayOf } from '../report/calendar.ts'
import { type Missing, missingBySession } from '../report/missing-subagents.ts'
import { callSumsOf, eachPriced, type Query, sumsOf, windowJson } from '../report/query.ts'
import { breakDown } from '../report/session-summary.ts'
import { dearestFirst } from '../report/session-tables.ts'
import { fullSkillNames } from '../report/skills.ts'
import type { Address } from './address.ts'
import { type Contents, type Detail, type HeldRebuild, MAX_DETAILED_REQUESTS, type Point } from './contents.ts'
import { heldAdvice } from './held-advice.ts'
import { offsetsOn } from './zone.ts'

/** Large enough to deflate well, and small enough to unpack at a click. */
const BLOCK_REQUESTS = 5000

/** How many turns and tool results each session keeps, where the page is not about one session. */
const DETAIL_ROWS = 5

/** About what writing the page holds in memory for each session, and for each request that it details. */
const BYTES = { session: 20_000, request: 1200 }

type Records = { requests: Priced[]; calls: PastCall[]; missing: Missing }

function refuseIfTooMany(sums: readonly Sum[]): void {
  const sessions = new Set(sums.map(({ loop }) => loop.session)).size
  const requests = sums.reduce((count, { spend }) => count + spend.requests, 0)
  const bytes = sessions * BYTES.session + Math.min(requests, MAX_DETAILED_REQUESTS) * BYTES.request
  needHeap(bytes, sessions, 'sessions', 'give a shorter period')
}

function placeOf({ session, agentId, agentType, project, branch }: Place): Place {
  return { session, agentId, agentType, project, branch, path: '' }
}

/** The block of each session that keeps its requests. The latest session always does, whatever its size. */
function blocksOf(sums: readonly Sum[]): Map<string, number> {
  const sessions = new AutoMap((id: string) => ({ id, lastAt: -Infinity, requests: 0 }))
  for (const { loop, lastAt, spend } of sums) {
    const session = sessions.of(loop.session)
    session.lastAt = Math.max(session.lastAt, lastAt)
    session.requests += spend.requests
  }
  const blocks = new Map<string, number>()
  let kept = 0
  for (const { id, requests } of [...sessions.values()].sort((a, b) => b.lastAt - a.lastAt)) {
    if (kept > 0 && kept + requests > MAX_DETAILED_REQUESTS) break
    blocks.set(id, Math.floor(kept / BLOCK_REQUESTS))
    kept += requests
  }
  return blocks
}

function pointOf(request: Priced): Point {
  const { at, tokens, usd, model, loop, rebuild } = request
  return {
    epochMinute: Math.floor(at / 60_000),
    context: promptTokens(tokens),
    microUsd: usd && Math.round(usd * 1e6),
    model,
    agentType: loop.agentType,
    isMain: isMainStep(request),
    hasRebuilt: rebuild !== undefined,
  }
}

function detailOf(session: string, { requests, calls, missing }: Records, rows: number): Detail {
  const turns = breakDown(requests, calls, missing)
  return {
    session,
    points: requests.filter(({ outcome }) => outcome).map(pointOf),
    turns: dearestFirst(turns)
      .slice(0, rows)
      .map(({ number, at, endContext, spend, callsWithoutTranscript }) => {
        return { number, at, endContext, spend, callsWithoutTranscript }
      }),
    turnCount: turns.length,
    results: calls.slice(0, rows).map(({ at, tool, loop: { agentType }, resultTokens }) => {
      return { at, tool, loop: { agentType }, resultTokens }
    }),
  }
}

/** Skills get their full names here, since the names that tell them may be from outside the selection. */
function heldSums(query: Query, sums: readonly Sum[], callSums: readonly CallSum[]): Pick<Contents, 'sums' | 'calls'> {
  const skillNames = fullSkillNames(query.history.skills())
  return {
    sums: sums.map((sum) => {
      const { day, lastAt, model, source, isSkillGuessed, isRemainder, spend, rebuilds, parts } = sum
      const [skill, pullRequest] = [sum.skill && skillNames.of(sum.skill), query.history.pullRequestOf(sum)]
      const loop = placeOf(sum.loop)
      return {
        day,
        lastAt,
        loop,
        model,
        source,
        skill,
        isSkillGuessed,
        isRemainder,
        pullRequest,
        spend,
        rebuilds,
        parts,
      }
    }),
    calls: callSums.map(({ day, session, project, kind, tool, target, calls }) => {
      const isSkill = kind === 'skill' || kind === 'command'
      return { day, session, project, kind, tool, target: isSkill ? skillNames.of(target) : target, calls }
    }),
  }
}

function listed([session, types]: [string, Missing]): NonNullable<Contents['missing']>[number] {
  return { session, types: [...types].map(([type, count]) => ({ type, count })) }
}

/** What the query selects, and nothing else. The details come in their blocks. */
export function gather(query: Query, opening: Address): { contents: Contents; details: Detail[][] } {
  const sums = sumsOf(query)
  refuseIfTooMany(sums)
  const callSums = callSumsOf(query)
  const missing = missingBySession(query, sums, callSums)
  const blocks = blocksOf(sums)
  const records = new Map<string, Records>()
  for (const id of blocks.keys()) records.set(id, { requests: [], calls: [], missing: missing.get(id) ?? new Map() })
  const firstAts = new Map<string, number>()
  const rebuilds: HeldRebuild[] = []
  eachPriced(query, (request) => {
    const { at, loop, model, rebuild, rebuildUsd } = request
    if (at < (firstAts.get(loop.session) ?? Infinity)) firstAts.set(loop.session, at)
    records.get(loop.session)?.requests.push(request)
    if (rebuild) rebuilds.push({ at, day: dayOf(at), loop: placeOf(loop), model, rebuild, rebuildUsd })
  })
  query.history.eachCall({ ...query.filter, sessions: new Set(blocks.keys()) }, (call) => {
    if (isToolCall(call)) records.get(call.loop.session)?.calls.push(call)
  })

  const details = Array.from({ length: ([...blocks.values()].at(-1) ?? -1) + 1 }, (): Detail[] => [])
  const rows = opening.session === undefined ? DETAIL_ROWS : query.top
  for (const [session, block] of blocks) details[block]?.push(detailOf(session, records.get(session) as Records, rows))

  const held = heldSums(query, sums, callSums)
  const { since, until } = query.filter
  const contents = {
    label: query.label,
    isBounded: Number.isFinite(since) || Number.isFinite(until),
    lastDay: dayOf(Math.min(until - 1, Date.now())),
    timezone: (windowJson(query) as { timezone: string }).timezone,
    offsets: offsetsOn(new Set([...held.sums, ...held.calls].map(({ day }) => day))),
    // JSON has no infinity.
    top: Math.min(query.top, Number.MAX_SAFE_INTEGER),
    opening,
    advice: opening.session === undefined ? heldAdvice(query) : undefined,
    ...held,
    rebuilds,
    missing: Number.isFinite(until) ? [...missing].map(listed) : undefined,
    sessions: [...firstAts].map(([id, firstAt]) => ({ id, firstAt, block: blocks.get(id) })),
  }
  return { contents, details }
}
