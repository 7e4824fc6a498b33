import { CELL } from '../transcripts/scan.ts'

/**
 * Of the rows that share a key, marks the one with most priority, or the first among equals. Rows are numbered
 * through all the tables. A Map would take several times the time and memory, and holds at most 2^24 keys.
 */
export function deduplicate(tables: readonly Int32Array[], width: number): Uint8Array {
  const count = tables.reduce((sum, table) => sum + table.length / width, 0)
  const isOriginal = new Uint8Array(count)
  const mask = 2 ** Math.ceil(Math.log2(count * 1.5 + 1)) - 1
  // For each slot of a hash table: its row's number plus one, then the row's key and priority.
  const slots = new Int32Array((mask + 1) * 4)
  let row = 0

  function mark(table: Int32Array): void {
    for (let cell = 0; cell < table.length; cell += width, row++) {
      const low = table[cell + CELL.keyLow] as number
      const high = table[cell + CELL.keyHigh] as number
      const priority = table[cell + CELL.priority] as number
      let slot = (low & mask) * 4
      while (slots[slot] !== 0 && (slots[slot + 1] !== low || slots[slot + 2] !== high))
        slot = (slot + 4) % slots.length
      if (slots[slot] !== 0) {
        if ((slots[slot + 3] as number) >= priority) continue
        isOriginal[(slots[slot] as number) - 1] = 0
      }
      slots[slot] = row + 1
      slots[slot + 1] = low
      slots[slot + 2] = high
      slots[slot + 3] = priority
      isOriginal[row] = 1
    }
  }

  tables.forEach(mark)
  return isOriginal
}
