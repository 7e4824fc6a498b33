import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs'
import { sep } from 'node:path'

export type TranscriptFile = {
  path: string
  /** The folder under `projects`, which Claude Code names after the working directory. */
  folder: string
  size: number
  /** When the file was made; 0 where the file system does not say. */
  bornAt: number
  /** Changes whenever the file, or the `.meta.json` beside it, does. */
  stamp: string
}

/** Something that was left out of the count. */
export type Skipped = {
  path: string
  reason: 'unreadable' | 'broken' | 'too_long'
  /** The system's error code, for what is unreadable. */
  code?: string | undefined
  /** How many lines, and the number of the first. */
  lines?: number
  firstLine?: number
}

/** Claude Code keeps compactions and side queries in this file, apart from the conversation. */
const MODEL_CALLS = 'calls.jsonl.record'

export function metaPath(transcript: string): string {
  return transcript.replace(/\.jsonl$/, '.meta.json')
}

/** The change time catches an edit that puts the size and the modified time back. */
export function stampOf({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${Math.round(mtimeMs * 1000)} ${Math.round(ctimeMs * 1000)}`
}

/** Claude Code deletes old transcripts at any time, so one that has just gone is no fault. */
export function unreadable(path: string, error: unknown): Skipped[] {
  const { code } = error as NodeJS.ErrnoException
  if (code === undefined) throw error
  return code === 'ENOENT' ? [] : [{ path, reason: 'unreadable', code }]
}

/** Every transcript at any depth under `root`, following links. */
export function findTranscripts(root: string): { files: TranscriptFile[]; skipped: Skipped[] } {
  const files: TranscriptFile[] = []
  const skipped: Skipped[] = []
  const followed = new Set<string>()

  function isNewFolder(path: string, entry: Dirent): boolean {
    if (!entry.isSymbolicLink()) return entry.isDirectory()
    if (!statSync(path).isDirectory()) return false
    const target = realpathSync(path)
    return !followed.has(target) && Boolean(followed.add(target))
  }

  function add(path: string, folder: string, isSubagent: boolean): void {
    const stats = statSync(path)
    if (!stats.isFile()) return
    const meta = isSubagent && statSync(metaPath(path), { throwIfNoEntry: false })
    files.push({
      path,
      folder,
      size: stats.size,
      bornAt: stats.birthtimeMs,
      stamp: meta ? `${stampOf(stats)} ${stampOf(meta)}` : stampOf(stats),
    })
  }

  function walk(parent: string, folder: string): void {
    for (const entry of readdirSync(parent, { withFileTypes: true })) {
      const { name } = entry
      const path = parent + sep + name
      try {
        if (isNewFolder(path, entry)) walk(path, folder || name)
        // "._name" is the resource fork that macOS leaves beside a copied file.
        else if (name === MODEL_CALLS || (name.endsWith('.jsonl') && !name.startsWith('._'))) {
          add(path, folder, name.startsWith('agent-'))
        }
      } catch (error) {
        skipped.push(...unreadable(path, error))
      }
    }
  }

  try {
    walk(root, '')
  } catch (error) {
    skipped.push(...unreadable(root, error))
  }
  return { files, skipped }
}
