// A subagent's requests are in a transcript of its own, which may be gone or never have been copied. Its call is
// still in the parent's. So a session with 32 Explore calls and requests from 4 Explore agents lacks 28 transcripts.
import { plural } from '../../core/format/numbers.ts'
import { MAIN } from '../../core/request.ts'
import { TEAMMATE } from '../../core/tool-call.ts'
import { AutoMap } from '../auto-map.ts'
import type { CallSum, Sum } from '../history/sums.ts'
import { callSumsOf, type Query, sumsOf } from './query.ts'

/** How many calls of each type have no transcript. */
export type Missing = ReadonlyMap<string, number>

/** These run under a type of their own, whichever one their call named. */
const RETYPED = ['fork', TEAMMATE]

/** Takes one from the open calls of a type, and answers whether there was one. */
function close(open: Map<string, number>, type: string): boolean {
  const count = open.get(type) ?? 0
  if (count > 1) open.set(type, count - 1)
  else open.delete(type)
  return count > 0
}

/** By session. A call that failed or was denied may have started nothing, and is not counted. */
export function shortfalls(sums: readonly Sum[], calls: readonly CallSum[]): Map<string, Missing> {
  const sessions = new AutoMap((_: string) => new Map<string, number>())
  for (const { kind, session, target, calls: tally } of calls) {
    if (kind !== 'subagent' || tally.ok === 0) continue
    const open = sessions.of(session)
    open.set(target, (open.get(target) ?? 0) + tally.ok)
  }
  const typesById = new AutoMap((_: string) => new Map<string, string>())
  for (const { loop } of sums) if (loop.agentId !== MAIN) typesById.of(loop.session).set(loop.agentId, loop.agentType)

  for (const [session, open] of sessions) {
    const unmatched = [...typesById.of(session).values()].filter((type) => !close(open, type))
    for (const type of unmatched) {
      const asked = [...open.keys()].find((name) => RETYPED.includes(type) || name.toLowerCase() === type.toLowerCase())
      if (asked !== undefined) close(open, asked)
    }
    if (open.size === 0) sessions.delete(session)
  }
  return sessions
}

/** By session: the calls that both lack. */
export function leastOf(some: Map<string, Missing>, others: Map<string, Missing>): Map<string, Missing> {
  const least = new AutoMap((_: string) => new Map<string, number>())
  for (const [session, types] of some) {
    for (const [type, count] of types) {
      const sure = Math.min(count, others.get(session)?.get(type) ?? 0)
      if (sure > 0) least.of(session).set(type, sure)
    }
  }
  return least
}

/** `sums` and `calls` are those of `query`. */
export function missingBySession(query: Query, sums: readonly Sum[], calls: readonly CallSum[]): Map<string, Missing> {
  const inWindow = shortfalls(sums, calls)
  if (inWindow.size === 0 || query.filter.until === Infinity) return inWindow
  // A subagent that was called just before the window's end makes its requests after it.
  const onward = { ...query, filter: { ...query.filter, until: Infinity, sessions: new Set(inWindow.keys()) } }
  return leastOf(inWindow, shortfalls(sumsOf(onward), callSumsOf(onward)))
}

export function missingInAll(bySession: Map<string, Missing>): Missing {
  const missing = new Map<string, number>()
  for (const types of bySession.values()) {
    for (const [type, count] of types) missing.set(type, (missing.get(type) ?? 0) + count)
  }
  return missing
}

export function missingCount(missing: Missing): number {
  return [...missing.values()].reduce((sum, count) => sum + count, 0)
}

export function missingNotes(missing: Missing): string[] {
  if (missing.size === 0) return []
  const count = missingCount(missing)
  const calls = plural(count, `${missing.size === 1 ? [...missing.keys()].join() : 'subagent'} call`)
  return [`+ marks an incomplete cost: ${calls} ${count === 1 ? 'has' : 'have'} no transcript.`]
}

export function missingJson(count: number): { isIncomplete: boolean; callsWithoutTranscript: number } {
  return { isIncomplete: count > 0, callsWithoutTranscript: count }
}
