import { stringify } from 'csv-stringify/sync'
import { printable } from '../../../core/format/text.ts'
import type { View } from '../view.ts'

/** A name that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvOf({ columns, rows }: ReturnType<View['csv']>): string {
  return stringify(rows, {
    header: true,
    columns: [...columns],
    escape_formulas: true,
    // Where the list separator is a semicolon, a spreadsheet would start a new cell at one.
    quoted_match: ';',
    cast: { boolean: String, string: printable, number: (value) => value.toFixed(8).replace(/\.?0+$/, '') },
  })
}
