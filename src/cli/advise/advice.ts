// Which changes of setting are worth making, and by how much.
import { compact, plural } from '../../core/format/numbers.ts'
import { isMainStep } from '../../core/price/parts.ts'
import { promptTokens } from '../../core/tokens.ts'
import { COMPACT_MARGIN, type Lifetime } from '../../core/what-if/loop-replay.ts'
import type { Policy } from '../../core/what-if/policy.ts'
import type { SettingsFile } from '../claude-settings.ts'
import type { Priced } from '../history/sums.ts'
import { dayOf } from '../report/calendar.ts'
import { type InForce, inForce, type Setting } from './in-force.ts'
import type { Replay } from './replay.ts'

const LIFETIMES: readonly Lifetime[] = ['5m', '1h']
/** Smaller windows would save more on paper, but leave too little room for real work. */
const WINDOWS = [200_000, 300_000, 400_000]
/** What the model may read again after a compaction, beyond what it is handed. */
const READ_AGAIN_TOKENS = 40_000
/** With less, one odd session would decide. */
export const ENOUGH = { requests: 200, days: 3 }
const WORTH = { share: 0.01, monthlyUsd: 1 }
const DAY_MS = 86_400_000
const MONTH_DAYS = 30
/** The lifetime that the latest writes had is the one in force, whoever chose it. */
const LATEST_WRITES = 20

/** The period under one changed setting. `mostUsd` is the dear end of an estimate, and absent for arithmetic. */
export type Trial = {
  setting: Setting
  value: Lifetime | number
  usd: number
  mostUsd: number | undefined
  compactions: number
}

export type Advice = Trial & { evidence: string; givesUp: string; obstacle: string | undefined }

export type Findings = {
  trials: Trial[]
  /** The greatest saving first. */
  advice: Advice[]
  /** Changes that would save, but that managed settings decide. */
  forbidden: Advice[]
  together: Pick<Trial, 'usd' | 'mostUsd'>
  hasEnough: boolean
  activeDays: number
  /** Turns the period's dollars into a month's. */
  perMonth: number
  isOnPlan: boolean
}

function costUnder(replay: Replay, policy: Policy): Pick<Trial, 'usd' | 'mostUsd' | 'compactions'> {
  const { summary, carried } = replay.sizes
  const dear =
    policy.autoCompactWindow && replay.under(policy, { summary: summary * 2, carried: carried + READ_AGAIN_TOKENS })
  const { usd, compactions } = replay.under(policy)
  return { usd, compactions, mostUsd: dear ? Math.max(usd, dear.usd) : undefined }
}

function latestLifetime(requests: readonly Priced[], isMain: boolean): Lifetime | undefined {
  const writes = requests.filter(
    (one) => one.source === 'step' && isMainStep(one) === isMain && one.tokens.cacheCreation > 0,
  )
  const lifetimes = new Set(
    writes.slice(-LATEST_WRITES).map(({ tokens }): Lifetime => (tokens.cacheCreation1h > 0 ? '1h' : '5m')),
  )
  return lifetimes.size === 1 ? [...lifetimes][0] : undefined
}

function isInForce({ setting, value }: Trial, now: InForce, { requests }: Replay): boolean {
  if (setting === 'autoCompactWindow') return Number(now.value) <= Number(value)
  return value === (now.value ?? latestLifetime(requests, setting === 'promptCacheTtl'))
}

function wordsFor({ setting, value, compactions }: Trial, replay: Replay): Pick<Advice, 'evidence' | 'givesUp'> {
  if (typeof value === 'number') {
    const threshold = value - COMPACT_MARGIN
    const large = replay.requests.filter(({ source, tokens }) => source === 'step' && promptTokens(tokens) > threshold)
    const sizes =
      replay.ownCompactions > 0
        ? `your own ${plural(replay.ownCompactions, 'compaction')}`
        : 'a guess, as you have none of your own'
    return {
      evidence: `${plural(large.length, 'request')} read over ${compact(threshold)} tokens of context. It would have compacted ${plural(compactions, 'more time')}. Summaries are sized by ${sizes}.`,
      givesUp: 'Detail from early in a long session, and a pause at each compaction.',
    }
  }
  const pauses = plural(replay.pauses(setting === 'promptCacheTtl'), 'request')
  return value === '1h'
    ? {
        evidence: `${pauses} came after a pause of 5 to 60 minutes, which loses a 5-minute cache.`,
        givesUp: 'Every write to the cache costs 60% more.',
      }
    : {
        evidence: `Only ${pauses} came after a pause of 5 to 60 minutes, and every 1-hour write costs 60% more.`,
        givesUp: 'After such a pause, the cache is written again.',
      }
}

/** The journal says so. Without it, only a plan gets the 1-hour cache unasked. */
function isOnPlan({ requests }: Replay, lifetime: InForce): boolean {
  const plan = requests.findLast((request) => request.plan !== undefined)?.plan
  return plan ? plan !== 'none' : lifetime.value === undefined && latestLifetime(requests, true) === '1h'
}

export function findingsOf(replay: Replay, files: readonly SettingsFile[]): Findings {
  const tried: Array<[Setting, readonly Trial['value'][]]> = [
    ['promptCacheTtl', LIFETIMES],
    ['subagentPromptCacheTtl', LIFETIMES],
    ['autoCompactWindow', WINDOWS],
  ]
  const { requests, usd } = replay
  const activeDays = new Set(requests.map(({ at }) => dayOf(at))).size
  const spanDays = ((requests.at(-1)?.at ?? 0) - (requests[0]?.at ?? 0)) / DAY_MS
  // Nobody works every day, so less than a week is taken for a week.
  const perMonth = MONTH_DAYS / Math.max(7, Math.ceil(spanDays))
  const hasEnough = requests.length >= ENOUGH.requests && activeDays >= ENOUGH.days
  const isWorthIt = (cost: Findings['together'], before = usd): boolean =>
    before - (cost.mostUsd ?? cost.usd) >= Math.max(usd * WORTH.share, WORTH.monthlyUsd / perMonth)

  const [trials, open, forbidden]: [Trial[], Advice[], Advice[]] = [[], [], []]
  for (const [setting, values] of tried) {
    const own = values.map((value): Trial => ({ setting, value, ...costUnder(replay, { [setting]: value }) }))
    trials.push(...own)
    const now = inForce(files, setting)
    const [best] = own.filter((trial) => hasEnough && isWorthIt(trial)).sort((a, b) => a.usd - b.usd)
    if (!best || isInForce(best, now, replay)) continue
    ;(now.isManaged ? forbidden : open).push({ ...best, ...wordsFor(best, replay), obstacle: now.obstacle })
  }
  // One change can take away what another would have saved, which is then not advised.
  const advice: Advice[] = []
  let together: Findings['together'] = { usd, mostUsd: undefined }
  for (const next of open.sort((a, b) => a.usd - b.usd)) {
    const joint = costUnder(replay, Object.fromEntries([...advice, next].map(({ setting, value }) => [setting, value])))
    if (!isWorthIt(joint, together.mostUsd ?? together.usd)) continue
    advice.push(next)
    together = joint
  }
  return {
    trials,
    advice,
    forbidden,
    together,
    hasEnough,
    activeDays,
    perMonth,
    isOnPlan: isOnPlan(replay, inForce(files, 'promptCacheTtl')),
  }
}
