// How many points of a window a dollar of this machine's requests takes. No plan states it, so the readings must.
import type { Step } from './window.ts'

/** What a request cost, and when it was answered. */
export type Charge = { at: number; usd: number }

/** `upTo` is the time of a step by which a request must have ended to be in it: with `at`, its own request is. */
export type Rate = { perUsd: number; upTo: 'sentAt' | 'at' }

type Stretch = { points: number; usd: number }

/** Few enough that each evens out rounding, and enough that one with another machine's use in it is outvoted. */
const STRETCHES = 8
/** Growth over a pause may be anybody's, so it counts only where most dollars come before a pause, and there are several. */
const LEAST_IDLE_RISES = 3

const sumOf = (stretches: readonly Stretch[]): number => stretches.reduce((sum, { usd }) => sum + usd, 0)

/** The growth at each step, with the dollars since the step before. */
function risesOf(steps: readonly Step[], charges: readonly Charge[], upTo: Rate['upTo']): Stretch[] {
  const [busy, idle]: [Stretch[], Stretch[]] = [[], []]
  let next = 0
  steps.forEach((step, index) => {
    let usd = 0
    for (; (charges[next]?.at ?? Infinity) <= step[upTo]; next++) usd += (charges[next] as Charge).usd
    const before = steps[index - 1]
    if (before) (step.isAfterIdle ? idle : busy).push({ points: step.percent - before.percent, usd })
  })
  return sumOf(busy) >= sumOf(idle) || idle.length < LEAST_IDLE_RISES ? busy : [...busy, ...idle]
}

/** The rate at the median dollar. */
function medianRate(rises: readonly Stretch[]): number {
  const total = sumOf(rises)
  const stretches: Stretch[] = []
  for (const { points, usd } of rises) {
    const last = stretches.at(-1)
    if (last && last.usd < total / STRETCHES) Object.assign(last, { points: last.points + points, usd: last.usd + usd })
    else stretches.push({ points, usd })
  }
  let seen = 0
  const median = stretches
    .filter(({ usd }) => usd > 0)
    .sort((a, b) => a.points / a.usd - b.points / b.usd)
    .find(({ usd }) => {
      seen += usd
      return seen >= total / 2
    })
  return median ? median.points / median.usd : 0
}

/** Whether a response's reading has that request's own use is not documented, so the better fit decides. */
export function rateOf(steps: readonly Step[], charges: readonly Charge[]): Rate {
  const fit = (upTo: Rate['upTo']): Rate & { misfit: number } => {
    const rises = risesOf(steps, charges, upTo)
    const perUsd = medianRate(rises)
    return { perUsd, upTo, misfit: rises.reduce((sum, { points, usd }) => sum + Math.abs(points - usd * perUsd), 0) }
  }
  const [without, withOwn] = [fit('sentAt'), fit('at')]
  // A difference of under a point is rounding.
  return withOwn.misfit < without.misfit - 1 ? withOwn : without
}
