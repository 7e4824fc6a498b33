import { writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { plural } from '../core/format/numbers.ts'
import { printable } from '../core/format/text.ts'
import { Refusal } from './errors.ts'
import { configFolder, pathOf } from './folders.ts'
import type { History } from './history/history.ts'
import type { Address } from './page/address.ts'
import type { Query } from './report/query.ts'
import type { Page, View } from './report/view.ts'
import { terminal, warn } from './streams.ts'
import type { Skipped } from './transcripts/files.ts'
import { MAX_LINE_BYTES } from './transcripts/lines/lines.ts'

export type FormatOptions = { short?: boolean; json?: boolean; csv?: boolean; html?: string }

/** Goes up only when a field is removed or changes its meaning. */
const JSON_VERSION = 1
const MAX_SKIPPED_SHOWN = 5

function skippedNote({ path, reason, code, lines = 0, firstLine }: Skipped): string {
  if (reason === 'unreadable') return `Skipped ${path}, which cannot be read (${code}).`
  if (reason === 'unsaved')
    return `History could not be saved in ${path} (${code}), so it lasts only as long as the transcripts.`
  if (reason === 'newer') return `Skipped ${path}, which a newer turnmeter wrote. Update this one.`
  if (reason === 'damaged') {
    return `${path} is damaged, so totals may be too low. All that is whole in it counts. Restore it from a backup, or move it away.`
  }
  const what =
    reason === 'broken' ? plural(lines, 'broken line') : `${plural(lines, 'line')} over ${MAX_LINE_BYTES / 2 ** 20} MiB`
  return `Skipped ${what} in ${path} (${lines > 1 ? 'from ' : ''}line ${firstLine}).`
}

export function skippedNotes(skipped: readonly Skipped[]): string[] {
  const more = skipped.length - MAX_SKIPPED_SHOWN
  const rest = more > 0 ? [`Skipped ${more} more, which --json lists.`] : []
  return [...skipped.slice(0, MAX_SKIPPED_SHOWN).map(skippedNote), ...rest]
}

export function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify({ version: JSON_VERSION, ...value }, null, 2)}\n`)
}

function historyNotes(history: History, skipped = history.skipped): string[] {
  const none = `No requests were found in ${configFolder()}. If Claude Code keeps its files elsewhere, set CLAUDE_CONFIG_DIR.`
  return [...(history.homes.length === 0 ? [none] : []), ...skippedNotes(skipped)]
}

/** `file` is a path, or `-` for standard output. */
export function writeHtml(html: string, file: string): void {
  if (file === '-') return void process.stdout.write(html)
  try {
    writeFileSync(pathOf(file), html)
  } catch (error) {
    throw new Refusal(
      `${file} cannot be written (${(error as NodeJS.ErrnoException).code}). Check its folder and rights.`,
    )
  }
  warn(`Wrote ${pathOf(file)}`)
}

export async function saveHtml(query: Query, opening: Address, file: string): Promise<void> {
  const { pageHtml } = await import('./page/page-html.ts')
  // A skipped file's folder names its project, which the query may have left out.
  const skipped = query.history.skipped.map((one) => ({ ...one, path: basename(one.path) }))
  writeHtml(pageHtml(query, opening, historyNotes(query.history, skipped)), file)
}

/** Each form loads only what it needs, as a status line runs this many times a minute. */
export async function printView(view: View, format: FormatOptions): Promise<void> {
  if (format.json) printJson(view.json())
  else if (format.short) process.stdout.write(`${printable(view.short())}\n`)
  else if (format.csv) process.stdout.write((await import('./report/output/csv.ts')).csvOf(view.csv()))
  else {
    const { drawPage } = await import('./report/output/terminal.ts')
    process.stdout.write(await drawPage(view.page(), terminal()))
  }
}

/** Prints a view of this machine's history, and what was skipped in reading that. */
export async function answer(view: View, history: History, format: FormatOptions): Promise<void> {
  const json = (): object => ({ ...view.json(), skipped: history.skipped })
  const page = (): Page => {
    const own = view.page()
    return { ...own, notes: [...own.notes, ...historyNotes(history)] }
  }
  await printView({ ...view, json, page }, format)
  if (format.short || format.csv) skippedNotes(history.skipped).forEach(warn)
}
