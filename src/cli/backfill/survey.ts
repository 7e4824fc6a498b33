// Gathers, from every config folder and from the ledger, what this store may have already.
import { join } from 'node:path'
import { plural } from '../../core/format/numbers.ts'
import { Refusal } from '../errors.ts'
import { configFolder, historyFolder } from '../folders.ts'
import { configFoldersOf, type Root } from '../roots.ts'
import { type DataFolder, readDataFolders } from './evidence/data-folders.ts'
import type { Doubt } from './evidence/doubts.ts'
import { Evidence, readTraces } from './evidence/evidence.ts'
import { readNotes } from './evidence/notes.ts'
import type { Entry, Ledger } from './ledger.ts'
import { lostConfigDoubts, lostLedgerDoubts } from './markers.ts'

export type Survey = {
  evidence: Evidence
  /** Those of the config folder whose settings count come first. */
  folders: DataFolder[]
  /** Whether what went to a destination may be in this store. */
  counts(key: string): boolean
  /** What the ledger does not have yet, and later runs need. */
  news: Pick<Entry, 'otherStores' | 'doubts'>
}

/** The addresses that `--new-store` rules out. One that never answered can have had its batches moved here. */
async function earlierStores(configs: readonly string[], ledger: Ledger, destination: string): Promise<string[]> {
  const keys = new Set(ledger.entries.map((entry) => entry.destination))
  for (const config of configs) for (const note of (await readNotes(config)).whole) keys.add(note.destination)
  const folders = (await Promise.all(configs.map(readDataFolders))).flat()
  for (const { key, spool, health } of folders.flatMap(({ spools }) => spools)) {
    const { batches } = await spool.backlog()
    if (key !== destination && batches > 0) {
      throw new Refusal(
        `${plural(batches, 'batch', 'batches')} for ${health.url ?? 'another address'} could still be adopted, and would then count twice. Let the mod deliver them, or delete ${spool.folder}.`,
      )
    }
    if (health.lastSuccessAt === undefined && health.lastProblem) keys.delete(key)
    else keys.add(key)
  }
  return [...keys].filter((key) => key !== destination)
}

export async function survey(
  roots: readonly Root[],
  ledger: Ledger,
  destination: string,
  isNewStore: boolean,
): Promise<Survey> {
  const configs = [...new Set([configFolder(), ...roots.flatMap(configFoldersOf)])]
  const ruledOut = ledger.entries.flatMap((entry) =>
    entry.destination === destination ? (entry.otherStores ?? []) : [],
  )
  const otherStores = isNewStore ? await earlierStores(configs, ledger, destination) : []
  const others = new Set([...ruledOut, ...otherStores])
  const counts = (key: string): boolean => !others.has(key)

  const traces = await Promise.all(configs.map((config) => readTraces(config, counts, Date.now())))
  const notes = traces.flatMap((trace) => trace.notes)
  const found: Doubt[] = [
    ...traces.flatMap(({ doubts }) => doubts),
    ...roots.flatMap(({ path, id }) =>
      lostConfigDoubts(path, join(historyFolder(), id), traces[configs.indexOf(path)]?.notes ?? []),
    ),
  ]
  // A run makes the data folder if there is none, which hides that one was deleted.
  const kept = ledger.entries.flatMap(({ doubts = [] }) => doubts)
  const isKept = ({ from, until }: Doubt): boolean => kept.some((doubt) => doubt.from <= from && doubt.until >= until)
  const unmarked = configs.flatMap((config) => lostLedgerDoubts(config, ledger, (key) => key === destination))
  return {
    evidence: new Evidence(notes, [...found, ...kept, ...unmarked], destination, counts),
    folders: traces.flatMap(({ folders }) => folders),
    counts,
    news: {
      otherStores: otherStores.filter((key) => !ruledOut.includes(key)),
      doubts: found.filter((doubt) => doubt.reason === 'lost' && !isKept(doubt)),
    },
  }
}
