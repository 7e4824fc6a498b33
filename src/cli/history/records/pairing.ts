// The journal and the transcripts have most requests in common. This finds which are the same.
import { hash } from '../../../core/hash.ts'
import type { Tables } from '../../transcripts/scan.ts'
import { CELL, NONE, REQUEST_CELL, requestAt, timeAt, wideAt } from '../../transcripts/tables.ts'

/** A request in its table. `row` is its number through all the tables. */
export type Row = { tables: Tables; cell: number; row: number }

/** A row can be stamped a little after the response has ended. */
const LATE_MS = 5000

const { id: ID, input, output, read, written } = REQUEST_CELL

export const idOf = ({ tables, cell }: Row): number => wideAt(tables.requests, cell + ID)
export const sessionOf = ({ tables, cell }: Row): string =>
  tables.loops[tables.requests[cell + CELL.loop] as number]?.session as string
export const isRemainder = ({ tables, cell }: Row): boolean => tables.requests[cell + REQUEST_CELL.outcome] === NONE

function countsOf({ tables, cell }: Row, cells: readonly number[]): number {
  return cells.reduce((mixed, at) => Math.imul(mixed ^ (tables.requests[cell + at] as number), 0x9e3779b1) >>> 1, 0)
}

function byUsage(cells: readonly number[]): (row: Row) => number {
  return (row) => countsOf(row, [input, read, written]) && hash(sessionOf(row), countsOf(row, cells))
}

function isDuring(journal: Row, transcript: Row): boolean {
  const { sentAt, at } = requestAt(journal.tables, journal.cell, journal.tables.loops)
  const writtenAt = timeAt(transcript.tables.requests, transcript.cell)
  return writtenAt >= sentAt - LATE_MS && writtenAt <= at + LATE_MS
}

const lacksId = (journal: Row, transcript: Row): boolean => idOf(journal) === 0 || idOf(transcript) === 0

/**
 * Tried in turn on what is left, where 0 pairs with nothing. A gateway can give every request one id, and a response's
 * advisor has its id too, so the tokens count first. Without an id on either side they are all that there is.
 */
const KEYS: ReadonlyArray<{ of(row: Row): number; fits?(journal: Row, transcript: Row): boolean }> = [
  { of: (row) => idOf(row) && idOf(row) - countsOf(row, [input, read, written]) },
  { of: idOf, fits: isDuring },
  { of: byUsage([input, read, written, output]), fits: lacksId },
  { of: byUsage([input, read, written]), fits: lacksId },
]

/** Calls `pair` for each request that both have. No row is in two pairs. */
export function pairRequests(
  journaled: Row[],
  transcribed: Row[],
  pair: (journal: Row, transcript: Row) => void,
): void {
  let [journal, transcript] = [journaled, transcribed]
  for (const key of KEYS) {
    if (journal.length === 0) return
    const waiting = new Map<number, Row[]>()
    for (const row of journal) {
      const value = key.of(row)
      if (!waiting.get(value)?.push(row)) waiting.set(value, [row])
    }
    transcript = transcript.filter((row) => {
      const value = key.of(row)
      const rows = value === 0 ? undefined : waiting.get(value)
      const index = rows?.findIndex((other) => key.fits?.(other, row) !== false) ?? -1
      if (index >= 0) pair(rows?.splice(index, 1)[0] as Row, row)
      return index < 0
    })
    journal = [...waiting.values()].flat()
  }
}
