import { percent } from '../core/format/numbers.ts'
import { printable } from '../core/format/text.ts'
import type { Terminal } from './report/output/terminal.ts'

const PROGRESS_AFTER_MS = 400
const PROGRESS_EVERY_MS = 100
const CLEAR_LINE = '\r\x1b[K'
const BAR_CELLS = { most: 30, least: 5 }
/** Room for the ^C that a terminal echoes, and the cursor. A line that wrapped could not be cleared. */
const BAR_MARGIN = 3
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const

let isBarShown = false

function clearBar(): void {
  if (isBarShown) process.stderr.write(CLEAR_LINE)
  isBarShown = false
}

export function warn(text: string): void {
  clearBar()
  process.stderr.write(`turnmeter: ${printable(text)}\n`)
}

export function terminal(): Terminal {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env
  const { isTTY = false, columns } = process.stdout
  const wantsColor = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : isTTY && TERM !== 'dumb'
  return { columns: Number(COLUMNS) > 0 ? Number(COLUMNS) : columns || Infinity, hasColor: !NO_COLOR && wantsColor }
}

function barOf(label: string, share: number, room: number): string {
  const figure = percent(share).padStart('100%'.length)
  const cells = Math.min(BAR_CELLS.most, room - `${label} [] ${figure}`.length)
  if (cells < BAR_CELLS.least) return `${label.split(' ')[0]} ${figure}`.slice(0, Math.max(0, room))
  return `${label} [${'#'.repeat(Math.floor(share * cells)).padEnd(cells, '-')}] ${figure}`
}

/** Node hears of a signal once in each turn of its event loop, and two immediates span a whole turn. */
function hearSignals(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)))
}

/**
 * Shows how far `work` has got, if it takes a while and someone is watching. Work that keeps the main thread busy
 * should await what `onProgress` answers, or Ctrl-C takes effect only when it ends.
 */
export async function withProgress<T>(
  work: (onProgress: (share: number) => Promise<void> | undefined) => Promise<T>,
  label = 'Reading transcripts',
): Promise<T> {
  let dueAt = Date.now() + PROGRESS_AFTER_MS
  let isListening = false

  function finish(signal?: NodeJS.Signals): void {
    clearBar()
    for (const name of STOP_SIGNALS) process.off(name, finish)
    // Dying of the signal itself tells a shell to stop the script or loop around this run too.
    if (signal) process.kill(process.pid, signal)
  }

  try {
    return await work((share) => {
      if (Date.now() < dueAt || !process.stderr.isTTY || process.env.TERM === 'dumb') return undefined
      if (!isListening) for (const name of STOP_SIGNALS) process.on(name, finish)
      isListening = true
      isBarShown = true
      // A file can grow while it is read.
      process.stderr.write(
        CLEAR_LINE + barOf(label, Math.min(share || 0, 1), (process.stderr.columns || 80) - BAR_MARGIN),
      )
      dueAt = Date.now() + PROGRESS_EVERY_MS
      return hearSignals()
    })
  } finally {
    if (isListening) await hearSignals().then(() => finish())
  }
}
