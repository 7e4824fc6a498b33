// Works out what the store lacks. Each record is compared with what was sent of it, and each session with what was
// sent of that, since records change. Say a session's $3 remainder was sent, and a subagent's transcript of $2 turns up
// later. The remainder is then $1 and the subagent's requests are new, but the session has no room for their dollars.
import { type Amounts, plus } from '../../export/session-note.ts'
import { AutoMap } from '../auto-map.ts'
import { LEAST_USD } from '../history/records/journal-remainders.ts'
import type { Evidence, Standing } from './evidence/evidence.ts'
import { type Item, NOTHING, USD } from './items.ts'
import type { Part } from './ledger.ts'

/** All or a part of an item. */
export type Share = { item: Item; count: number; amounts: Amounts }

export type Reckoning = {
  owed: Share[]
  /** What is not owed, and no backfill has sent. */
  withheld: Array<Share & { standing: Exclude<Standing, 'unsent'> }>
  /** What the store has over the history's own figure, as after a price was lowered. */
  excessUsd: number
}

type Sent = { account: number; count: number; amounts: Amounts }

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

class Reckoner {
  readonly reckoning: Reckoning = { owed: [], withheld: [], excessUsd: 0 }
  private readonly credits: Credit[] = []
  private readonly sent = new Map<number, Sent>()

  constructor(
    parts: Iterable<Part>,
    private readonly evidence: Evidence,
    private readonly includesUnsure: boolean,
  ) {
    for (const [key, account, count, ...amounts] of parts) {
      const before = this.sent.get(key)
      this.sent.set(key, {
        account,
        count: count + (before?.count ?? 0),
        amounts: plus(before?.amounts ?? [], amounts),
      })
    }
  }

  reckon(items: readonly Item[]): void {
    const byAccount = new AutoMap<number, Item[]>(() => [])
    for (const item of items) {
      byAccount.of(item.account).push(item)
      const sent = this.sent.get(item.key)
      if (sent) sent.account = item.account
    }
    const sentBy = new AutoMap<number, Sent[]>(() => [])
    for (const sent of this.sent.values()) sentBy.of(sent.account).push(sent)
    for (const [account, own] of byAccount) this.reckonAccount(own, sentBy.of(account))
    this.useCredits()
  }

  /** A remainder is dated at a process's end and holds spend from before, so it stands as the requests before it. */
  private standingsOf(items: readonly Item[]): Standing[] {
    let before: Standing = 'unsent'
    return items.map((item) => {
      const own = this.evidence.standingOf(item)
      const standing = own === 'unsent' && item.count === 0 ? before : own
      if (before !== 'released' && before !== 'lost') before = standing
      if (standing === 'live' || standing === 'running') return this.sent.get(item.key)?.count ? 'unsent' : standing
      return this.sent.has(item.key) || (this.includesUnsure && standing !== 'elsewhere') ? 'unsent' : standing
    })
  }

  private rest(item: Item): Share {
    const sent = this.sent.get(item.key)
    return {
      item,
      count: Math.max(0, item.count - (sent?.count ?? 0)),
      amounts: sent ? beyond(item.amounts, sent.amounts) : item.amounts,
    }
  }

  private reckonAccount(items: readonly Item[], sent: readonly Sent[]): void {
    const standings = this.standingsOf(items)
    const [unsent, live] = (['unsent', 'live'] as const).map((wanted) =>
      items.filter((_, index) => standings[index] === wanted),
    ) as [Item[], Item[]]
    const first = items[0] as Item
    const stays = (first.request && this.evidence.stays.get(first.loop.session)) || []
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
      if (!isEmpty(share)) this.reckoning.owed.push(share)
      return share
    }
    const wants = unsent.map((item) => this.rest(item))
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
      if (lost.some(Boolean)) this.reckoning.withheld.push({ ...rest, count: 0, amounts: lost, standing: 'lost' })
      this.reckoning.withheld.push({
        ...rest,
        amounts: beyond(rest.amounts, plus(taken.amounts, lost)),
        standing: 'live',
      })
    }
    for (const [index, standing] of standings.entries()) {
      if (standing !== 'unsent' && standing !== 'live')
        this.reckoning.withheld.push({ ...this.rest(items[index] as Item), standing })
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
    for (const share of reckoning.owed) {
      for (const credit of credits) {
        if (share.item.at > credit.until) continue
        const used = least(share.amounts, credit.amounts)
        share.amounts = beyond(share.amounts, used)
        credit.amounts = beyond(credit.amounts, used)
      }
      if (share.count > 0 || hasTokens(share.amounts)) continue
      const usedUsd = Math.min(share.amounts[USD] as number, reckoning.excessUsd)
      share.amounts = beyond(share.amounts, NOTHING.with(USD, usedUsd))
      reckoning.excessUsd -= usedUsd
    }
    reckoning.owed = reckoning.owed.filter((share) => !isEmpty(share))
  }
}

/** `parts` are those of every batch that may be in the store. */
export function reckon(
  items: readonly Item[],
  parts: Iterable<Part>,
  evidence: Evidence,
  includesUnsure: boolean,
): Reckoning {
  evidence.doubtSessionsBeyond(new Set(items.map(({ loop }) => loop.session)))
  const reckoner = new Reckoner(parts, evidence, includesUnsure)
  reckoner.reckon(items)
  return reckoner.reckoning
}
