import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { dollars, plural } from '../../core/format/numbers.ts'
import { shownUrl } from '../../core/settings/destination.ts'
import { destinationKey } from '../../export/spool/backlog.ts'
import { printJson, skippedNotes } from '../answer.ts'
import { loadOptions, readHistory } from '../ask.ts'
import { readSettings, type SettingsFile } from '../claude-settings.ts'
import { EXIT, Refusal } from '../errors.ts'
import { configFolder, namedConfigFolders } from '../folders.ts'
import type { History } from '../history/history.ts'
import type { LoadOptions } from '../history/load.ts'
import { dayOf } from '../report/calendar.ts'
import { drawPage } from '../report/output/terminal.ts'
import { terminal, warn } from '../streams.ts'
import { useTimezone, type Window, windowOf } from '../window.ts'
import type { BackfillOptions } from './command.ts'
import { readDataFolders } from './evidence/data-folders.ts'
import { Items } from './items.ts'
import { type KeptBatch, Ledger, ledgerFolder, Overtaken } from './ledger.ts'
import { mark } from './markers.ts'
import { isComplete, type Outcome, outcomeJson, outcomePage } from './outcome.ts'
import { plan } from './plan.ts'
import { OLD_STACK_MS } from './repeats.ts'
import { send } from './send.ts'
import { makeSeed, seedIn, sendersOf } from './senders.ts'
import { USUAL_SERIES_LIMIT } from './series-budget.ts'
import { type Setup, setUp } from './setup.ts'
import { survey } from './survey.ts'
import { inTurn } from './turn.ts'
import { Uploader } from './uploader.ts'

type Run = {
  flags: BackfillOptions
  period: Window
  files: SettingsFile[]
  setup: Setup
  loading: LoadOptions
  destination: string
  /** Absent in a dry run. */
  uploader: Uploader | undefined
}

function historyFor({ loading, flags }: Run): Promise<History> {
  if (!flags.dryRun) return readHistory(loading)
  // A cache that has outlived a file would have to be emptied first, so a dry run goes without it.
  const cacheInstead = loading.cacheInstead && join(loading.cacheInstead, randomUUID())
  return readHistory({ ...loading, cacheInstead, index: undefined, isReadOnly: true })
}

/** It is said on every run until the receiver confirms, since what was sent before may never have been stored. */
function unconfirmedNote(batches: readonly KeptBatch[], now: number): string[] {
  const limit = now - OLD_STACK_MS
  if (!batches.some(({ time }) => time < limit)) return []
  return [
    `Warning: what is from before ${dayOf(limit)} may not be stored, since the receiver does not say how old a point ` +
      "it keeps. turnmeter 0.1.0's stack discards it: upgrade the stack, and run this again. " +
      'For another store that lacks a period, widen its window and add --again.',
  ]
}

async function attempt(run: Run): Promise<Outcome> {
  const { flags, period, files, setup, loading, destination, uploader } = run
  // The history comes before the evidence: whatever mod saw one of its records has left its trace by then.
  const [readAt, history] = [Date.now(), await historyFor(run)]
  const items = new Items(history)
  const ledger = new Ledger(ledgerFolder())
  const found = await survey(loading.roots, ledger, destination, flags.newStore === true)
  const now = uploader?.now() ?? Date.now()
  const lastEntry = ledger.entries.findLast((entry) => entry.destination === destination)
  const isConfirmed = uploader?.isConfirmed ?? lastEntry?.isConfirmed ?? false
  const hasNews = !lastEntry || Object.values(found.news).some(({ length }) => length > 0)
  if (uploader && hasNews) ledger.add({ at: now, destination, isConfirmed, batches: [], ...found.news })

  const seed = seedIn(found.folders) ?? (uploader && makeSeed(files))
  const senders = await sendersOf(setup, seed, history.homes, items)
  const facts = { options: setup.options, book: loading.pricing.book, items, senders, ledger, survey: found }
  const seriesLimit = uploader?.seriesLimit ?? USUAL_SERIES_LIMIT
  const planned = plan({ ...facts, flags, period, destination, isConfirmed, seriesLimit, now })
  const [all, { leftOut, excessUsd }] = [[...planned.repeats, ...planned.fresh], planned]
  const notes = skippedNotes(history.skipped)
  if (excessUsd >= 0.005)
    notes.push(`The store has ${dollars(excessUsd)} more than today's prices give. Points cannot be taken back.`)
  const outcome = {
    url: shownUrl(setup.destination.url),
    label: period.label,
    isDryRun: !uploader,
    isConfirmed,
    leftOut,
    notes,
  }
  if (!uploader) return { ...outcome, sent: all, bytes: 0, problem: undefined }

  const until = Math.max(readAt, Math.min(items.lastAt, now))
  for (const { path } of all.length > 0 ? loading.roots : [])
    if (existsSync(path)) mark(path, ledger, { destination, until })
  const { fates, problem } = await send(planned, ledger, uploader, destination)
  const sent = all.filter((batch) => fates.get(batch) === 'delivered')
  for (const batch of all) {
    const fate = fates.get(batch)
    if (fate !== 'delivered') leftOut.addBatch(fate === 'rejected' ? fate : 'undelivered', batch)
  }
  const everSent = ledger.entries.flatMap((entry) => (entry.destination === destination ? entry.batches : []))
  if (!isConfirmed) notes.push(...unconfirmedNote(everSent, now))
  return { ...outcome, sent, bytes: uploader.bytes, problem }
}

async function deliver(run: Run, uploader: Uploader, spools: readonly string[]): Promise<Outcome> {
  let spooled = 0
  try {
    await uploader.greet()
    for (const folder of spools) spooled += await uploader.emptySpool(folder)
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`No history was sent: ${error.message}`) : error
  }
  for (;;) {
    try {
      const outcome = await attempt(run)
      if (spooled > 0)
        outcome.notes.push(`Also delivered ${plural(spooled, 'batch', 'batches')} that the mod had left waiting.`)
      return outcome
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error
    }
  }
}

/** Node reads its certificates as it starts, so those that only Claude Code's settings name need a new process. */
function ranWithCertificates(files: readonly SettingsFile[]): boolean {
  const named = files.map(({ settings }) => settings.env?.NODE_EXTRA_CA_CERTS).findLast(Boolean)
  if (typeof named !== 'string' || named === process.env.NODE_EXTRA_CA_CERTS) return false
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: named }
  process.exitCode = spawnSync(process.execPath, process.argv.slice(1), { env, stdio: 'inherit' }).status ?? EXIT.failed
  return true
}

export async function backfill(periodText: string | undefined, flags: BackfillOptions): Promise<void> {
  if (flags.timezone !== undefined) useTimezone(flags.timezone)
  const period = windowOf(periodText, flags)
  const missing = namedConfigFolders().find((path) => !existsSync(path))
  if (missing) throw new Refusal(`CLAUDE_CONFIG_DIR names ${missing}, which does not exist.`)
  const files = readSettings((problem) => {
    // Going on without that file could send names that it withholds.
    throw new Refusal(problem.replace('is ignored', 'cannot be used'))
  })
  const setup = await setUp(files, flags.headersFile)
  if (!flags.dryRun && ranWithCertificates(files)) return
  const destination = await destinationKey(setup.destination)
  const spools = (await readDataFolders(configFolder())).flatMap((folder) =>
    folder.spools.filter(({ key }) => key === destination),
  )
  const uploader = flags.dryRun ? undefined : new Uploader(setup, spools[0]?.health ?? {})
  const run = { flags, period, files, setup, loading: loadOptions(files), destination, uploader }
  const folders = spools.map(({ spool }) => spool.folder)
  const outcome = await (uploader ? inTurn(ledgerFolder(), () => deliver(run, uploader, folders)) : attempt(run))

  if (flags.json) printJson(outcomeJson(outcome))
  else process.stdout.write(await drawPage(outcomePage(outcome), terminal()))
  if (outcome.isDryRun || isComplete(outcome)) return
  process.exitCode = EXIT.failed
  warn(`Not all was delivered${outcome.problem ? `: ${outcome.problem}` : '.'} Running this again sends nothing twice.`)
}
