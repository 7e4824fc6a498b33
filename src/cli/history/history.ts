import type { PriceBook } from '../../core/price/price-book.ts'
import type { Variables } from '../../core/settings/options.ts'
import { AutoMap } from '../auto-map.ts'
import { dayOf, startOfDay } from '../report/calendar.ts'
import type { Skipped } from '../transcripts/files.ts'
import type { Facts } from './facts.ts'
import { EVERYTHING, type Filter, isInside, isPlaceInside } from './filter.ts'
import type { Home } from './homes.ts'
import type { Index } from './index/index.ts'
import type { Source } from './piece.ts'
import { type PastCall, type PastReading, Records } from './records/records.ts'
import { type Rows, rowsOf } from './rows.ts'
import { Sources } from './store/sources.ts'
import { type CallSum, type Priced, type Sum, type Sums, sumCalls, sumRequests } from './sums.ts'

export type Pricing = { book: PriceBook; vertex: Variables | undefined }

/** The index, and those of its families that have changed since it was made. */
export type Indexed = { index: Index; changed: ReadonlySet<number> }

/** Whether Claude Code ran it for the model, which a slash command and a server tool are not. */
export function isToolCall({ kind }: Pick<PastCall, 'kind'>): boolean {
  return kind !== 'command' && kind !== 'server'
}

function isWholeDays({ since, until }: Filter): boolean {
  return [since, until].every((at) => !Number.isFinite(at) || startOfDay(at) === at)
}

/** All that is known of the past: `loaded` as they stand, and the index's other families when they are asked for. */
export class History {
  readonly homes: readonly Home[]
  private readonly records: Records
  private widest: { families: string; records: Records } | undefined
  private whole: Sums | undefined
  private byBranch: AutoMap<string, Facts['branches']> | undefined

  constructor(
    private readonly loaded: Sources,
    private readonly facts: Facts,
    readonly skipped: readonly Skipped[],
    private readonly pricing: Pricing,
    private readonly indexed?: Indexed,
  ) {
    this.homes = facts.homes
    this.records = new Records(loaded.all(), pricing.vertex)
  }

  /** Every spelling of every skill, from any time, so that a window does not change a name. */
  skills(): Set<string> {
    return new Set(this.facts.skills)
  }

  /** As `owner/name#12`. Work on a branch counts for its pull request, whichever session opened that. */
  pullRequestOf({
    pullRequest,
    loop: { project, branch },
    lastAt,
  }: Pick<Sum, 'pullRequest' | 'loop' | 'lastAt'>): string | undefined {
    if (pullRequest !== undefined) return pullRequest
    if (!this.byBranch) {
      this.byBranch = new AutoMap(() => [])
      for (const link of this.facts.branches) this.byBranch.of(`${link.project} ${link.branch}`).push(link)
    }
    const links = this.byBranch.get(`${project} ${branch}`)
    return (links?.find(({ at }) => at >= lastAt) ?? links?.at(-1))?.name
  }

  /** Each request and remainder, named and priced. */
  eachPriced(filter: Filter, visit: (request: Priced) => void): void {
    this.rows(filter).eachPriced(visit)
  }

  eachCall(filter: Filter, visit: (call: PastCall) => void): void {
    this.recordsFor(filter).eachCall(filter, visit)
  }

  /** For work that comes back to a record, and has no room to hold them all. */
  rows(filter: Filter): Rows {
    return rowsOf(this.recordsFor(filter), filter, this.pricing.book)
  }

  /** For the index, when every source is loaded: the sums of each family. They are kept for the report that follows. */
  sumFamilies(families: ReadonlyArray<readonly Source[]>): Sums[] {
    const sums = families.map((family): Sums => {
      const records = new Records(family, this.pricing.vertex)
      const [requests, calls] = [this.sumRequests(records, EVERYTHING), this.sumCalls(records, EVERYTHING)]
      return { requests, calls, readings: records.readings() }
    })
    this.whole = {
      requests: sums.flatMap(({ requests }) => requests),
      calls: sums.flatMap(({ calls }) => calls),
      readings: sums.flatMap(({ readings }) => readings),
    }
    return sums
  }

  sums(filter: Filter): Sum[] {
    if (!isWholeDays(filter)) return this.sumRequests(this.recordsFor(filter), filter)
    const made = this.madeSums('requests', filter).filter(({ lastAt, loop }) => isInside(filter, lastAt, loop))
    return this.whole ? made : made.concat(this.sumRequests(this.records, filter))
  }

  callSums(filter: Filter): CallSum[] {
    if (!isWholeDays(filter)) return this.sumCalls(this.recordsFor(filter), filter)
    const [first, end] = [
      Number.isFinite(filter.since) ? dayOf(filter.since) : '',
      Number.isFinite(filter.until) ? dayOf(filter.until) : '~',
    ]
    const made = this.madeSums('calls', filter).filter(
      (sum) => sum.day >= first && sum.day < end && isPlaceInside(filter, sum),
    )
    return this.whole ? made : made.concat(this.sumCalls(this.records, filter))
  }

  /** In no order. They are the account's, so no project or session narrows them. */
  readings({ since, until }: Filter): PastReading[] {
    const made = this.madeSums('readings', { since, until })
    return (this.whole ? made : made.concat(this.records.readings())).filter(({ at }) => at >= since && at < until)
  }

  private madeSums<Kind extends keyof Sums>(kind: Kind, filter: Filter): Sums[Kind] {
    return this.whole?.[kind] ?? this.indexed?.index.sumsOf(kind, this.unchangedIn(filter)) ?? []
  }

  private sumRequests(records: Records, filter: Filter): Sum[] {
    return sumRequests(rowsOf(records, filter, this.pricing.book).eachPriced, this.pricing.book)
  }

  private sumCalls(records: Records, filter: Filter): CallSum[] {
    return sumCalls((visit) => records.eachCall(filter, visit))
  }

  private unchangedIn(filter: Filter): number[] {
    return this.indexed?.index.familiesIn(filter).filter((family) => !this.indexed?.changed.has(family)) ?? []
  }

  private recordsFor(filter: Filter): Records {
    const families = this.unchangedIn(filter)
    if (!this.indexed || families.length === 0) return this.records
    if (this.widest?.families !== `${families}`) {
      const more = new Sources(this.loaded.stores)
      for (const piece of this.indexed.index.piecesOf(families)) more.add(piece)
      const sources: Source[] = [...this.loaded.all(), ...more.all()]
      this.widest = { families: `${families}`, records: new Records(sources, this.pricing.vertex) }
    }
    return this.widest.records
  }
}
