import { structuredPatch } from 'diff'
import { whole } from '../../format/numbers.ts'
import { printable } from '../../format/text.ts'

export type Hunk = { oldStart: number; newStart: number; lines: string[] }

/** The counts are of the whole change, however much of it `source` holds. Without them, it could not be compared. */
export type Diff = { source: string; added?: number; removed?: number; notes: string[] }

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

/** A unified diff within the limits, in which a hunk that was cut short still has a true header. */
export function diffOf(hunks: readonly Hunk[]): Diff {
  const diff = { source: '', added: 0, removed: 0, notes: [] as string[] }
  const drawn: string[] = []
  let [total, kept, characters, isBinary, hasLongLine] = [0, 0, 0, false, false]
  for (const { oldStart, newStart, lines } of hunks) {
    const body: string[] = []
    for (const line of lines) {
      // A backslash marks the note that a file has no final newline.
      if (line[0] === '\\') continue
      total++
      isBinary ||= line.includes('\0')
      if (kept === DIFF_LIMITS.lines || characters >= DIFF_LIMITS.characters) continue
      const text = shown(line)
      hasLongLine ||= line.length > DIFF_LIMITS.lineLength
      kept++
      characters += text.length + 1
      body.push(text)
    }
    diff.added += count(lines, '+')
    diff.removed += count(lines, '-')
    if (body.length === 0) continue
    const header = `@@ -${oldStart},${body.length - count(body, '+')} +${newStart},${body.length - count(body, '-')} @@`
    characters += header.length + 1
    drawn.push(header, ...body)
  }
  if (isBinary) return { source: '', notes: ['Binary content is not shown.'] }
  if (total === 0) diff.notes.push('No lines differ.')
  if (kept < total) diff.notes.push(`Only the first ${whole(kept)} of the diff's ${whole(total)} lines are shown.`)
  if (hasLongLine) diff.notes.push(`Lines are cut at ${DIFF_LIMITS.lineLength} characters.`)
  return { ...diff, source: drawn.join('\n') }
}
