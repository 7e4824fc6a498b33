import { whole } from '../../../core/format/numbers.ts'
import type { Column, Table } from '../../report/view.ts'
import type { Address } from '../address.ts'
import { type CardOptions, type Child, card, element, fill, link, notes } from './elements.ts'
import { currentVisit } from './visits.ts'

export type TableOptions<Row> = CardOptions & {
  /** How many rows are shown at first. */
  top: number
  /** Makes each row a link. */
  to?(row: Row): Address
  /** Draws a bar behind each row. */
  size?(row: Row): number
  /** Lines under a row, across the table. */
  under?(row: Row): string[]
  notes?: string[]
}

/** A press on "Show more" adds this many rows, so that a table of thousands never holds the browser up. */
const MORE_ROWS = 100

/** Text of up to this many characters stays on one line. */
const SHORT_TEXT = 24

/** Hides spare columns, the most spare first, and then wraps all text, until the table fits. Cost is never spare. */
function fit(table: HTMLTableElement): void {
  const fits = (): boolean => table.offsetWidth <= (table.parentElement as HTMLElement).clientWidth
  const cells = [...table.querySelectorAll<HTMLElement>('[data-spare]')]
  const spareOf = (cell: HTMLElement): number => Number(cell.dataset.spare)
  for (const cell of cells) cell.hidden = false
  for (const spare of [...new Set(cells.map(spareOf))].sort((a, b) => b - a)) {
    if (fits()) return
    for (const cell of cells) cell.hidden ||= spareOf(cell) === spare
  }
  if (!fits()) table.classList.add('tight')
}

export function fitTables(): void {
  document.querySelectorAll('table').forEach(fit)
}

function attributesOf({ isText, spare }: Column<never>, text = ''): Record<string, string | undefined> {
  const isLong = text.length > SHORT_TEXT
  return { class: isText ? (isLong ? 'text long' : 'text') : undefined, 'data-spare': spare?.toString() }
}

/** One of the command's own tables, which must have all its rows. `options` know a row by its place. */
export function reportCard({ title, columns, rows, sizes }: Table, options: TableOptions<number>): Child {
  const byPlace = columns.map((column, index) => ({ ...column, cell: (row: number) => rows[row]?.[index] ?? '' }))
  return tableCard(title, [...rows.keys()], byPlace, { size: sizes && ((row) => sizes[row] ?? 0), ...options })
}

/** Nothing, where there are no rows. */
export function tableCard<Row>(
  title: string,
  rows: readonly Row[],
  columns: ReadonlyArray<Column<Row>>,
  options: TableOptions<Row>,
): Child {
  if (rows.length === 0) return undefined
  const { top, to, size, under } = options
  const largest = rows.reduce((most, row) => Math.max(most, size?.(row) ?? 0), 0)
  const headings = columns.map((column) => element('th', { ...attributesOf(column), scope: 'col' }, column.heading))
  const body = element('tbody', {})
  const table = element('table', {}, element('thead', {}, element('tr', {}, ...headings)), body)
  const count = element('span', {})
  const button = element('button', { type: 'button' }, 'Show more')
  const more = element('p', { class: 'more' }, count, button)
  let shown = 0

  function linesOf(row: Row): HTMLElement[] {
    const cells = columns.map((column, index) => {
      const text = column.cell(row)
      return element('td', attributesOf(column, text), to && index === 0 ? link(to(row), text) : text)
    })
    const line = element('tr', { class: to && 'linked' }, ...cells)
    if (size && largest > 0) line.style.setProperty('--size', `${(100 * size(row)) / largest}%`)
    const colspan = `${columns.length}`
    const below = under?.(row) ?? []
    return [line, ...below.map((text) => element('tr', { class: 'under' }, element('td', { colspan }, text)))]
  }

  function showUpTo(last: number): void {
    for (const row of rows.slice(shown, last)) body.append(...linesOf(row))
    shown = Math.min(last, rows.length)
    fill(count, `${whole(shown)} of ${whole(rows.length)}`)
    more.hidden = shown === rows.length
  }

  button.addEventListener('click', () => {
    const firstNew = body.rows.length
    showUpTo(shown + MORE_ROWS)
    currentVisit().rows.set(title, shown)
    fit(table)
    body.rows[firstNew]?.querySelector('a')?.focus({ preventScroll: true })
  })
  // The whole row is a target for the pointer, unless its text is being selected.
  body.addEventListener('click', ({ target }) => {
    const isPlain = !(target as Element).closest('a') && getSelection()?.isCollapsed
    if (isPlain) (target as Element).closest('tr')?.querySelector('a')?.click()
  })
  showUpTo(currentVisit().rows.get(title) ?? top)
  return card(title, options, element('div', { class: 'table' }, table), more, ...notes(options.notes ?? []))
}
