import { CELL } from './scan.ts'

/**
 * Of the rows that share a key, marks the one with most merit, or the first among equals. Rows are numbered
 * through all the tables. A Map would take several times the time and memory, and holds at most 2^24 keys.
 */
export function markOriginals(tables: readonly Float64Array[], width: number): Uint8Array {
  const count = tables.reduce((sum, table) => sum + table.length / width, 0)
  const isOriginal = new Uint8Array(count)
  const keys = new Float64Array(count)
  const merits = new Float64Array(count)
  const mask = 2 ** Math.ceil(Math.log2(count * 2 + 1)) - 1
  const slots = new Int32Array(mask + 1).fill(-1)
  let row = 0
  for (const table of tables) {
    for (let cell = 0; cell < table.length; cell += width, row++) {
      const key = table[cell + CELL.key] as number
      const merit = table[cell + CELL.merit] as number
      let slot = key & mask
      while (slots[slot] !== -1 && keys[slots[slot] as number] !== key) slot = (slot + 1) & mask
      const rival = slots[slot] as number
      if (rival !== -1) {
        if ((merits[rival] as number) >= merit) continue
        isOriginal[rival] = 0
      }
      slots[slot] = row
      keys[row] = key
      merits[row] = merit
      isOriginal[row] = 1
    }
  }
  return isOriginal
}
