import { rmSync } from 'node:fs'
import { plural } from '../core/format/numbers.ts'
import { printable } from '../core/format/text.ts'
import { skippedNotes } from './answer.ts'
import { type QueryOptions, queryFor } from './ask.ts'
import { isConfirmed } from './confirm.ts'
import { misuse, Refusal } from './errors.ts'
import { cacheFolder, historyFolder } from './folders.ts'
import { forgetIn } from './history/forget.ts'
import { ruleFor } from './history/store/forgotten.ts'
import { sumsOf } from './report/query.ts'
import { costText } from './report/spend.ts'
import { Totals } from './report/totals.ts'
import { findRoots } from './roots.ts'
import { warn } from './streams.ts'

/** Erases a period or a project, up to now, from the history, the journal and the index. */
export async function forget(period: string | undefined, options: QueryOptions & { yes?: boolean }): Promise<void> {
  if ([period, options.since, options.until, options.project].every((given) => given === undefined)) {
    throw misuse('Say what to forget: a period such as 2026-06, --project NAME, or all.')
  }
  const query = await queryFor(period, { ...options, index: true })
  const { since, until, projects } = query.filter
  const { spend } = new Totals(sumsOf(query))
  const what = `${plural(spend.requests, 'request')} (${costText(spend)}), ${query.label}`
  const where = projects ? ` in ${[...projects].join(', ')}` : ''
  if (!options.yes && !(await isConfirmed(`Forget ${what}${where}? It cannot be undone.`))) {
    throw new Refusal('Nothing was forgotten.')
  }
  // A worktree that is gone by the time its transcript is read again may no longer be known as the project's.
  const places =
    projects &&
    query.history.homes.flatMap(({ project, directory }) => (projects.has(project) ? [project, directory] : []))
  const rule = ruleFor(since, Math.min(until, Date.now()), places && new Set(places))
  const left = findRoots().flatMap((root) => forgetIn(root, historyFolder(), rule))
  rmSync(cacheFolder(), { recursive: true, force: true })
  skippedNotes(left).forEach(warn)
  if (left.length > 0) throw new Refusal('No report will show it, but those files may still hold some of it.')
  process.stdout.write(`${printable(`Forgot ${what}.`)} Claude Code's own transcripts are untouched.\n`)
}
