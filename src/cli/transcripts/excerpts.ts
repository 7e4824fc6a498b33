// Words from a transcript, to show a person which turn or call is meant. They are read when asked for, and never kept.
import { readLines } from './lines/lines.ts'
import { parseRow } from './lines/parse.ts'
import { promptIn } from './rows/prompt.ts'
import { blocksOf, nameIn, type Row } from './rows/row.ts'

const LENGTH = 120

/** The inputs that best tell one call of a tool from another. */
const SUBJECTS = ['file_path', 'command', 'pattern', 'url', 'query', 'description', 'skill']

function wordsIn(row: Row = {}): string | undefined {
  const prompt = row.type === 'user' && promptIn(row)
  if (prompt) return prompt.command ? `/${prompt.command}` : prompt.text
  const calls = blocksOf((row.data?.message ?? row).message?.content).filter((block) => block?.type === 'tool_use')
  return calls.length === 1 ? SUBJECTS.map((key) => nameIn(calls[0]?.input?.[key])).find(Boolean) : undefined
}

/** The start of the prompt, or the subject of the tool call, on each of `lines`. */
export function excerptsAt(path: string, lines: ReadonlySet<number>): Map<number, string> {
  const excerpts = new Map<number, string>()
  try {
    readLines(path, {
      line(bytes, start, end, number) {
        const words = lines.has(number) && wordsIn(parseRow(bytes, start, end))
        if (words) excerpts.set(number, words.trim().slice(0, LENGTH).replace(/\s+/g, ' '))
      },
    })
  } catch {
    // The file has changed since it was counted, and the figures stand without the words.
  }
  return excerpts
}
