import { findTranscripts } from '../transcripts/files.ts'
import type { Scan } from '../transcripts/scan.ts'
import { type ScanOptions, scanFiles, sizeOf } from '../transcripts/scan-files.ts'
import { History } from './history.ts'
import { type IndexEntry, type IndexFile, readIndex, writeIndex } from './index-file.ts'

/** Below this share of all bytes, reading the changed files again is quicker than saving the index. */
const WORTH_SAVING = 1 / 200

/**
 * Everything in the transcripts under `root`. A changed file is read again from its start, as nothing
 * cheaper can show that its earlier lines are still the same.
 */
export async function loadHistory(root: string, index: IndexFile | undefined, options: ScanOptions): Promise<History> {
  const reading = index && readIndex(index)
  const { files, skipped } = findTranscripts(root)
  const known = new Map<string, IndexEntry>()
  for (const entry of (await reading) ?? []) known.set(entry.path, entry)
  const changed = files.filter((file) => known.get(file.path)?.stamp !== file.stamp)
  const fresh = await scanFiles(changed, options)
  const scanned = files.map((file) => ({ file, scan: (fresh.get(file.path) ?? known.get(file.path)?.scan) as Scan }))

  const hasVanished = files.filter((file) => known.has(file.path)).length < known.size
  if (index && (hasVanished || sizeOf(changed) > sizeOf(files) * WORTH_SAVING)) {
    const readable = scanned.filter(({ scan }) => scan.skipped.every(({ reason }) => reason !== 'unreadable'))
    writeIndex(
      index,
      readable.map(({ file: { path, stamp }, scan }) => ({ path, stamp, scan })),
    )
  }
  return new History(scanned, skipped)
}
