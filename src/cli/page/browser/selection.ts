import type { CallSum, Sum } from '../../history/sums.ts'
import { leastOf, type Missing, missingInAll, shortfalls } from '../../report/missing-subagents.ts'
import type { Address } from '../address.ts'
import type { HeldRebuild } from '../contents.ts'
import { overlap, type Span } from '../spans.ts'
import type { Held } from './held.ts'

/** What an address leaves of all that the page holds. */
export type Selection = {
  held: Held
  address: Address
  /** The part of the period that lies between the page's first and last day. */
  span: Span
  sums: Sum[]
  /** Of all models, since a call has none. */
  calls: CallSum[]
  rebuilds: HeldRebuild[]
}

/** A session is always shown whole, whatever filters led to it. */
export function select(held: Held, address: Address): Selection {
  const [first = held.lastDay, last = held.lastDay] = [held.days[0], held.days.at(-1)]
  const { from, to, project, model, session } = address
  const isInPeriod = (day: string): boolean => day >= (from ?? day) && day <= (to ?? day)
  const isThere = (day: string, place: { project: string; session: string }): boolean =>
    session === undefined
      ? isInPeriod(day) && (project === undefined || place.project === project)
      : place.session === session
  const isChosen = (item: Sum | HeldRebuild): boolean =>
    isThere(item.day, item.loop) && (session !== undefined || model === undefined || item.model === model)
  return {
    held,
    address,
    span: overlap({ from: from ?? first, to: to ?? last }, { from: first, to: last }),
    sums: held.sums.filter(isChosen),
    calls: held.calls.filter((call) => isThere(call.day, call)),
    rebuilds: held.rebuilds.filter(isChosen),
  }
}

/** As the command does, it leaves out a subagent that made its requests after the period's end. */
export function missingIn(selection: Selection): Missing {
  const { held, address } = selection
  const shortfallsUntil = (to: string | undefined): Map<string, Missing> => {
    const isSame = to === address.to && address.model === undefined
    const { sums, calls } = isSame ? selection : select(held, { ...address, to, model: undefined })
    return shortfalls(sums, calls)
  }
  let missing = shortfallsUntil(address.to)
  if (address.to !== undefined) missing = leastOf(missing, shortfallsUntil(undefined))
  if (held.missing) {
    const counts = (types: Array<{ type: string; count: number }>): Missing =>
      new Map(types.map(({ type, count }) => [type, count]))
    missing = leastOf(missing, new Map(held.missing.map(({ session, types }) => [session, counts(types)])))
  }
  return missingInAll(missing)
}
