// The top advice for the whole machine, kept beside the index so that a report need not replay anything.
// It is worked out again each day, whenever the index is, and as soon as there is a sign that it has been followed.
import { readFileSync, statSync } from 'node:fs'
import { hash } from '../../core/hash.ts'
import { readSettings, type SettingsFile, variablesIn } from '../claude-settings.ts'
import { TooLarge } from '../heap.ts'
import { EVERYTHING } from '../history/filter.ts'
import { Outdated } from '../history/store/segment.ts'
import { dayOf } from '../report/calendar.ts'
import { eachPriced, type Query } from '../report/query.ts'
import { saveFile } from '../save-file.ts'
import { stampOf } from '../transcripts/files.ts'
import { ENOUGH } from './advice.ts'
import type { Choice } from './change.ts'
import { latestAdvice } from './latest-advice.ts'
import { lifetimeWritten } from './scope.ts'
import { headline, verdictOf } from './wording.ts'

const FORMAT_VERSION = 1
const NO_ADVICE = '"turnmeter advise" says which setting would save how much.'

/** `line` is for `advise --short`, and `closing` ends a report. */
type Words = { line: string; closing: string }

/** `top` is what was advised, and `stamps` those of the files that take it. */
type Kept = Words & { version: number; key: number; at: number; top?: Choice | undefined; stamps: string }

function stampsOf(paths: readonly string[] = []): string {
  return paths
    .map((path) => statSync(path, { throwIfNoEntry: false }))
    .map((stats) => stats && stampOf(stats, 0))
    .join()
}

function keyOf({ path, key }: NonNullable<Query['index']>, files: readonly SettingsFile[]): number {
  const variables = Object.entries(variablesIn(files)).filter(([name]) => /PROMPT_CACH|COMPACT/.test(name))
  return hash(JSON.stringify([key, stampsOf([path]), dayOf(Date.now()), files, variables.sort()]))
}

/** A job's command or a project's settings show only in the requests that have been made since. */
function mayBeFollowed(query: Query, { top, at, stamps }: Kept): boolean {
  if (!top?.scope) return false
  const { scope, value, byHand } = top
  let isSeen = stampsOf(byHand?.files) !== stamps
  eachPriced({ ...query, filter: { since: at, until: Infinity } }, (request) => {
    isSeen ||= lifetimeWritten(request, scope) === value
  })
  return isSeen
}

function readKept(path: string, key: number, query: Query): Words | undefined {
  try {
    const kept: Kept = JSON.parse(readFileSync(path, 'utf8'))
    const isWhole = typeof kept.line === 'string' && typeof kept.closing === 'string'
    return kept.version === FORMAT_VERSION && kept.key === key && isWhole && !mayBeFollowed(query, kept)
      ? kept
      : undefined
  } catch {
    return undefined
  }
}

function keep(path: string, kept: Kept): void {
  try {
    saveFile(path, [Buffer.from(JSON.stringify(kept))])
  } catch {
    // A full or read-only disk costs the next run time, and nothing else.
  }
}

/** Whatever the query selects, since a setting holds for every project from now on. */
export function keptAdvice(query: Query): Words {
  // Whatever is wrong with them has been said.
  const files = readSettings(() => {})
  const place = query.index && { path: `${query.index.path}-advice`, key: keyOf(query.index, files) }
  const kept = place && readKept(place.path, place.key, query)
  if (kept) return kept

  const { findings, requests, lastAt, firstDay } = latestAdvice({ ...query, filter: EVERYTHING }, files)
  const [best] = findings.advice
  const said = best ? headline(best, findings) : verdictOf(findings, requests)
  const words = {
    line: `${firstDay ? `since ${firstDay}` : 'all time'}: ${said}`,
    closing: best ? `${said}. "turnmeter advise${firstDay ? ` --since ${firstDay}` : ''}" says why.` : NO_ADVICE,
  }
  // So few are quick to go through, and the next request may make them enough.
  if (!place || requests < ENOUGH.requests) return words
  const top = best && { setting: best.setting, value: best.value, scope: best.scope, byHand: best.byHand }
  keep(place.path, {
    version: FORMAT_VERSION,
    key: place.key,
    at: Math.min(lastAt + 1, Date.now()),
    top,
    stamps: stampsOf(top?.byHand?.files),
    ...words,
  })
  return words
}

/** A report's last line. Its figures need no records, so it is shown even if those are damaged or too many. */
export function adviceLine(query: Query): string {
  try {
    return keptAdvice(query).closing
  } catch (error) {
    if (error instanceof Outdated || error instanceof TooLarge) return NO_ADVICE
    throw error
  }
}
