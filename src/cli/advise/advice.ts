// Which changes are worth making, alone and together.
import type { PriceBook } from '../../core/price/price-book.ts'
import type { Policy } from '../../core/what-if/policy.ts'
import type { SettingsFile } from '../claude-settings.ts'
import { distinct } from '../history/piece.ts'
import { dayOf } from '../report/calendar.ts'
import type { Change, Cost } from './change.ts'
import { inForce } from './in-force.ts'
import type { Replay } from './replay.ts'
import { routeChanges } from './route-changes.ts'
import { latestLifetime, lifetimeChanges, windowChanges } from './setting-changes.ts'

/** With less, one odd session would decide. */
export const ENOUGH = { requests: 200, days: 3 }
const WORTH = { share: 0.01, monthlyUsd: 1 }
const DAY_MS = 86_400_000
const MONTH_DAYS = 30

export type Findings = {
  tried: Change[]
  /** The greatest saving first. */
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
  return inForce(files, 'promptCacheTtl').value === undefined && latestLifetime(requests, true) === '1h'
}

function jointPolicy(changes: readonly Change[]): Policy {
  const routes = new Map(changes.flatMap(({ policy }) => [...(policy.routes ?? [])]))
  return Object.assign({}, ...changes.map(({ policy }) => policy), routes.size > 0 && { routes })
}

export function findingsOf(replay: Replay, files: readonly SettingsFile[], book: PriceBook): Findings {
  const { requests, usd } = replay
  const activeDays = new Set(requests.map(({ at }) => dayOf(at))).size
  const spanDays = ((requests.at(-1)?.at ?? 0) - (requests[0]?.at ?? 0)) / DAY_MS
  // Nobody works every day, so less than a week is taken for a week.
  const perMonth = MONTH_DAYS / Math.max(7, Math.ceil(spanDays))
  const hasEnough = requests.length >= ENOUGH.requests && activeDays >= ENOUGH.days
  const isWorthIt = (cost: Cost, before = usd): boolean =>
    hasEnough && before - (cost.mostUsd ?? cost.usd) >= Math.max(usd * WORTH.share, WORTH.monthlyUsd / perMonth)

  const tried = [
    ...lifetimeChanges(replay, files, true),
    ...lifetimeChanges(replay, files, false),
    ...windowChanges(replay, files),
    ...routeChanges(replay, files, book),
  ]
  const ranked = tried.filter((change) => isWorthIt(change)).sort((a, b) => a.usd - b.usd)
  const best = distinct(ranked, ({ topic }) => topic).filter(({ isInForce }) => !isInForce)
  // One change can take away what another would have saved, which is then not advised.
  const advice: Change[] = []
  let together: Cost = { usd, mostUsd: undefined }
  for (const next of best.filter(({ isManaged }) => !isManaged)) {
    const joint = advice.length === 0 ? next : replay.costUnder(jointPolicy([...advice, next]))
    if (!isWorthIt(joint, together.mostUsd ?? together.usd)) continue
    advice.push(next)
    together = joint
  }
  const forbidden = best.filter(({ isManaged }) => isManaged)
  return { tried, advice, forbidden, together, hasEnough, activeDays, perMonth, isOnPlan: isOnPlan(replay, files) }
}
