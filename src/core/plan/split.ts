// Shares a window's reading out among this machine's requests and "elsewhere". All of it is an estimate.
// At 2 points a dollar, a rise of 3 after requests of $1 and $0.50 gives them 2 and 1. A rise of 20 gives them the
// same, and the other 17 went elsewhere.
import { type Charge, rateOf } from './rate.ts'
import { LATE_MS, type PlanWindow, type Step } from './window.ts'

export type Elsewhere = { beforeFirstReading: number; whileIdle: number; unexplained: number }

/** In points of the window: `shares` has one for each charge. Together they add up to the last reading. */
export type Split = { shares: number[]; elsewhere: Elsewhere }

/** How many times the usual rate a rise during work may be and still be ours. A plan does not weigh tokens as prices do. */
const SLACK = 3
/** Less than this is the rounding of sums. */
const DUST = 1e-9

/** `charges` are in the order of `at`. One that no reading shows yet gets nothing. */
export function splitWindow({ steps }: PlanWindow, charges: readonly Charge[]): Split {
  const { perUsd, upTo } = rateOf(steps, charges)
  const shares = charges.map(() => 0)
  const elsewhere = { beforeFirstReading: steps[0].percent, whileIdle: 0, unexplained: 0 }
  const unshown = charges.map(({ usd }) => usd)
  const timeOf = (index: number): number => charges[index]?.at ?? Infinity
  let next = 0
  while (timeOf(next) <= steps[0][upTo]) next++

  /** The dollars that a rise shows, oldest first: all that are old enough, and as many of the rest as it has room for. */
  function take(step: Step, roomUsd: number): Array<[index: number, usd: number]> {
    const taken: Array<[number, number]> = []
    // With no request ended before it, a rise during work is from the one under way.
    const until = step.isAfterIdle || timeOf(next) <= step[upTo] ? step[upTo] : step.at
    for (let room = roomUsd; timeOf(next) <= until; next++) {
      const left = unshown[next] as number
      const usd = timeOf(next) < step.sentAt - LATE_MS ? left : Math.min(left, Math.max(0, room))
      taken.push([next, usd])
      room -= usd
      unshown[next] = left - usd
      if (usd < left) break
    }
    return taken
  }

  const resolution = steps.every(({ percent }) => Number.isInteger(percent)) ? 1 : 0.1
  // Rounding can add one step of the readings to a rise, but not to every rise in a row.
  let rounding = resolution
  steps.slice(1).forEach((step, before) => {
    const points = step.percent - (steps[before] as Step).percent
    const taken = take(step, points / perUsd)
    const total = taken.reduce((sum, [, usd]) => sum + usd, 0)
    const usual = total * perUsd
    const last = (taken.findLast(([, usd]) => usd > DUST)?.[1] ?? 0) * perUsd
    const spare = (step.isAfterIdle ? usual + last : usual * SLACK + rounding) - points
    // The readings before a pause had all but its last request, so up to a step of the rest is still rounded away.
    const likely = step.isAfterIdle ? Math.max(last, usual - resolution) : usual
    const own = spare > -DUST && total > 0 ? points : likely
    rounding = Math.max(0, Math.min(resolution, spare))
    for (const [index, usd] of taken) if (usd > 0) shares[index] = (shares[index] as number) + (own * usd) / total
    elsewhere[step.isAfterIdle ? 'whileIdle' : 'unexplained'] += points - own
  })
  return { shares, elsewhere }
}
