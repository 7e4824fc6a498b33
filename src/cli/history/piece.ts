// A piece is what one reading of one file gave. A source is all the pieces of one file, and holds every record that
// the file has ever been seen with, since a request was paid for even if its row is later removed.
import type { Scan } from '../transcripts/scan.ts'
import { repack, WIDTH } from '../transcripts/tables.ts'
import type { Home } from './homes.ts'
import { deduplicate } from './records/deduplicate.ts'

export type Piece = {
  /** The file. The history has it relative to its config folder. */
  path: string
  stamp: number
  size: number
  readAt: number
  bornAt: number
  home: Home
  scan: Scan
}

/** Newest first. */
export type Source<Given = Piece> = readonly [Given, ...Given[]]

/** The offset from which the pieces cover their file without a gap. */
function coveredFrom(source: Source): number {
  return source.reduce((from, { scan }) => (scan.to >= from ? Math.min(from, scan.from) : from), source[0].scan.from)
}

/** Whether the pieces cover the file from its start. Damage can take an earlier one. */
export function isWhole(source: Source): boolean {
  return coveredFrom(source) === 0
}

/** The first of each kind. */
export function distinct<Item>(items: readonly Item[], kindOf: (item: Item) => string): Item[] {
  const seen = new Set<string>()
  return items.filter((item) => seen.size < seen.add(kindOf(item)).size)
}

/** One piece that counts as all of them do. They must have been read one after another. */
export function mergePieces<Given extends Piece>(pieces: Source<Given>): Given {
  const [newest] = pieces
  if (pieces.length === 1) return newest
  const scans = pieces.map(({ scan }) => scan)
  const isKept = {
    requests: deduplicate(
      scans.map(({ requests }) => requests),
      WIDTH.requests,
    ),
    calls: deduplicate(
      scans.map(({ calls }) => calls),
      WIDTH.calls,
    ),
  }
  const isNewestAll = (['requests', 'calls'] as const).every(
    (table) => isKept[table].indexOf(1, newest.scan[table].length / WIDTH[table]) < 0,
  )
  const links = scans.flatMap(({ pullRequests }) => pullRequests).sort((a, b) => a.at - b.at)
  const readings = scans.flatMap((scan) => scan.readings ?? [])
  const scan: Scan = {
    ...newest.scan,
    ...(!isNewestAll && repack(scans, (table, row) => isKept[table][row] === 1)),
    agents: distinct(
      scans.flatMap(({ agents }) => agents),
      ({ session, agentId, isOwn }) => `${session} ${agentId} ${isOwn}`,
    ),
    hostTotals: distinct(
      scans.flatMap(({ hostTotals }) => hostTotals),
      ({ session, at }) => `${session} ${at}`,
    ),
    pullRequests: distinct(links, ({ session, name }) => `${session} ${name}`),
    ...(readings.length > 0 && { readings: distinct(readings, ({ kind, at, percent }) => `${kind} ${at} ${percent}`) }),
    from: coveredFrom(pieces),
  }
  return { ...newest, scan }
}

/** The times of the first and the last record. */
export function spanOf(pieces: readonly Piece[]): [first: number, last: number] {
  let [first, last] = [Infinity, 0]
  for (const { scan } of pieces) {
    for (const at of [
      ...(scan.loops.length > 0 ? [scan.firstAt, scan.lastAt] : []),
      ...scan.hostTotals.map(({ at }) => at),
    ]) {
      first = Math.min(first, at)
      last = Math.max(last, at)
    }
  }
  return [Math.min(first, last), last]
}
