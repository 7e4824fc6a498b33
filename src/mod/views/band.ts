import type { RenderElement } from 'claude-code'
import { type Prefix, TTL_MS } from '../../core/cache/rebuild.ts'
import { compact, dollars, duration, percent, plural } from '../../core/format/numbers.ts'
import type { Outlook } from '../../core/plan/forecast.ts'
import { roughly, windowLabel } from '../../core/plan/wording.ts'
import type { PriceBook } from '../../core/price/price-book.ts'
import { emptyRequest, MAIN } from '../../core/request.ts'
import type { Cost } from '../../core/tally.ts'
import { noTokens } from '../../core/tokens.ts'
import type { Limits } from './context-limits.ts'
import type { ContextTrail } from './context-trail.ts'
import { block, dim, drawSpans, type Kit, type Span, type Tone, textOf } from './rows.ts'
import { spendText } from './usage/tally.ts'

export type Gauges = Limits & {
  /** Absent until a response has measured the context. */
  tokens: number | undefined
  /** The limits may yet change, so nothing is measured against them. */
  isUnsettled: boolean
  isCompacted: boolean
  trail: ContextTrail
  cache: Countdown | undefined
  /** A plan's tightest window. Without one, the session's cost shows. */
  plan: Outlook | undefined
  cost: Cost
  now: number
}

type Countdown = { leftMs: number; lapseUsd: number | undefined }

/** One reading, in its long and its short form. In a narrow row, those with the highest `spare` go first. */
type Part = { long: Span[]; short?: Span[]; spare: number }

/** Holds the place of the button, as the terminal draws it. */
const REPLAY: Span = ['[ /replay ]', 'suggestion']
/** Claude Code's keys for moving the focus to the band. */
const FOCUS_KEYS = 'ctrl+x tab'

const SOON_MS = 60_000
/** Further from expiry, seconds would only flicker. */
const SECONDS_FROM_MS = TTL_MS['5m']

/** The session's model, whether the person has picked it since the last response, and where it is served. */
type Chosen = { model: string; isNew: boolean; isRegional: boolean }

export function countdown(prefix: Prefix | undefined, chosen: Chosen, book: PriceBook, now: number): Gauges['cache'] {
  if (!prefix?.tokens || prefix.since === 'compaction') return undefined
  const last = prefix.request ?? {
    ...emptyRequest({ session: '', agentId: MAIN, agentType: MAIN }, now),
    isRegional: chosen.isRegional,
  }
  const ids = chosen.isNew || !prefix.request ? { modelId: chosen.model, askedModelId: chosen.model } : last
  const isForOtherModel = prefix.request !== undefined && book.nameOf(ids) !== book.nameOf(last)
  const cacheCreation1h = prefix.ttlMs === TTL_MS['1h'] ? prefix.tokens : 0
  const tokens = { ...noTokens(), cacheCreation: prefix.tokens, cacheCreation1h }
  return {
    leftMs: isForOtherModel ? 0 : prefix.at + prefix.ttlMs - now,
    // The next request is taken to pay the same surcharges as the last.
    lapseUsd: book.rebuildCost({ ...last, ...ids, tokens }, prefix.tokens),
  }
}

/** How long until the countdown reads differently; undefined once it has run out. */
export function nextTickMs(cache: Countdown | undefined): number | undefined {
  if (!cache || cache.leftMs <= 0) return undefined
  return (cache.leftMs % (cache.leftMs > SECONDS_FROM_MS ? 60_000 : 1000)) + 1
}

/** How long until the band reads differently by itself. With a plan, that is each minute and at its reset. */
export function bandTickMs({ cache, plan, now }: Gauges): number | undefined {
  const cacheMs = nextTickMs(cache)
  return plan?.resetsAt ? Math.min(cacheMs ?? Infinity, ((plan.resetsAt - now) % 60_000) + 1) : cacheMs
}

function cachePart({ leftMs, lapseUsd }: Countdown): Part {
  const price = lapseUsd === undefined ? dollars(undefined) : `+${dollars(lapseUsd)}`
  if (leftMs <= 0) {
    const cold: Span = ['cold', 'warning']
    return { long: [dim('cache '), cold, dim(', next request '), price], short: [cold, ' ', price], spare: 1 }
  }
  const left = leftMs > SECONDS_FROM_MS ? `${Math.floor(leftMs / 60_000)}m` : duration(leftMs)
  const time: Span = [left, leftMs < SOON_MS ? 'warning' : 'success']
  return { long: [dim('cache '), time, dim(', then '), price], short: [time, ' ', price], spare: 1 }
}

/** Near a limit, the plan outranks the countdown in a narrow row. */
function planParts({ kind, percent, resetsAt, fullAt }: Outlook, now: number): Array<Part | false> {
  const tone: Tone = percent >= 90 ? 'error' : percent >= 70 || fullAt ? 'warning' : 'suggestion'
  const isTight = tone !== 'suggestion'
  const [label, used]: [string, Span] = [windowLabel(kind), [`${percent}%`, tone]]
  const full: Span = [`~${roughly((fullAt ?? now) - now)}`, tone]
  const reset = roughly((resetsAt ?? now) - now)
  return [
    { long: [dim(`${label} limit `), used], short: [dim(`${label} `), used], spare: isTight ? 0.2 : 2.5 },
    fullAt !== undefined && { long: [dim('full in '), full], short: [dim('full '), full], spare: 0.4 },
    resetsAt !== undefined && {
      long: [dim('resets in '), reset],
      short: [dim('reset '), reset],
      spare: isTight ? 0.6 : 4.5,
    },
  ]
}

function costPart(cost: Cost | undefined): Part | false {
  return !!cost && cost.usd + cost.unpriced > 0 && { long: [dim('session '), spendText(cost)], spare: 4.5 }
}

function contextParts(gauges: Gauges): Array<Part | false | ''> {
  const { tokens, window, compactAt, isUnsettled, isCompacted, trail } = gauges
  if (tokens === undefined) {
    const size = `${isCompacted ? 'compacted' : '-'}/${compact(window)}`
    return [
      { long: [dim(`context ${size}, measured at the next response`)], short: [dim(`context ${size}`)], spare: 0 },
    ]
  }
  if (isUnsettled) return [{ long: [dim('context '), compact(tokens)], spare: 0 }]
  const limit = compactAt ?? window
  const toneOf = (size: number): Tone =>
    size >= 0.9 * limit ? 'error' : size >= 0.7 * limit ? 'warning' : 'suggestion'
  const fill: Span[] = [`${compact(tokens)}/${compact(window)} `, [percent(tokens / window), toneOf(tokens)]]
  const [before, last] = [trail.sizes.at(-2), trail.sizes.at(-1)]
  const change = before !== undefined && last === tokens && `${last < before ? '' : '+'}${compact(last - before)}`
  const room = compactAt !== undefined && compact(Math.max(0, compactAt - tokens))
  const { hitRatio } = trail
  return [
    { long: [dim('context '), ...fill], short: fill, spare: 0 },
    last !== undefined && { long: trail.sizes.map((size) => [block((8 * size) / limit), toneOf(size)]), spare: 6 },
    change && { long: [change], spare: 7 },
    room && { long: [room, dim(' to auto-compact')], short: [room, dim(' left')], spare: 3 },
    hitRatio !== undefined && { long: [dim('hit '), percent(hitRatio)], spare: 5 },
  ]
}

/** The band's one row, in as much detail as `columns` allow. Either half may be turned off. */
export function bandSpans(gauges: Gauges | undefined, editsToReplay: number, columns: number): Span[] {
  const edits = dim(` ${plural(editsToReplay, 'edit')}`)
  let parts = [
    ...(gauges ? contextParts(gauges) : []),
    gauges?.cache && cachePart(gauges.cache),
    ...(gauges?.plan ? planParts(gauges.plan, gauges.now) : [costPart(gauges?.cost)]),
    editsToReplay > 0 && { long: [REPLAY, edits], short: [REPLAY], spare: 2 },
    editsToReplay > 0 && { long: [dim(FOCUS_KEYS)], spare: 4 },
  ].filter((part): part is Part => Boolean(part))
  const join = (form: 'long' | 'short', gap: Span): Span[] =>
    parts.flatMap((part) => [gap, ...(part[form] ?? part.long)]).slice(1)
  const fits = (spans: Span[]): boolean => textOf(...spans).length <= columns
  for (;;) {
    const spans = [join('long', dim(' · ')), join('short', dim(' · ')), join('short', '  ')].find(fits)
    if (spans || parts.length === 1) return spans ?? join('short', '')
    const most = Math.max(...parts.map((part) => part.spare))
    parts = parts.filter((part) => part.spare < most)
  }
}

export function drawBandRow(kit: Kit, spans: Span[], replay: () => Promise<unknown>): RenderElement {
  const place = spans.indexOf(REPLAY)
  if (place < 0) return drawSpans(kit, spans, 'end')
  const button = kit.Button({ label: '/replay', hotkey: 'r', autoFocus: true, onPress: replay })
  const [before, after] = [spans.slice(0, place), spans.slice(place + 1)].map((side) => drawSpans(kit, side, 'end'))
  return kit.Box({ children: [before, button, after] })
}
