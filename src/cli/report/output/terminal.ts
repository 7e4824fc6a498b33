import { createColors } from 'picocolors'
import { printable } from '../../../core/format/text.ts'
import type { Page, Table } from '../view.ts'

export type Terminal = { columns: number; hasColor: boolean }

type Measure = (text: string) => number

const GAP = '  '
/** Between two things that stand side by side. */
const GUTTER = GAP.repeat(3)
/** Other columns are dropped before a name is cut below this, and nothing is cut below the least. */
const TEXT_WIDTH = { most: 60, fair: 20, least: 6 }
const PROSE_WIDTH = 120

/** Loading the Unicode tables takes longer than all the rest of the drawing. */
async function measureFor(texts: string[]): Promise<Measure> {
  const isPlain = (text: string): boolean => /^[ -~…]*$/.test(text)
  if (texts.every(isPlain)) return (text) => text.length
  const { default: stringWidth } = await import('string-width')
  return (text) => (isPlain(text) ? text.length : stringWidth(text))
}

function shorten(text: string, { width, isProse }: Pick<Fitted, 'width' | 'isProse'>, measure: Measure): string {
  if (measure(text) <= width) return text
  const characters = [...text]
  for (let kept = Math.min(characters.length, width) - 1; kept > 0; kept--) {
    const head = isProse ? kept : Math.floor(kept / 2)
    const short = `${characters.slice(0, head).join('')}…${characters.slice(characters.length - kept + head).join('')}`
    if (measure(short) <= width) return short
  }
  return '…'
}

export function wrap(text: string, width: number, indent = '', measure: Measure = (word) => word.length): string[] {
  const lines: string[] = []
  for (const word of text.split(' ')) {
    const line = lines.at(-1)
    if (line === undefined) lines.push(word)
    else if (measure(`${line} ${word}`) <= Math.min(width, PROSE_WIDTH)) lines[lines.length - 1] = `${line} ${word}`
    else lines.push(indent + word)
  }
  return lines
}

type Fitted = Table['columns'][number] & { index: number; width: number }

function fit({ columns, rows }: Table, room: number, measure: Measure): Fitted[] {
  let kept = columns.map((column, index): Fitted => {
    const width = rows.reduce((most, row) => Math.max(most, measure(row[index] ?? '')), column.heading.length)
    return { ...column, index, width: column.isText ? Math.min(width, TEXT_WIDTH.most) : width }
  })
  const needed = (text?: number): number =>
    kept.reduce((sum, { isText, width, fairWidth = TEXT_WIDTH.fair }) => {
      return sum + GAP.length + (isText ? Math.min(width, text ?? fairWidth) : width)
    }, -GAP.length)
  for (const column of kept.filter(({ spare }) => spare).sort((a, b) => (b.spare ?? 0) - (a.spare ?? 0))) {
    if (needed() > room) kept = kept.filter((other) => other !== column)
  }
  let text = TEXT_WIDTH.most
  while (text > TEXT_WIDTH.least && needed(text) > room) text--
  return kept.map((column) => (column.isText ? { ...column, width: Math.min(column.width, text) } : column))
}

function tableLines(table: Table, room: number, measure: Measure): string[] {
  const columns = fit(table, room, measure)
  return [table.columns.map(({ heading }) => heading), ...table.rows].map((row) =>
    columns
      .map((column) => {
        const { index, width, isText } = column
        const cell = shorten(row[index] ?? '', column, measure)
        const padding = ' '.repeat(width - measure(cell))
        return isText ? cell + padding : padding + cell
      })
      .join(GAP)
      .trimEnd(),
  )
}

/** Two columns of figures where there is room, and one where there is not. */
function figureLines(figures: Page['figures'], room: number, bold: (text: string) => string): string[] {
  const [labels, values] = [0, 1].map((side) => Math.max(...figures.map((figure) => figure[side]?.length ?? 0)))
  const width = (labels ?? 0) + GAP.length + (values ?? 0)
  const cells = figures.map(([label, value]) => {
    return label + ' '.repeat(Math.max(1, Math.min(width, room) - label.length - value.length)) + bold(value)
  })
  if (width * 2 + GUTTER.length > room) return cells
  const half = Math.ceil(cells.length / 2)
  return cells.slice(0, half).map((cell, row) => [cell, ...cells.slice(half + row, half + row + 1)].join(GUTTER))
}

/** A table with its title. Each line keeps its colour apart from its text, so that it can be measured. */
type Block = { lines: Array<{ text: string; paint: (text: string) => string }>; width: number; notes: string[] }

function sideBySide(left: Block, right: Block, measure: Measure): Block {
  const none = { text: '', paint: String }
  const lines = Array.from({ length: Math.max(left.lines.length, right.lines.length) }, (_, row) => {
    const [first, second] = [left.lines[row] ?? none, right.lines[row] ?? none]
    const padding = ' '.repeat(left.width - measure(first.text)) + GUTTER
    return { text: (first.paint(first.text) + padding + second.paint(second.text)).trimEnd(), paint: String }
  })
  return { lines, width: Infinity, notes: [...left.notes, ...right.notes] }
}

export async function drawPage(page: Page, { columns, hasColor }: Terminal): Promise<string> {
  const { bold, dim, cyan } = createColors(hasColor)
  const { lead = [] } = page
  const closing = page.closing === undefined ? [] : [page.closing]
  const tables = page.tables
    .filter(({ rows }) => rows.length > 0)
    .map((table) => ({ ...table, rows: table.rows.map((row) => row.map(printable)) }))
  const measure = await measureFor([
    page.title,
    ...lead,
    ...page.notes,
    ...closing,
    ...tables.flatMap(({ rows, notes }) => [...rows.flat(), ...notes]),
  ])
  const prose = (texts: string[]): string[] => texts.flatMap((text) => wrap(printable(text), columns, GAP, measure))

  function blockOf(table: Table): Block {
    const isDim = (row: number): boolean => row === 0 || table.rows[row - 1]?.[0] === ''
    const lines = [
      ...prose([table.title]).map((text) => ({ text, paint: (title: string) => bold(cyan(title)) })),
      ...tableLines(table, columns, measure).map((text, row) => ({ text, paint: isDim(row) ? dim : String })),
    ]
    return { lines, width: lines.reduce((most, { text }) => Math.max(most, measure(text)), 0), notes: table.notes }
  }

  const blocks: Block[] = []
  for (const table of tables) {
    const [before, block] = [blocks.at(-1), blockOf(table)]
    const fitsBeside = table.isBeside && before && before.width + GUTTER.length + block.width < columns
    if (fitsBeside) blocks[blocks.length - 1] = sideBySide(before, block, measure)
    else blocks.push(block)
  }
  // A session's title may have no space to wrap at.
  const leadLines = prose(lead).map((line) => shorten(line, { width: columns, isProse: true }, measure))
  const paragraphs = [
    [...prose([page.title]).map(bold), ...leadLines],
    figureLines(page.figures, columns, bold),
    ...blocks.flatMap(({ lines, notes }) => [lines.map(({ text, paint }) => paint(text)), prose(notes)]),
    prose(page.notes).map(dim),
    prose(closing),
  ]
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n')
}
