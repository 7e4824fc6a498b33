// The ledger and the history are in one folder, and the transcripts and the mod's notes in another. If either is
// replaced, the other must not be taken for complete.
import { join } from 'node:path'
import { Refusal } from '../errors.ts'
import { saveFile } from '../save-file.ts'
import { namesIn, readJson, timesOf } from './claude-files.ts'
import type { Doubt } from './evidence/doubts.ts'
import type { Note } from './evidence/notes.ts'
import type { Ledger } from './ledger.ts'

const MARKERS_FOLDER = 'turnmeter/backfilled-v1'

type Marker = { destination: string; until: number }

/** A ledger goes by the time of its first entry. */
const nameOf = (ledger: Ledger): string => `${ledger.entries[0]?.at}.json`

/** Says in a config folder that this ledger is about to send its records up to `until`. */
export function mark(config: string, ledger: Ledger, marker: Marker): void {
  const path = join(config, MARKERS_FOLDER, `${marker.destination}-${nameOf(ledger)}`)
  try {
    saveFile(path, [Buffer.from(JSON.stringify(marker))])
  } catch (error) {
    throw new Refusal(`${path} cannot be written (${(error as NodeJS.ErrnoException).code}), so no history is sent.`)
  }
}

/** For what was sent under a ledger that is not here. */
export function lostLedgerDoubts(config: string, ledger: Ledger, counts: (key: string) => boolean): Doubt[] {
  const names = namesIn(join(config, MARKERS_FOLDER)).filter(
    (name) => /^\w+-/.test(name) && !name.endsWith(`-${nameOf(ledger)}`),
  )
  return names.flatMap((name) => {
    const { destination = name, until = Infinity } = readJson<Marker>(join(config, MARKERS_FOLDER, name)) ?? {}
    return counts(destination) ? [{ reason: 'lost', from: 0, until }] : []
  })
}

/** For a history that has outlived its config folder, and so the traces of what was sent from there. */
export function lostConfigDoubts(config: string, history: string, notes: readonly Note[]): Doubt[] {
  const historyAt = timesOf(history)?.bornAt
  const configAt = timesOf(config)?.bornAt ?? Date.now()
  const isReplaced = historyAt && historyAt < configAt && (notes[0]?.from ?? Infinity) > configAt
  return isReplaced ? [{ reason: 'lost', from: 0, until: configAt }] : []
}
