import { CELL } from '../../transcripts/tables.ts'

/**
 * Of the rows that share the key at `keyCell`, leaves marked only the one with the highest priority, or the first
 * among equals. Rows are numbered through all the tables. A Map would take several times the time and memory, and
 * holds at most 2^24 keys.
 */
function keepBest(tables: readonly Int32Array[], width: number, keyCell: number, isKept: Uint8Array): void {
  const mask = 2 ** Math.ceil(Math.log2(isKept.length * 1.5 + 1)) - 1
  // For each slot of a hash table: its row's number plus one, then the row's key and priority.
  const slots = new Int32Array((mask + 1) * 4)
  let row = 0

  function visit(table: Int32Array): void {
    for (let cell = 0; cell < table.length; cell += width, row++) {
      if (isKept[row] === 0) continue
      const low = table[cell + keyCell] as number
      const high = table[cell + keyCell + 1] as number
      const priority = table[cell + CELL.priority] as number
      let slot = (low & mask) * 4
      while (slots[slot] !== 0 && (slots[slot + 1] !== low || slots[slot + 2] !== high)) {
        slot = (slot + 4) % slots.length
      }
      if (slots[slot] !== 0) {
        const isBetter = priority > (slots[slot + 3] as number)
        isKept[isBetter ? (slots[slot] as number) - 1 : row] = 0
        if (!isBetter) continue
      }
      slots[slot] = row + 1
      slots[slot + 1] = low
      slots[slot + 2] = high
      slots[slot + 3] = priority
    }
  }

  tables.forEach(visit)
}

/** Marks with 1 each row that counts, and with 0 each copy of one. No table repeats a row of its own. */
export function deduplicate(tables: readonly Int32Array[], width: number): Uint8Array {
  const isKept = new Uint8Array(tables.reduce((sum, table) => sum + table.length / width, 0)).fill(1)
  if (tables.filter(({ length }) => length > 0).length < 2) return isKept
  for (const keyCell of [CELL.key, CELL.contentKey]) keepBest(tables, width, keyCell, isKept)
  return isKept
}
