import type { PlanReading } from '../../../core/plan/reading.ts'
import { isRegional } from '../../../core/price/surcharges.ts'
import { type Loop, MAIN, UNKNOWN } from '../../../core/request.ts'
import type { Variables } from '../../../core/settings/options.ts'
import { tokenCount } from '../../../core/tokens.ts'
import { AutoMap } from '../../auto-map.ts'
import { countWhile } from '../../binary-search.ts'
import type { HostTotal, LoopName, PullRequestLink, Scan, ScannedCall, ScannedRequest } from '../../transcripts/scan.ts'
import { CELL, callAt, requestAt, type TableName, timeAt, WIDTH } from '../../transcripts/tables.ts'
import type { Filter } from '../filter.ts'
import { distinct, type Source, spanOf } from '../piece.ts'
import { deduplicate } from './deduplicate.ts'
import { idOf, isRemainder, pairRequests, type Row, sessionOf } from './pairing.ts'
import { pullRequestAt } from './pull-requests.ts'

/** Where something happened. `path` is the transcript, which may be gone, and is empty for what only the journal has. */
export type Place = Loop & { project: string; branch: string | undefined; path: string }

export type PastRequest = ScannedRequest<Place> & {
  pullRequest?: string | undefined
  /** Whether the journal has it. */
  isJournaled?: boolean
}
export type PastCall = ScannedCall<Place>
export type PastReading = PlanReading & { session: string }
export type PlacedTotal = HostTotal & { place: Place }

/** One piece of a source, with where its loops were. */
type Part = { scan: Scan; project: string; path: string; places?: Place[] }

/** A file is made within this long of its first rows. One that was made later is a copy, whose age says nothing. */
const BIRTH_MARGIN_MS = 60_000

/** Oldest first, since of equal copies of a request, the one in the older file is the original. */
function partsOf(sources: readonly Source[]): Part[] {
  const aged = sources.map((source) => {
    const [{ bornAt, path, home }] = source
    const [, lastAt] = spanOf(source)
    // Without a birth, a resumed session at least ends after the one that it copies.
    const age = bornAt > 0 && bornAt < lastAt + BIRTH_MARGIN_MS ? bornAt : lastAt
    return {
      age,
      lastAt,
      path,
      parts: source.map(({ scan }) => ({ scan, project: home.project, path: scan.workplace ? '' : path })),
    }
  })
  return aged
    .sort((a, b) => a.age - b.age || a.lastAt - b.lastAt || (a.path < b.path ? -1 : 1))
    .flatMap(({ parts }) => parts)
}

function startsOf(parts: readonly Part[], table: TableName): number[] {
  let next = 0
  return parts.map(({ scan }) => {
    const start = next
    next += scan[table].length / WIDTH[table]
    return start
  })
}

/** A transcript knows the turn and the skill. The journal has the final count, the time sent, the region, and what Claude Code saw change. */
function complete(request: PastRequest, journaled: ScannedRequest<unknown>): void {
  if (tokenCount(journaled.tokens) > tokenCount(request.tokens)) request.tokens = journaled.tokens
  if (journaled.rebuild && (journaled.rebuild.cause !== 'unknown' || !request.rebuild))
    request.rebuild = journaled.rebuild
  if (journaled.sentAt <= request.at) request.sentAt = journaled.sentAt
  request.askedModelId ??= journaled.askedModelId
  request.webSearches = Math.max(request.webSearches, journaled.webSearches)
  request.isFast ||= journaled.isFast
  request.isHeadless ||= journaled.isHeadless
  request.isUsOnly ||= journaled.isUsOnly
  request.isRegional = journaled.isRegional
  request.hostUsd = journaled.hostUsd
  request.isHostGuess = journaled.isHostGuess
  request.plan = journaled.plan
  request.isJournaled = true
}

/** Every request and call in whole families of sources, once each, however many files repeat it. */
export class Records {
  private readonly parts: Part[]
  private readonly agentTypes = new Map<string, string>()
  private readonly links = new AutoMap<string, PullRequestLink[]>(() => [])
  private readonly counted: Partial<Record<TableName, Uint8Array>> = {}
  /** By a transcript row's number, the journal's record of the same request. */
  private readonly partners = new Map<number, Row>()
  /** The number of each part's first row. */
  private readonly starts = new AutoMap((table: TableName) => startsOf(this.parts, table))
  private readonly remainderRows: Array<{ part: Part; cell: number }> = []

  constructor(
    sources: readonly Source[],
    /** The variables that choose Vertex's regions, where this machine is set up for Vertex. */
    private readonly vertex: Variables | undefined,
  ) {
    this.parts = partsOf(sources)
    for (const { scan } of this.parts) {
      for (const { session, agentId, type, isOwn } of scan.agents) {
        const key = `${session} ${agentId}`
        if (isOwn || !this.agentTypes.has(key)) this.agentTypes.set(key, type)
      }
      for (const link of scan.pullRequests) this.links.of(link.session).push(link)
    }
    for (const [session, links] of this.links) {
      this.links.set(
        session,
        distinct(
          links.sort((a, b) => a.at - b.at),
          ({ name }) => name,
        ),
      )
    }
  }

  /** Claude Code's own totals, once each. */
  hostTotals(): PlacedTotal[] {
    const totals = new Map<string, PlacedTotal>()
    for (const part of this.parts) {
      for (const total of part.scan.hostTotals) {
        const { session, at } = total
        const branch = part.scan.loops.findLast((loop) => loop.session === session)?.branch
        const key = `${session} ${at}`
        if (totals.has(key) && total.until === undefined) continue
        totals.set(key, { ...total, place: this.placeOf({ session, agentId: MAIN, branch }, part) })
      }
    }
    return [...totals.values()]
  }

  /** One that a hot reload left on two pages is here twice, which changes no window. */
  readings(): PastReading[] {
    return this.parts.flatMap(({ scan: { readings = [], loops } }) =>
      readings.map((reading) => ({ ...reading, session: loops[0]?.session ?? UNKNOWN })),
    )
  }

  /** The spend that the mod found in Claude Code's ledger and in no request. */
  journalRemainders(): PastRequest[] {
    this.countedIn('requests')
    return this.remainderRows.map(({ part, cell }) => requestAt(part.scan, cell, this.placesIn(part)))
  }

  pullRequestOf(request: PastRequest): string | undefined {
    const links = this.links.get(request.loop.session)
    return links && pullRequestAt(links, request)
  }

  /** A row's number holds for these records only. */
  eachRequest(filter: Filter, visit: (request: PastRequest, row: number) => void): void {
    this.each('requests', filter, (part, cell, row) => {
      const request = this.requestIn(part, cell, row)
      if (filter.sessions?.has(request.loop.session) !== false) visit(request, row)
    })
  }

  eachCall(filter: Filter, visit: (call: PastCall, row: number) => void): void {
    this.each('calls', filter, (part, cell, row) => {
      const call = callAt(part.scan, cell, part.places as Place[])
      if (filter.sessions?.has(call.loop.session) !== false) visit(call, row)
    })
  }

  /** One that `eachRequest` has visited, unpacked again. */
  request(row: number): PastRequest {
    const { part, cell } = this.find('requests', row)
    return this.requestIn(part, cell, row)
  }

  call(row: number): PastCall {
    const { part, cell } = this.find('calls', row)
    return callAt(part.scan, cell, this.placesIn(part))
  }

  private find(table: TableName, row: number): { part: Part; cell: number } {
    const starts = this.starts.of(table)
    const index = countWhile(starts, (start) => start <= row) - 1
    return { part: this.parts[index] as Part, cell: (row - (starts[index] as number)) * WIDTH[table] }
  }

  private requestIn(part: Part, cell: number, row: number): PastRequest {
    const request: PastRequest = requestAt(part.scan, cell, part.places as Place[])
    const partner = this.partners.size > 0 ? this.partners.get(row) : undefined
    request.isJournaled = part.path === ''
    if (request.isOnVertex && this.vertex) request.isRegional = isRegional(request, this.vertex)
    if (partner) complete(request, requestAt(partner.tables, partner.cell, partner.tables.loops))
    return request
  }

  private each(
    table: TableName,
    { since, until, projects, sessions }: Filter,
    visit: (part: Part, cell: number, row: number) => void,
  ): void {
    const width = WIDTH[table]
    let nextRow = 0
    for (const part of this.parts) {
      const { scan, project } = part
      const cells = scan[table]
      let row = nextRow
      nextRow += cells.length / width
      if (scan.lastAt < since || scan.firstAt >= until || projects?.has(project) === false) continue
      if (sessions && !scan.loops.some((loop) => sessions.has(loop.session))) continue
      const isCounted = this.countedIn(table)
      const isAllInside = scan.firstAt >= since && scan.lastAt < until
      this.placesIn(part)
      for (let cell = 0; cell < cells.length; cell += width, row++) {
        if (!isCounted[row]) continue
        const at = isAllInside ? since : timeAt(cells, cell)
        if (at >= since && at < until) visit(part, cell, row)
      }
    }
  }

  private countedIn(table: TableName): Uint8Array {
    let isCounted = this.counted[table]
    if (isCounted) return isCounted
    const tables = this.parts.map(({ scan }) => scan[table])
    isCounted = this.counted[table] = deduplicate(tables, WIDTH[table])
    if (this.parts.some(({ path }) => path === '')) {
      if (table === 'requests') this.joinRequests(isCounted)
      else this.joinCalls(isCounted)
    }
    return isCounted
  }

  private joinRequests(isCounted: Uint8Array): void {
    const [journaled, transcribed, remainders]: [Row[], Row[], Array<Row & { part: Part }>] = [[], [], []]
    let row = 0
    for (const part of this.parts) {
      for (let cell = 0; cell < part.scan.requests.length; cell += WIDTH.requests, row++) {
        const found = { tables: part.scan, cell, row }
        if (!isCounted[row]) continue
        if (part.path !== '') transcribed.push(found)
        else if (isRemainder(found)) remainders.push({ ...found, part })
        else journaled.push(found)
      }
    }
    pairRequests(journaled, transcribed, (journal, transcript) => {
      // Only a fork's copy of it is left, and the journal knows whose it was.
      const isCopy = sessionOf(journal) !== sessionOf(transcript)
      isCounted[isCopy ? transcript.row : journal.row] = 0
      if (!isCopy) this.partners.set(transcript.row, journal)
    })
    // One with an id corrects a request's count, which a transcript with that id has right.
    const ids = new Set(remainders.some(idOf) ? transcribed.map(idOf).filter(Boolean) : [])
    for (const remainder of remainders) {
      isCounted[remainder.row] = 0
      if (!ids.has(idOf(remainder))) this.remainderRows.push(remainder)
    }
  }

  /** A call has no id in the journal, so those count only for a session of which no transcript was ever read. */
  private joinCalls(isCounted: Uint8Array): void {
    const transcribed = new Set(
      this.parts.flatMap(({ path, scan }) => (path === '' ? [] : scan.loops.map(({ session }) => session))),
    )
    let row = 0
    for (const { path, scan } of this.parts) {
      const rows = scan.calls.length / WIDTH.calls
      if (path === '' && transcribed.has(scan.loops[scan.calls[CELL.loop] as number]?.session as string))
        isCounted.fill(0, row, row + rows)
      row += rows
    }
  }

  private placesIn(part: Part): Place[] {
    // Arrays from `map` change their hidden kind once it is optimized, which would undo the loop's own optimization.
    part.places ??= Array.from(part.scan.loops, (loop) => this.placeOf(loop, part))
    return part.places
  }

  private placeOf({ session, agentId, branch }: LoopName, { project, path }: Part): Place {
    const agentType = agentId === MAIN ? MAIN : (this.agentTypes.get(`${session} ${agentId}`) ?? UNKNOWN)
    return { session, agentId, agentType, project, branch, path }
  }
}
