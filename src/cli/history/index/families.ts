// Files that share a session, a request or a running total are one family. What a family adds up to depends on no file
// outside it, so its sums stay right until one of its own files changes, or a new file turns out to belong to it.
import { hash } from '../../../core/hash.ts'
import { CALL_TOOL_CELL, CELL, REQUEST_CELL, WIDTH } from '../../transcripts/tables.ts'
import type { Piece, Source } from '../piece.ts'

/** A slot of the table is a key's fingerprint, then its family's number plus one. */
export const SLOT_CELLS = 2
const SLOTS_PER_KEY = 1.4

type Visit = (low: number, high: number) => void

export function visitName(name: string, visit: Visit): void {
  const key = hash(name)
  visit(key | 0, (key / 2 ** 32) | 0)
}

/** Everything by which a piece can belong with another. A call's keys follow from its request's, but for a command's. */
export function eachKey({ path, scan }: Piece, visit: Visit): void {
  const { requests, calls, loops, hostTotals, agents, pullRequests, names } = scan
  visitName(path, visit)
  for (const session of new Set(
    [loops, hostTotals, agents, pullRequests].flatMap((all) => all.map(({ session }) => session)),
  )) {
    visitName(session, visit)
  }
  for (const { startedAt } of hostTotals) if (startedAt > 0) visitName(`${startedAt}`, visit)
  for (let cell = 0; cell < requests.length; cell += WIDTH.requests) {
    // Two rows with one key have one id too, if they have any.
    const id = cell + (requests[cell + REQUEST_CELL.id] === 0 ? CELL.key : REQUEST_CELL.id)
    visit(requests[id] as number, requests[id + 1] as number)
    visit(requests[cell + CELL.contentKey] as number, requests[cell + CELL.contentKey + 1] as number)
  }
  const skill = names.indexOf('Skill')
  for (let cell = 0; skill >= 0 && cell < calls.length; cell += WIDTH.calls) {
    if (calls[cell + CALL_TOOL_CELL] === skill)
      visit(calls[cell + CELL.key] as number, calls[cell + CELL.key + 1] as number)
  }
}

/** Two keys with one fingerprint only join two families, which changes no answer. */
export function fingerprintOf(low: number, high: number): number {
  return low ^ Math.imul(high, 0x9e3779b1)
}

export function firstSlot(low: number, high: number, slots: number): number {
  return (Math.imul(high ^ (low >>> 9), 0x85ebca6b) >>> 2) % slots
}

function keyCount(piece: Piece): number {
  let count = 0
  eachKey(piece, () => count++)
  return count
}

/** Sorts the sources into families, which `order` then puts in order, and makes the table that finds a key's family. */
export function findFamilies<Given extends Source>(
  sources: readonly Given[],
  order: (families: Given[][]) => void,
): { families: Given[][]; table: Int32Array } {
  const slots = Math.ceil(sources.flat().reduce((sum, piece) => sum + keyCount(piece), 1) * SLOTS_PER_KEY)
  const table = new Int32Array(slots * SLOT_CELLS)
  const parents = Int32Array.from(sources.keys())
  const headOf = (source: number): number => {
    let head = source
    while (parents[head] !== head) head = parents[head] = parents[parents[head] as number] as number
    return head
  }

  let current = 0
  const insert: Visit = (low, high) => {
    const fingerprint = fingerprintOf(low, high)
    let cell = firstSlot(low, high, slots) * SLOT_CELLS
    while (table[cell + 1] !== 0 && table[cell] !== fingerprint) cell = (cell + SLOT_CELLS) % table.length
    if (table[cell + 1] !== 0) parents[headOf(current)] = headOf((table[cell + 1] as number) - 1)
    table[cell] = fingerprint
    table[cell + 1] = current + 1
  }
  for (; current < sources.length; current++) for (const piece of sources[current] as Given) eachKey(piece, insert)

  const byHead = new Map<number, Given[]>()
  sources.forEach((source, index) => {
    const head = headOf(index)
    if (!byHead.get(head)?.push(source)) byHead.set(head, [source])
  })
  const families = [...byHead.values()]
  order(families)
  const numbers = new Map(families.map((family, index) => [family, index + 1]))
  const familyOf = Int32Array.from(parents, (_, source) => numbers.get(byHead.get(headOf(source)) as Given[]) as number)
  for (let cell = 1; cell < table.length; cell += SLOT_CELLS) {
    if (table[cell] !== 0) table[cell] = familyOf[(table[cell] as number) - 1] as number
  }
  return { families, table }
}
