// Why a bill is not the metered total. Only what the store shows is named, with the metered dollars that it bears on.
import { dollars, plural } from '../../../core/format/numbers.ts'
import { MAX_AGE_DAYS } from '../../../export/limits.ts'
import { startOfDay } from '../../report/calendar.ts'
import type { Window } from '../../window.ts'
import type { Loss } from '../losses.ts'
import { type Line, sumOf } from '../reader.ts'
import type { Silent } from '../silent.ts'
import { groupsOf, isMetered } from '../spend.ts'

export type GapCause = { cause: string; text: string; usd?: number }

export type GapEvidence = {
  window: Window
  cost: Line[]
  lateStart: string | undefined
  silent: Silent[] | undefined
  losses: Loss[]
}

const OF_DOLLARS: Array<[cause: string, test: (labels: Line['labels']) => boolean, text: string]> = [
  [
    'unpriced',
    ({ price }) => price === 'unpriced',
    "is Claude Code's guess for models that nobody has priced. Set the models or prices option.",
  ],
  [
    'billing_unknown',
    ({ billing }) => billing === 'unknown',
    "does not say how it was billed, and may be a plan's. Set the billing option.",
  ],
  [
    'overage',
    ({ billing }) => billing === 'overage',
    'is paid use on top of plans, which may be on their bill. --billing takes one kind alone.',
  ],
  [
    'backfill',
    ({ backfill }) => backfill === 'true',
    'was backfilled from transcripts, which can lack side queries and deleted sessions.',
  ],
]

function dollarCauses(metered: readonly Line[]): GapCause[] {
  return OF_DOLLARS.flatMap(([cause, test, text]) => {
    const usd = sumOf(metered.filter(({ labels }) => test(labels)))
    return usd > 0 ? { cause, usd, text: `${dollars(usd)} ${text}` } : []
  })
}

function providerCause(metered: Line[]): GapCause[] {
  const each = groupsOf({ cost: metered }, ['provider']).map(({ name, meteredUsd }) => `${name} ${dollars(meteredUsd)}`)
  const text = `The metered total is of ${each.length} providers: ${each.join(', ')}. If the bill is from one, give --provider.`
  return each.length > 1 ? [{ cause: 'providers', text }] : []
}

export const lateStartText = (day: string): string =>
  `The data begins on ${day}, inside the period. "turnmeter backfill" on each machine sends what came earlier.`

function timeCauses({ window: { since, until }, lateStart }: GapEvidence): GapCause[] {
  const now = Date.now()
  const isOffUtc = [since, until].some((at) => Number.isFinite(at) && new Date(at).getTimezoneOffset() !== 0)
  const causes: Array<[isSo: boolean, cause: string, text: string]> = [
    [since === -Infinity, 'no_start', "This is split by all that the store holds. Give the bill's month, as YYYY-MM."],
    [lateStart !== undefined, 'late_start', lateStartText(lateStart ?? '')],
    [until > now, 'open_period', 'The period has not ended.'],
    [
      until <= now && until > startOfDay(now, -MAX_AGE_DAYS),
      'late_data',
      `A machine that is offline can still deliver for ${MAX_AGE_DAYS} days after the period's end.`,
    ],
    [isOffUtc, 'timezone', "The period's days are not those of UTC. If the bill's are, give --timezone UTC."],
  ]
  return causes.filter(([isSo]) => isSo).map(([, cause, text]) => ({ cause, text }))
}

export function gapCauses(evidence: GapEvidence): GapCause[] {
  const { cost, silent = [], losses } = evidence
  const metered = cost.filter(isMetered)
  const quiet = `${plural(silent.length, 'person is', 'people are')} not reporting, and may still be spending.`
  return [
    ...providerCause(metered),
    ...dollarCauses(metered),
    ...(silent.length > 0 ? [{ cause: 'not_reporting', text: quiet }] : []),
    ...losses,
    ...timeCauses(evidence),
    {
      cause: 'not_metered',
      text: "Never metered: tax, credits, discounts that are not in turnmeter's prices, seats, and use without the mod.",
    },
  ]
}
