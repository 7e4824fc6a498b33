// The record of what backfills have sent. Each request is written down before it leaves, and its outcome after.
import { randomUUID } from 'node:crypto'
import { linkSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import type { Sealed } from '../../export/batch/encoder.ts'
import type { Fate } from '../../export/delivery/deliver-batches.ts'
import type { Amounts } from '../../export/session-note.ts'
import { Refusal } from '../errors.ts'
import { historyFolder } from '../folders.ts'
import { listSaved, saveFile } from '../save-file.ts'
import { ifPresent, readJson } from './claude-files.ts'
import type { Doubt } from './evidence/doubts.ts'
import type { Naming } from './senders.ts'

const VERSION = 1

/** What a batch holds of one record of the history. `count` is 1 the first time, and 0 when it only adds to that. */
export type Part = [key: number, account: number, count: number, ...amounts: Amounts]

/** Its time is its own among all of the ledger's batches. `naming` stands for the options that shaped its names. */
export type KeptBatch = Sealed & { naming: Naming; parts: Part[] }

export type Entry = {
  /** On the collector's clock. */
  at: number
  destination: string
  /** Whether the receiver said that it takes a backfill. */
  isConfirmed: boolean
  batches: KeptBatch[]
  /** The destinations that the user has said are other stores. */
  otherStores?: string[]
  /** Doubts whose traces may not last. */
  doubts?: Doubt[]
}

/** Without one, the batches may or may not have arrived. */
export type Receipt = { at: number; fates: Fate[] }

/** One sending of a batch. `doneAt` is absent if it may have gone on until the next run. */
export type Attempt = Pick<Entry, 'at' | 'destination' | 'isConfirmed'> & { fate: Fate; doneAt: number | undefined }

export type PastBatch = { batch: KeptBatch; attempts: Attempt[] }

/** Another run has added an entry since this one read the ledger. */
export class Overtaken extends Error {}

export const ledgerFolder = (): string => join(dirname(historyFolder()), 'backfill')

function readEntry(path: string): Entry {
  let entry: Entry & { version: number }
  try {
    entry = JSON.parse(`${gunzipSync(readFileSync(path))}`)
  } catch {
    throw new Refusal(`${path} is missing or damaged, so what was sent before is not known. Restore it from a backup.`)
  }
  if (entry.version !== VERSION) throw new Refusal(`A newer turnmeter wrote ${path}. Update this one.`)
  return entry
}

export class Ledger {
  readonly entries: Entry[] = []
  /** By their time. */
  readonly batches = new Map<number, PastBatch>()

  constructor(private readonly folder: string) {
    const numbers = (ifPresent(folder, listSaved) ?? []).map((name) => Number(/^(\d+)\./.exec(name)?.[1] ?? 0))
    const last = numbers.reduce((a, b) => Math.max(a, b), 0)
    for (let number = 1; number <= last; number++) {
      const entry = readEntry(this.pathOf(number, 'json.gz'))
      const receipt = readJson<Receipt>(this.pathOf(number, 'receipt'))
      this.entries.push(entry)
      for (const [index, batch] of entry.batches.entries()) {
        const { at, destination, isConfirmed } = entry
        const past = this.batches.get(batch.time) ?? { batch, attempts: [] }
        past.attempts.push({
          at,
          destination,
          isConfirmed,
          fate: receipt?.fates?.[index] ?? 'kept',
          doneAt: receipt?.at,
        })
        this.batches.set(batch.time, past)
        // A repeat is the same batch, which need not be in memory twice.
        entry.batches[index] = past.batch
      }
    }
  }

  /** Answers the entry's number. Of two runs that planned from the same entries, only one can add the next. */
  add(entry: Entry): number {
    const number = this.entries.length + 1
    const draft = join(this.folder, `.draft-${process.pid}-${randomUUID()}`)
    try {
      saveFile(draft, [gzipSync(JSON.stringify({ version: VERSION, ...entry }))])
      // Unlike a rename, a link never replaces a file.
      linkSync(draft, this.pathOf(number, 'json.gz'))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === 'EEXIST') throw new Overtaken()
      throw new Refusal(`${this.folder} cannot be written (${code}). Nothing is sent that is not recorded there first.`)
    } finally {
      rmSync(draft, { force: true })
    }
    this.entries.push(entry)
    return number
  }

  settle(number: number, receipt: Receipt): void {
    saveFile(this.pathOf(number, 'receipt'), [Buffer.from(JSON.stringify(receipt))])
  }

  private pathOf(number: number, ending: string): string {
    return join(this.folder, `${number}.${ending}`)
  }
}
