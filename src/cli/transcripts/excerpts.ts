// Words from a transcript, to show a person which turn or call is meant. They are read when asked for, and never kept.
import { type LineHandler, readLines } from './lines/lines.ts'
import { parseRow } from './lines/parse.ts'
import { promptIn } from './rows/prompt.ts'
import { blocksOf, nameIn, type Row } from './rows/row.ts'

const LENGTH = 120

/** The inputs that best tell one call of a tool from another. */
const SUBJECTS = ['file_path', 'command', 'pattern', 'url', 'query', 'description', 'skill']

/** The start of `words`, on one line. */
export function excerptOf(words: string): string {
  return words
    .trim()
    .slice(0, LENGTH)
    .replace(/\s+/g, ' ')
    .replace(/[\ud800-\udbff]$/, '')
}

/** Hands over each line of a transcript, and none of any other file. The figures stand without the words. */
export function readTranscript(path: string, line: LineHandler['line']): void {
  try {
    if (path.endsWith('.jsonl')) readLines(path, { line })
  } catch {
    // The file has gone, or has changed since it was counted.
  }
}

/** A broken line is no row. The report names it among what was skipped. */
export function rowOn(bytes: Buffer, start: number, end: number): Row {
  try {
    return parseRow(bytes, start, end) ?? {}
  } catch {
    return {}
  }
}

function wordsIn(row: Row): string | undefined {
  const prompt = row.type === 'user' && promptIn(row)
  if (prompt) return prompt.command ? `/${prompt.command}` : prompt.text
  const calls = blocksOf((row.data?.message ?? row).message?.content).filter((block) => block?.type === 'tool_use')
  return calls.length === 1 ? SUBJECTS.map((key) => nameIn(calls[0]?.input?.[key])).find(Boolean) : undefined
}

/** The start of the prompt, or the subject of the tool call, on each of `lines`. */
export function excerptsAt(path: string, lines: ReadonlySet<number>): Map<number, string> {
  const excerpts = new Map<number, string>()
  readTranscript(path, (bytes, start, end, number) => {
    const words = lines.has(number) && wordsIn(rowOn(bytes, start, end))
    if (words) excerpts.set(number, excerptOf(words))
  })
  return excerpts
}
