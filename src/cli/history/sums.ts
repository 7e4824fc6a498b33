// Sums by day. They are a cache of the records, and all that most reports need.
import { addParts, type Parts } from '../../core/price/parts.ts'
import type { PriceBook, PricedRequest } from '../../core/price/price-book.ts'
import type { Source } from '../../core/request.ts'
import {
  addCall,
  addRebuild,
  addRequest,
  type CallTally,
  emptyCallTally,
  emptyRebuildTally,
  emptyTally,
  type RebuildTally,
  type Tally,
} from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import { dayOf } from '../report/calendar.ts'
import type { CallKind } from '../transcripts/scan.ts'
import type { PastCall, PastReading, PastRequest, Place } from './records/records.ts'

export type Priced = PastRequest & PricedRequest

/** Requests of one day and place that every table files under the same names. */
export type Sum = {
  day: string
  lastAt: number
  loop: Place
  model: string
  source: Source
  skill: string | undefined
  isSkillGuessed: boolean
  /** Whether it is spend from Claude Code's own totals that no request explains. */
  isRemainder: boolean
  /** The pull request that its own session tied it to. `History.pullRequestOf` knows of other sessions' too. */
  pullRequest: string | undefined
  spend: Tally
  rebuilds: RebuildTally
  parts: Parts
}

/** The calls of one tool with one target, in one session on one day. `resultSize` is in estimated tokens. */
export type CallSum = {
  day: string
  session: string
  project: string
  kind: CallKind
  tool: string
  target: string
  calls: CallTally
}

/** A plan's readings are few, and are kept as they are, so that a status line need load no records. */
export type Sums = { requests: Sum[]; calls: CallSum[]; readings: PastReading[] }

export function sumRequests(each: (visit: (request: Priced) => void) => void, book: PriceBook): Sum[] {
  const byPlace = new AutoMap<Place, Sum[]>(() => [])
  each((request) => {
    const { at, loop, model, source, skill, pullRequest } = request
    const [day, isRemainder] = [dayOf(at), !request.outcome]
    const isSkillGuessed = skill !== undefined && request.isSkillGuessed
    const sums = byPlace.of(loop)
    let sum = sums.findLast(
      (other) =>
        other.day === day &&
        other.model === model &&
        other.source === source &&
        other.skill === skill &&
        other.isSkillGuessed === isSkillGuessed &&
        other.isRemainder === isRemainder &&
        other.pullRequest === pullRequest,
    )
    if (!sum) {
      const names = { day, lastAt: at, loop, model, source, skill, isSkillGuessed, isRemainder, pullRequest }
      sum = { ...names, spend: emptyTally(), rebuilds: emptyRebuildTally(), parts: {} }
      sums.push(sum)
    }
    if (at > sum.lastAt) sum.lastAt = at
    addRequest(sum.spend, request)
    addRebuild(sum.rebuilds, request)
    addParts(sum.parts, request, book)
  })
  return [...byPlace.values()].flat()
}

export function sumCalls(each: (visit: (call: PastCall) => void) => void): CallSum[] {
  const bySession = new AutoMap((_: string) => new AutoMap<string, CallSum[]>(() => []))
  each(({ at, loop: { session, project }, kind, tool, target, outcome, resultTokens }) => {
    const day = dayOf(at)
    const sums = bySession.of(session).of(target)
    let sum = sums.findLast(
      (other) => other.day === day && other.tool === tool && other.kind === kind && other.project === project,
    )
    if (!sum) {
      sum = { day, session, project, kind, tool, target, calls: emptyCallTally() }
      sums.push(sum)
    }
    addCall(sum.calls, outcome, resultTokens)
  })
  return [...bySession.values()].flatMap((byTarget) => [...byTarget.values()].flat())
}
