import { repeatsEarlier } from '../transcripts/checkpoint.ts'
import type { FoundFile } from '../transcripts/files.ts'
import type { Scan } from '../transcripts/scan.ts'
import { type ScanOptions, scanFiles } from '../transcripts/scan-files.ts'
import type { ScanTask } from '../transcripts/scan-queue.ts'
import { type Home, Homes } from './homes.ts'
import { isWhole, type Piece, type Source } from './piece.ts'
import type { Sources } from './store/sources.ts'

function taskFor({ path, size, folder }: FoundFile, known?: Source): ScanTask {
  // A file that has changed and is no longer was edited, and not added to.
  const start = known && size > known[0].size && isWhole(known) ? known[0].scan.checkpoint : undefined
  return { path, size: size - (start?.offset ?? 0), isJournal: folder === undefined, start }
}

/** Reads what is new in the files. `sources` has what was read of them before, and `homes` all that are known. */
export async function readFiles(
  files: readonly FoundFile[],
  sources: Sources,
  homes: readonly Home[],
  options: ScanOptions,
): Promise<Piece[]> {
  if (files.length === 0) return []
  const readAt = Date.now()
  const tasks = files.map((file) => taskFor(file, sources.get(file.path)))
  const scans = await scanFiles(tasks, options)
  const tangled = files.filter(({ path }, index) => {
    const [start, scan] = [tasks[index]?.start, scans.get(path) as Scan]
    return start && scan.from > 0 && repeatsEarlier(scan, sources.get(path)?.map((piece) => piece.scan) ?? [], start)
  })
  for (const [path, scan] of await scanFiles(
    tangled.map((file) => taskFor(file)),
    options,
  ))
    scans.set(path, scan)

  const read = files.map(({ path, folder }) => ({ folder, scan: scans.get(path) as Scan }))
  return new Homes(homes).ofAll(read).map((home, index) => {
    const { path, stamp, size, bornAt } = files[index] as FoundFile
    const scan = scans.get(path) as Scan
    const [known] = sources.get(path) ?? []
    return {
      path,
      // No file has this stamp, so it is tried again.
      stamp: scan.skipped.some(({ reason }) => reason === 'unreadable') ? 0 : stamp,
      size,
      readAt: Math.max(readAt, (known?.readAt ?? 0) + 1),
      bornAt: known?.bornAt || bornAt,
      // A file that was emptied says nothing of where it was from.
      home: known && scan.cwd === undefined && !scan.workplace ? known.home : home,
      scan,
    }
  })
}
