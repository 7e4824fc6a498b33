// Which changes are worth making, alone and together.
import type { PriceBook } from '../../core/price/price-book.ts'
import type { SettingsFile } from '../claude-settings.ts'
import { distinct } from '../history/piece.ts'
import { dayOf } from '../report/calendar.ts'
import { type Change, type Cost, dearEnd, jointPolicy } from './change.ts'
import { inForce } from './in-force.ts'
import { mainLifetimes, subagentLifetimes } from './lifetime-changes.ts'
import { perMonthOf } from './per-month.ts'
import type { Replay } from './replay.ts'
import { routeChanges } from './route-changes.ts'
import { INTERACTIVE, latestLifetime } from './scope.ts'
import { windowChanges } from './window-changes.ts'

/** With less, one odd session would decide. */
export const ENOUGH = { requests: 200, days: 3 }
const WORTH = { share: 0.01, monthlyUsd: 1 }

export type Findings = {
  /** Each with the cost under that one change. */
  tried: Change[]
  /** The cost under the settings now in force, which is the real one unless they have changed since. */
  now: Cost
  /** The greatest saving first. Each has its cost on top of the settings now in force. */
  advice: Change[]
  /** Changes that would save, but that managed settings decide. */
  forbidden: Change[]
  together: Cost
  hasEnough: boolean
  activeDays: number
  /** Turns the period's dollars into a month's. */
  perMonth: number
  isOnPlan: boolean
}

/** The journal says so. Without it, only a plan gets the 1-hour cache unasked. */
function isOnPlan({ requests }: Replay, files: readonly SettingsFile[]): boolean {
  const plan = requests.findLast((request) => request.plan !== undefined)?.plan
  if (plan) return plan !== 'none'
  const lifetime = latestLifetime(requests, INTERACTIVE) ?? latestLifetime(requests, { isMain: true })
  return inForce(files, 'promptCacheTtl').value === undefined && lifetime === '1h'
}

const cheapestFirst = (a: Cost, b: Cost): number => a.usd - b.usd

export function findingsOf(replay: Replay, files: readonly SettingsFile[], book: PriceBook): Findings {
  const { requests, usd } = replay
  const activeDays = new Set(requests.map(({ at }) => dayOf(at))).size
  const perMonth = perMonthOf(requests)
  const hasEnough = requests.length >= ENOUGH.requests && activeDays >= ENOUGH.days
  const isWorthIt = (cost: Cost, before: Cost): boolean =>
    hasEnough && dearEnd(before) - dearEnd(cost) >= Math.max(usd * WORTH.share, WORTH.monthlyUsd / perMonth)

  const lifetimes = [mainLifetimes(replay, files), subagentLifetimes(replay, files, isWorthIt)]
  const [windows, routes] = [windowChanges(replay, files), routeChanges(replay, files, book)]
  // What is in force has made its saving already, and must not be counted again for another change.
  const made = lifetimes.map(({ set }) => set)
  const costWith = (changes: readonly Change[]): Cost => {
    const { usd, mostUsd } = replay.costUnder(jointPolicy([...made, ...changes.map(({ policy }) => policy)]))
    return { usd, mostUsd }
  }
  const window = windows.find(({ isInForce }) => isInForce)
  if (window && isWorthIt(window, { usd, mostUsd: undefined })) made.push(window.policy)
  // An exception is one more thing to keep in mind, so it has to beat the simpler plan by enough to matter.
  const planned = lifetimes.flatMap(({ plans }) =>
    plans.reduce((best, plan) => (isWorthIt(costWith(plan), costWith(best)) ? plan : best), []),
  )
  made.push(...planned.filter(({ isInForce }) => isInForce).map(({ policy }) => policy))

  const now = costWith([])
  const open = [...planned, ...windows, ...routes].filter(({ isInForce }) => !isInForce)
  const ranked = open.map((change) => ({ ...change, ...costWith([change]) })).sort(cheapestFirst)
  const best = distinct(
    ranked.filter((change) => isWorthIt(change, now)),
    ({ topic }) => topic,
  )
  // One change can take away what another would have saved, which is then not advised.
  const advice: Change[] = []
  for (const next of best.filter(({ isManaged }) => !isManaged)) {
    if (isWorthIt(costWith([...advice, next]), costWith(advice))) advice.push(next)
  }
  return {
    tried: [...lifetimes.flatMap(({ tried }) => tried), ...windows, ...routes],
    now,
    advice,
    forbidden: best.filter(({ isManaged }) => isManaged),
    together: costWith(advice),
    hasEnough,
    activeDays,
    perMonth,
    isOnPlan: isOnPlan(replay, files),
  }
}
