import { structuredPatch } from 'diff'
import { whole } from '../../../core/format/numbers.ts'
import { printable } from '../../../core/format/text.ts'

export type Hunk = { oldStart: number; newStart: number; lines: string[] }

export type Diff = {
  source: string
  /** A screenful of a long `source`, to draw while the host highlights the rest. */
  opening?: string | undefined
  /** Of the whole change, however much of it `source` holds. Absent if it could not be compared. */
  added?: number
  removed?: number
  notes: string[]
}

const OPENING_LINES = 100

/** The host draws at most 100,000 characters at once. */
export const DIFF_LIMITS = { lines: 2000, characters: 80_000, lineLength: 500 }

/** Comparing takes time by the square of this, on Claude Code's own thread. */
const MAX_COMPARED_CHANGES = 500

function marked(text: string, mark: string): string[] {
  const lines = text.split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines.map((line) => mark + line)
}

/** Compares two texts that start at `firstLine`. Past the limit, all of one is shown as replaced by all of the other. */
export function hunksOf(before: string, after: string, firstLine = 1): Hunk[] {
  const ended = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`)
  const options = { context: 3, maxEditLength: MAX_COMPARED_CHANGES }
  const patch = before && after && structuredPatch('', '', ended(before), ended(after), '', '', options)
  const hunks = patch
    ? patch.hunks
    : [{ oldStart: 1, newStart: 1, lines: marked(before, '-').concat(marked(after, '+')) }]
  return hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart: oldStart + firstLine - 1,
    newStart: newStart + firstLine - 1,
    lines,
  }))
}

function count(lines: readonly string[], mark: string): number {
  return lines.reduce((sum, line) => (line[0] === mark ? sum + 1 : sum), 0)
}

function shown(line: string): string {
  const cut = line.length > DIFF_LIMITS.lineLength ? `${line.slice(0, DIFF_LIMITS.lineLength)}…` : line
  return cut.replace(/\r$/, '').split('\t').map(printable).join('\t')
}

/** The first `maxLines` lines as a unified diff, in which a hunk that was cut short still has a true header. */
function unified(hunks: readonly Hunk[], maxLines: number): { source: string; kept: string[] } {
  const drawn: string[] = []
  const kept: string[] = []
  let characters = 0
  for (const { oldStart, newStart, lines } of hunks) {
    const body: string[] = []
    for (const line of lines) {
      if (kept.length === maxLines || characters >= DIFF_LIMITS.characters) break
      // A backslash marks the note that a file has no final newline.
      if (line[0] === '\\') continue
      const text = shown(line)
      kept.push(line)
      body.push(text)
      characters += text.length + 1
    }
    if (body.length === 0) continue
    const header = `@@ -${oldStart},${body.length - count(body, '+')} +${newStart},${body.length - count(body, '-')} @@`
    characters += header.length + 1
    drawn.push(header, ...body)
  }
  return { source: drawn.join('\n'), kept }
}

export function diffOf(hunks: readonly Hunk[]): Diff {
  const lines = hunks.flatMap((hunk) => hunk.lines)
  if (lines.some((line) => line.includes('\0'))) return { source: '', notes: ['Binary content is not shown.'] }
  const { source, kept } = unified(hunks, DIFF_LIMITS.lines)
  const total = lines.length - count(lines, '\\')
  const notes = [
    total === 0 && 'No lines differ.',
    kept.length < total && `Only the first ${whole(kept.length)} of the diff's ${whole(total)} lines are shown.`,
    kept.some((line) => line.length > DIFF_LIMITS.lineLength) &&
      `Lines are cut at ${DIFF_LIMITS.lineLength} characters.`,
  ].filter((note) => note !== false)
  const opening = kept.length > 2 * OPENING_LINES ? unified(hunks, OPENING_LINES).source : undefined
  return { source, opening, added: count(lines, '+'), removed: count(lines, '-'), notes }
}
