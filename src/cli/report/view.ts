// What a command has to say, apart from how it is shown.

export type Column<Row> = {
  heading: string
  cell(row: Row): string
  /** Text is set left, and is shortened in a narrow window. A number never is. */
  isText?: boolean
  /** Prose loses its end. A name loses its middle, as paths and MCP tools differ at the end. */
  isProse?: boolean
  /** Other columns are dropped before this one is cut below this width. */
  fairWidth?: number
  /** A narrow window drops the column with the highest number first. Without one, a column stays. */
  spare?: number
}

export type Table = {
  title: string
  columns: Array<Omit<Column<never>, 'cell'>>
  /** A row whose first cell is empty is a detail of the row above. */
  rows: string[][]
  /** What a bar beside each row would measure, where bars can be drawn. */
  sizes?: number[] | undefined
  notes: string[]
  /** Whether it stands beside the table before it, where there is room for both. */
  isBeside?: boolean
}

export type Page = {
  title: string
  /** Lines under the title. */
  lead?: string[]
  figures: Array<readonly [label: string, value: string]>
  tables: Table[]
  notes: string[]
  /** What to do next, which stands last and apart from the notes. */
  closing?: string | undefined
}

export type CsvRow = Record<string, string | number | boolean | null | undefined>

/** Each form is worked out only when it is asked for. */
export type View = {
  short(): string
  page(): Page
  json(): object
  csv(): { columns: readonly string[]; rows: CsvRow[] }
}

export function tableOf<Row>(
  title: string,
  rows: readonly Row[],
  columns: ReadonlyArray<Column<Row>>,
  { top = Infinity, notes = [], size }: { top?: number; notes?: string[]; size?(row: Row): number } = {},
): Table {
  return {
    title: rows.length > top ? `${title} (${top} of ${rows.length})` : title,
    columns: columns.map(({ cell: _, ...column }) => column),
    rows: rows.slice(0, top).map((row) => columns.map((column) => column.cell(row))),
    sizes: size && rows.slice(0, top).map(size),
    notes,
  }
}

/** The column, unless it is empty in every row that is shown. */
export function ifAnyCell<Row>(column: Column<Row>, shown: readonly Row[]): Array<Column<Row>> {
  return shown.some((row) => column.cell(row) !== '') ? [column] : []
}
