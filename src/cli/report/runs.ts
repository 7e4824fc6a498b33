import { addRequest, emptyTally, type Tally } from '../../core/tally.ts'
import { dayOf } from './calendar.ts'
import { eachPriced, type Priced, type Query } from './query.ts'
import type { Totals } from './totals.ts'

/** Requests in a row that every table files under the same names as `first`. */
export type Run = { first: Priced; day: string; lastAt: number; spend: Tally }

function isAlike(a: Priced, b: Priced): boolean {
  return (
    a.loop === b.loop &&
    a.model === b.model &&
    a.source === b.source &&
    a.skill === b.skill &&
    a.isSkillGuessed === b.isSkillGuessed
  )
}

/** Adds every request to `totals`, and hands them over in runs, so that tables are looked up less often. */
export function eachRun(query: Query, totals: Totals, visit: (run: Run) => void): void {
  let run: Run | undefined
  eachPriced(query, (request) => {
    totals.add(request)
    const day = dayOf(request.at)
    if (!run || run.day !== day || !isAlike(run.first, request)) {
      if (run) visit(run)
      run = { first: request, day, lastAt: 0, spend: emptyTally() }
    }
    addRequest(run.spend, request)
    run.lastAt = Math.max(run.lastAt, request.at)
  })
  if (run) visit(run)
}
