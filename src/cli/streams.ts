import { percent } from '../core/format/numbers.ts'
import { printable } from '../core/format/text.ts'
import type { Terminal } from './report/output/terminal.ts'

const PROGRESS_AFTER_MS = 400
const PROGRESS_EVERY_MS = 100
const CLEAR_LINE = '\r\x1b[K'

export function warn(text: string): void {
  process.stderr.write(`turnmeter: ${printable(text)}\n`)
}

export function terminal(): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env
  const { isTTY = false, columns } = process.stdout
  const wantsColor = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : isTTY && TERM !== 'dumb'
  return { columns: Number(COLUMNS) > 0 ? Number(COLUMNS) : columns || Infinity, hasColor: !NO_COLOR && wantsColor }
}

/** Shows how far `work` has got, if it takes a while and someone is watching. */
export async function withProgress<T>(work: (onProgress: (share: number) => void) => Promise<T>): Promise<T> {
  let dueAt = Date.now() + PROGRESS_AFTER_MS
  let isShown = false
  try {
    return await work((share) => {
      if (Date.now() < dueAt || !process.stderr.isTTY || process.env.TERM === 'dumb') return
      process.stderr.write(`${CLEAR_LINE}Reading transcripts: ${percent(share)}`)
      dueAt = Date.now() + PROGRESS_EVERY_MS
      isShown = true
    })
  } finally {
    if (isShown) process.stderr.write(CLEAR_LINE)
  }
}
