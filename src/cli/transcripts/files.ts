import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs'
import { basename, sep } from 'node:path'
import { JOURNAL_FOLDER } from '../../core/journal.ts'

/** A transcript, or a page of the journal. */
export type FoundFile = {
  path: string
  /** The folder under `projects`, which Claude Code names after the working directory. Absent for a journal page. */
  folder: string | undefined
  size: number
  /** When the file was made; 0 where the file system does not say. */
  bornAt: number
  modifiedAt: number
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
  /** The folders of transcripts, as they were before they were listed. `projects` itself has a depth of 0. */
  folders: Array<{ path: string; folder: string; depth: number; stamp: number }>
  /** The stamps of the journal's day folders that have long been still. */
  closedDays: number[]
}

/** Claude Code keeps compactions and side queries in this file, apart from the conversation. */
const MODEL_CALLS = 'calls.jsonl.record'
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

/** Gathers files, and notes what cannot be looked at. `build` stands for the version of the reader, in every stamp. */
export class Finder {
  readonly found: Found = { files: [], skipped: [], folders: [], closedDays: [] }
  private readonly followed = new Set<string>()

  constructor(private readonly build: number) {}

  /** Every transcript of a config folder, at any depth and following links. */
  addTranscripts(config: string): this {
    this.walk(`${config}${sep}projects`, '', 0)
    return this
  }

  /** Pages come by renaming, which stamps their day's folder. So one that `isRead` as it stands is passed over. */
  addJournal(config: string, isRead?: (stamp: number) => boolean): this {
    const { skipped, closedDays } = this.found
    this.eachIn(`${config}${sep}${JOURNAL_FOLDER.replace('/', sep)}`, (day, entry) => {
      if (!entry.isDirectory()) return
      const stats = statSync(day)
      const [stamp, skippedBefore] = [stampOf(stats, this.build), skipped.length]
      if (isRead?.(stamp)) return
      this.eachIn(day, (path, { name }) => /^[^.].*\.json$/.test(name) && this.addFile(path, undefined, name))
      if (stats.ctimeMs < Date.now() - STILL_MS && skipped.length === skippedBefore) closedDays.push(stamp)
    })
    return this
  }

  addFile(path: string, folder: string | undefined, name = basename(path)): void {
    try {
      const stats = statSync(path)
      const meta = name.startsWith('agent-') && statSync(metaPath(path), { throwIfNoEntry: false })
      const stamp = stampOf(stats, meta ? stampOf(meta, this.build) : this.build)
      const { size, birthtimeMs: bornAt, mtimeMs: modifiedAt } = stats
      if (stats.isFile()) this.found.files.push({ path, folder, size, bornAt, modifiedAt, stamp })
    } catch (error) {
      this.found.skipped.push(...unreadable(path, error))
    }
  }

  private isNewFolder(path: string, entry: Dirent): boolean {
    if (!entry.isSymbolicLink()) return entry.isDirectory()
    if (!statSync(path).isDirectory()) return false
    const target = realpathSync(path)
    return !this.followed.has(target) && Boolean(this.followed.add(target))
  }

  private eachIn(parent: string, visit: (path: string, entry: Dirent) => void, before?: () => void): void {
    let entries: Dirent[] = []
    try {
      before?.()
      entries = readdirSync(parent, { withFileTypes: true })
    } catch (error) {
      this.found.skipped.push(...unreadable(parent, error))
    }
    for (const entry of entries) {
      const path = parent + sep + entry.name
      try {
        visit(path, entry)
      } catch (error) {
        this.found.skipped.push(...unreadable(path, error))
      }
    }
  }

  private walk(parent: string, folder: string, depth: number): void {
    const visit = (path: string, entry: Dirent): void => {
      const { name } = entry
      if (this.isNewFolder(path, entry)) this.walk(path, folder || name, depth + 1)
      // "._name" is the resource fork that macOS leaves beside a copied file.
      else if (name === MODEL_CALLS || (name.endsWith('.jsonl') && !name.startsWith('._')))
        this.addFile(path, folder, name)
    }
    this.eachIn(parent, visit, () =>
      this.found.folders.push({ path: parent, folder, depth, stamp: stampOf(statSync(parent), 0) }),
    )
  }
}
