// A status line runs many times a minute, and looking at ten thousand files would take most of its time. So after a
// full look it only glances at the latest sessions, until a minute has passed or a folder shows that there may be more.
// An old session that goes on changes no folder of transcripts, but Claude Code notes each running one in `sessions`.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { type Found, type FoundFile, stampOf } from '../transcripts/files.ts'

/** With fewer files, a full look is as quick. */
export const MANY_FILES = 1000
const FULL_LOOK_MS = 60_000
const WATCHED = { latest: 200, largest: 20 }

export type Watched = Pick<FoundFile, 'path' | 'folder'>

/** `signs` are paths with their stamps. A change in any calls for a full look. */
type Look = { at: number; signs: Array<[string, number]>; files: Watched[] }

function stampAt(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats ? stampOf(stats, 0) : 0
}

/** Take these before the full look, so that a session which starts during it is not missed. */
export function runningSessions(configs: readonly string[]): Look['signs'] {
  return configs.flatMap((config) => {
    const folder = join(config, 'sessions')
    const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : []
    return [folder, ...names.map((name) => join(folder, name))].map((path): [string, number] => [path, stampAt(path)])
  })
}

/** The path of a session's transcript without its ending, which is also the folder of its subagents. */
function sessionOf({ path, folder }: Watched): string {
  const start = path.indexOf(`${sep}projects${sep}${folder}${sep}`) + `/projects/${folder}/`.length
  const end = path.indexOf(sep, start)
  return end < 0 ? path.replace(/\.jsonl$/, '') : path.slice(0, end)
}

export function noteLook(path: string, found: Found, running: Look['signs']): void {
  const transcripts = found.files.filter(({ folder }) => folder !== undefined)
  const latest = transcripts.toSorted((a, b) => b.modifiedAt - a.modifiedAt).slice(0, WATCHED.latest)
  const largest = transcripts.toSorted((a, b) => b.size - a.size).slice(0, WATCHED.largest)
  const sessions = new Set([...latest, ...largest].map(sessionOf))
  const folders = found.folders.filter((folder) => folder.depth < 2 || sessions.has(sessionOf(folder)))
  const look: Look = {
    at: Date.now(),
    signs: [...running, ...folders.map(({ path, stamp }): [string, number] => [path, stamp])],
    files: transcripts.filter((file) => sessions.has(sessionOf(file))).map(({ path, folder }) => ({ path, folder })),
  }
  try {
    writeFileSync(path, JSON.stringify(look), { mode: 0o600 })
  } catch {
    // The next run takes a full look too.
  }
}

/** The only transcripts that need a look, or undefined if all do. */
export function watchedFiles(path: string): Watched[] | undefined {
  try {
    const { at, signs, files }: Look = JSON.parse(readFileSync(path, 'utf8'))
    const isFresh = Date.now() >= at && Date.now() < at + FULL_LOOK_MS
    return isFresh && signs.every(([sign, stamp]) => stampAt(sign) === stamp) ? files : undefined
  } catch {
    return undefined
  }
}
