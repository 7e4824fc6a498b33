import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs'
import { sep } from 'node:path'
import { JOURNAL_FOLDER } from '../../core/journal.ts'

/** A transcript, or a page of the journal. */
export type FoundFile = {
  path: string
  /** The folder under `projects`, which Claude Code names after the working directory. Absent for a journal page. */
  folder: string | undefined
  size: number
  /** When the file was made; 0 where the file system does not say. */
  bornAt: number
  /** Changes whenever the file, or the `.meta.json` beside it, does. No two files have the same. */
  stamp: number
}

/** Something that was left out of the count, or that history could not keep. */
export type Skipped = {
  path: string
  reason: 'unreadable' | 'broken' | 'too_long' | 'damaged' | 'newer' | 'unsaved'
  /** The system's error code, for what is unreadable or unsaved. */
  code?: string | undefined
  /** How many lines, and the number of the first. */
  lines?: number
  firstLine?: number
}

export type Found = {
  files: FoundFile[]
  skipped: Skipped[]
  /** The stamps of the journal's day folders that have long been still. */
  closedDays: number[]
}

/** What spares a search from looking into every folder. */
export type Shortcuts = {
  /** Whether a day folder of the journal was read as it stands. Pages come by renaming, which stamps their folder. */
  isDayRead?(stamp: number): boolean
  /** Whether a main transcript was read as it stands and long after its session, so that no subagent can be at work. */
  isAtRest?(stamp: number): boolean
}

/** Claude Code keeps compactions and side queries in this file, apart from the conversation. */
const MODEL_CALLS = 'calls.jsonl.record'
const TRANSCRIPT = '.jsonl'
/** A folder's time can be as coarse as seconds, so a change just after a look might not show in it. */
const STILL_MS = 60_000

export function metaPath(transcript: string): string {
  return transcript.replace(/\.jsonl$/, '.meta.json')
}

/** 53 bits that stand for one state of one file. The change time catches an edit that puts the modified time back. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats, seed: number): number {
  const low = Math.imul((ctimeMs * 1000) ^ Math.imul(size, 0x9e3779b1), 0x85ebca6b) ^ seed ^ Math.imul(ino, 0x27d4eb2f)
  const high =
    Math.imul(ino, 0xc2b2ae35) ^ Math.imul(mtimeMs, 0x165667b1) ^ Math.imul(ctimeMs, 0x2545f491) ^ (seed / 2 ** 32)
  return (high >>> 11) * 2 ** 32 + (low >>> 0)
}

/** Claude Code deletes old transcripts at any time, so one that has just gone is no fault. */
export function unreadable(path: string, error: unknown): Skipped[] {
  const { code } = error as NodeJS.ErrnoException
  if (code === undefined) throw error
  return code === 'ENOENT' ? [] : [{ path, reason: 'unreadable', code }]
}

/** Adds to `found` every transcript, at any depth and following links, and every journal page of a config folder. */
export function findFiles(config: string, build: number, found: Found, { isDayRead, isAtRest }: Shortcuts = {}): Found {
  const followed = new Set<string>()

  function isNewFolder(path: string, entry: Dirent): boolean {
    if (!entry.isSymbolicLink()) return entry.isDirectory()
    if (!statSync(path).isDirectory()) return false
    const target = realpathSync(path)
    return !followed.has(target) && Boolean(followed.add(target))
  }

  function add(path: string, folder: string | undefined, isSubagent: boolean): number {
    const stats = statSync(path)
    const meta = isSubagent && statSync(metaPath(path), { throwIfNoEntry: false })
    const stamp = stampOf(stats, meta ? stampOf(meta, build) : build)
    if (stats.isFile()) found.files.push({ path, folder, size: stats.size, bornAt: stats.birthtimeMs, stamp })
    return stamp
  }

  function eachIn(parent: string, visit: (path: string, entry: Dirent) => void): void {
    try {
      for (const entry of readdirSync(parent, { withFileTypes: true })) {
        const path = parent + sep + entry.name
        try {
          visit(path, entry)
        } catch (error) {
          found.skipped.push(...unreadable(path, error))
        }
      }
    } catch (error) {
      found.skipped.push(...unreadable(parent, error))
    }
  }

  function walk(parent: string, folder: string): void {
    const folders = new Map<string, string>()
    eachIn(parent, (path, entry) => {
      const { name } = entry
      if (isNewFolder(path, entry)) folders.set(name, path)
      // "._name" is the resource fork that macOS leaves beside a copied file.
      else if (name === MODEL_CALLS || (name.endsWith(TRANSCRIPT) && !name.startsWith('._'))) {
        const stamp = add(path, folder, name.startsWith('agent-'))
        // The listing is sorted, so a session's folder has come just before its transcript.
        if (folders.size > 0 && isAtRest?.(stamp)) folders.delete(name.slice(0, -TRANSCRIPT.length))
      }
    })
    for (const [name, path] of folders) walk(path, folder || name)
  }

  walk(`${config}${sep}projects`, '')
  eachIn(`${config}${sep}${JOURNAL_FOLDER.replace('/', sep)}`, (day, entry) => {
    if (!entry.isDirectory()) return
    const stats = statSync(day)
    if (isDayRead?.(stampOf(stats, build))) return
    const skippedBefore = found.skipped.length
    eachIn(day, (path, { name }) => /^[^.].*\.json$/.test(name) && add(path, undefined, false))
    const isClosed = stats.ctimeMs < Date.now() - STILL_MS && found.skipped.length === skippedBefore
    if (isClosed) found.closedDays.push(stampOf(stats, build))
  })
  return found
}

export function nothingFound(): Found {
  return { files: [], skipped: [], closedDays: [] }
}
