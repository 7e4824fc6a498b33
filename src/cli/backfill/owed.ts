// Works out what the store lacks. Each record is compared with what was sent of it, and each session with what was
// sent of that, since records change. Say a session's $3 remainder was sent, and a subagent's transcript of $2 turns up
// later. The remainder is then $1 and the subagent's requests are new, but the session has no room for their dollars.
import { type Amounts, plus } from '../../export/session-note.ts'
import { AutoMap } from '../auto-map.ts'
import { LEAST_USD } from '../history/records/journal-remainders.ts'
import type { Evidence, Standing } from './evidence/evidence.ts'
import { type Item, type Items, NOTHING, USD } from './items.ts'
import type { Part } from './ledger.ts'
import { amountsIn, newPart, PART, partOf, type Share, shareOf } from './shares.ts'

export type Reckoning = {
  /** Each account's stand together. */
  owed: Part[]
  /** What the store has over the history's own figure, as after a price was lowered. */
  excessUsd: number
}

export type Grounds = {
  items: Items
  evidence: Evidence
  includesUnsure: boolean
  /** Is told of what is not owed, and no backfill has sent. */
  withhold(standing: Exclude<Standing, 'unsent'>, share: Share): void
}

type Sent = { count: number; amounts: Amounts }

/** A session's excess, which makes up for what other sessions lack before `until`. */
type Credit = { amounts: Amounts; until: number }

function beyond(all: Amounts, part: Amounts): Amounts {
  return all.map((amount, kind) => {
    const rest = amount - (part[kind] ?? 0)
    return rest < (kind === USD ? LEAST_USD / 1000 : 1) ? 0 : rest
  })
}

const least = (a: Amounts, b: Amounts): Amounts => a.map((amount, kind) => Math.min(amount, b[kind] ?? 0))
const sumOf = (all: ReadonlyArray<{ amounts: Amounts }>): Amounts =>
  all.reduce((sum, one) => plus(sum, one.amounts), NOTHING)
const countOf = (all: ReadonlyArray<{ count: number }>): number => all.reduce((sum, { count }) => sum + count, 0)
const hasTokens = (amounts: Amounts): boolean => amounts.slice(0, USD).some(Boolean)
const isEmpty = ({ count, amounts }: Share): boolean => count === 0 && !amounts.some(Boolean)

/** Of a live session's records, those whose tokens the mod is least likely to have seen come first. */
const seenRank = ({ request, isJournaled }: Item): number =>
  isJournaled && request?.outcome ? 2 : request?.source === 'step' ? 1 : 0

const sentIn = (part: Part): Sent => ({ count: part[PART.count], amounts: amountsIn(part) })

function joined(before: Part | undefined, part: Part): Part {
  if (!before) return part
  const [key, account, count] = part
  return newPart(key, account, count + before[PART.count], plus(amountsIn(before), amountsIn(part)))
}

class Reckoner {
  readonly reckoning: Reckoning = { owed: [], excessUsd: 0 }
  private readonly credits: Credit[] = []
  /** All that was sent of each item, by its number. */
  private readonly sent: Array<Part | undefined>
  /** What was sent of records that the history no longer has, by the account that they were last in. */
  private readonly gone = new AutoMap<number, Part[]>(() => [])

  constructor(
    parts: Iterable<Part>,
    private readonly grounds: Grounds,
  ) {
    const { items } = grounds
    const gone = new Map<number, Part>()
    this.sent = new Array(items.count)
    for (const part of parts) {
      const key = part[PART.key]
      const number = items.numberOf(key)
      if (number === undefined) gone.set(key, joined(gone.get(key), part))
      else this.sent[number] = joined(this.sent[number], part)
    }
    for (const part of gone.values()) this.gone.of(part[PART.account]).push(part)
  }

  reckon(): void {
    const { items } = this.grounds
    for (const [account, numbers] of items.accounts) {
      const own = numbers.map((number) => this.sent[number]).filter((part) => part !== undefined)
      this.reckonAccount(items.of(account), own.concat(this.gone.get(account) ?? []).map(sentIn))
    }
    this.useCredits()
  }

  /** A remainder is dated at a process's end and holds spend from before, so it stands as the requests before it. */
  private standingsOf(items: readonly Item[]): Standing[] {
    const { evidence, includesUnsure } = this.grounds
    let before: Standing = 'unsent'
    return items.map((item) => {
      const own = evidence.standingOf(item)
      const sent = this.sent[item.number]
      const standing = own === 'unsent' && item.count === 0 ? before : own
      if (before !== 'released' && before !== 'lost') before = standing
      if (standing === 'live' || standing === 'running') return sent?.[PART.count] ? 'unsent' : standing
      return sent || (includesUnsure && standing !== 'elsewhere') ? 'unsent' : standing
    })
  }

  private rest(item: Item): Share {
    const sent = this.sent[item.number]
    return {
      item,
      count: Math.max(0, item.count - (sent?.[PART.count] ?? 0)),
      amounts: sent ? beyond(item.amounts, amountsIn(sent)) : item.amounts,
    }
  }

  private reckonAccount(items: readonly Item[], sent: readonly Sent[]): void {
    const { evidence, withhold } = this.grounds
    const standings = this.standingsOf(items)
    const [unsent, live] = (['unsent', 'live'] as const).map((wanted) =>
      items.filter((_, index) => standings[index] === wanted),
    ) as [Item[], Item[]]
    const first = items[0] as Item
    const stays = (first.request && evidence.stays.get(first.loop.session)) || []
    const isKnown = stays.every(({ standing }) => standing === 'live' || standing === 'unsent')
    const noted = stays.flatMap(({ standing, spent }) => (standing === 'live' ? [{ amounts: spent }] : []))
    const liveTotal = sumOf(live)
    const byMod =
      isKnown && noted.length > 0 ? noted.reduce((sum, { amounts }) => plus(amounts, sum), NOTHING) : liveTotal
    // The mod has the advisor's dollars without its tokens, and prices can have risen. A lack of both is not explained.
    const lack = beyond(liveTotal, byMod)
    const isExplained = !hasTokens(lack) || (lack[USD] as number) < LEAST_USD
    const [total, held] = [plus(sumOf(unsent), liveTotal), plus(sumOf(sent), byMod)]

    let room = beyond(total, plus(held, isExplained ? NOTHING : lack))
    let places = countOf(unsent) - countOf(sent)
    const take = (want: Share): Share => {
      const share = { ...want, count: places > 0 ? want.count : 0, amounts: least(want.amounts, room) }
      room = beyond(room, share.amounts)
      places -= share.count
      if (!isEmpty(share)) this.reckoning.owed.push(partOf(share))
      return share
    }
    const wants = unsent.map((item) => this.rest(item)).filter((want) => !isEmpty(want))
    for (const want of wants.sort((a, b) => b.count - a.count)) take(want)

    // A price that has risen adds to every request in proportion.
    const liveRests = live.map((item) => this.rest(item)).sort((a, b) => seenRank(a.item) - seenRank(b.item))
    const roomUsd = room[USD] as number
    const usdShare = roomUsd < LEAST_USD ? 0 : Math.min(1, roomUsd / (sumOf(liveRests)[USD] || 1))
    let unexplained = isExplained ? NOTHING : lack
    for (const rest of liveRests) {
      const taken = take({
        ...rest,
        count: 0,
        amounts: rest.amounts.with(USD, (rest.amounts[USD] as number) * usdShare),
      })
      const lost = least(beyond(rest.amounts, taken.amounts), unexplained)
      unexplained = beyond(unexplained, lost)
      if (lost.some(Boolean)) withhold('lost', { ...rest, count: 0, amounts: lost })
      withhold('live', { ...rest, amounts: beyond(rest.amounts, plus(taken.amounts, lost)) })
    }
    for (const [index, standing] of standings.entries()) {
      if (standing !== 'unsent' && standing !== 'live') withhold(standing, this.rest(items[index] as Item))
    }

    const excess = beyond(held, total)
    if (noted.length === 0 && hasTokens(excess))
      this.credits.push({ amounts: excess, until: (items.at(-1) as Item).at })
    else if (!hasTokens(excess)) this.reckoning.excessUsd += excess[USD] as number
  }

  /**
   * A fork's remainder can hold its parent's spend, which becomes the parent's when that transcript turns up.
   * And where one price has risen and another has fallen, only the difference is added.
   */
  private useCredits(): void {
    const { reckoning, credits } = this
    let kept = 0
    // The list is rewritten in place, as a second one might not fit.
    for (const part of reckoning.owed) {
      const left = credits.length === 0 && part[PART.count] > 0 ? part : this.lessCredits(part)
      if (left) reckoning.owed[kept++] = left
    }
    reckoning.owed.length = kept
  }

  private lessCredits(part: Part): Part | undefined {
    const { reckoning, credits } = this
    const share = shareOf(part, this.grounds.items)
    for (const credit of credits) {
      if (share.item.at > credit.until) continue
      const used = least(share.amounts, credit.amounts)
      share.amounts = beyond(share.amounts, used)
      credit.amounts = beyond(credit.amounts, used)
    }
    if (share.count === 0 && !hasTokens(share.amounts)) {
      const usedUsd = Math.min(share.amounts[USD] as number, reckoning.excessUsd)
      share.amounts = beyond(share.amounts, NOTHING.with(USD, usedUsd))
      reckoning.excessUsd -= usedUsd
    }
    return isEmpty(share) ? undefined : partOf(share)
  }
}

/** `parts` are those of every batch that may be in the store. */
export function reckon(parts: Iterable<Part>, grounds: Grounds): Reckoning {
  grounds.evidence.doubtSessionsBeyond(new Set([...grounds.items.loops].map(({ session }) => session)))
  const reckoner = new Reckoner(parts, grounds)
  reckoner.reckon()
  return reckoner.reckoning
}
