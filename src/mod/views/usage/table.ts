import { printable } from '../../../core/format/text.ts'
import { dim, type Row } from '../rows.ts'

/** Of two columns that do not both fit, the one with the higher `spare` goes. */
export type Column<T> = readonly [heading: string, cell: (item: T) => string, spare?: number]

/** Figures make way for a model's name, or for one with a time before it. A longer name is cut. */
const NAME_CELLS = { least: 18, most: 26 }
const GAP = 2

/** A heading over rows of a name and right-aligned figures, within `room` cells. */
export function table<T>(
  title: string,
  items: readonly T[],
  nameOf: (item: T) => string,
  columns: ReadonlyArray<Column<T>>,
  room: number,
): Row[] {
  if (items.length === 0) return []
  let shown = columns.map(([heading, cell, spare = 0]) => {
    const cells = [heading, ...items.map(cell)]
    return { cells, spare, width: GAP + Math.max(...cells.map((text) => text.length)) }
  })
  const names = items.map((item) => printable(nameOf(item)))
  const longest = Math.max(NAME_CELLS.least, ...names.map((name) => name.length))
  const left = (): number => shown.reduce((cells, column) => cells - column.width, room)
  while (left() < Math.min(NAME_CELLS.most, longest) && shown.some((column) => column.spare)) {
    const most = Math.max(...shown.map((column) => column.spare))
    shown = shown.filter((column) => column.spare < most)
  }
  const width = Math.max(1, left())
  const figures = (row: number): string => shown.map((column) => column.cells[row]?.padStart(column.width)).join('')
  return [
    { name: [title, 'bold'], width, spans: [dim(figures(0))] },
    ...names.map((name, row) => ({ name, width, spans: [figures(row + 1)] })),
  ]
}
