import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { NOTES_FOLDER, type SessionNote } from '../../../export/session-note.ts'
import { namesIn, readJson, timesOf } from '../claude-files.ts'

/** `from` is when its copy of the mod was loaded, and `changedAt` when it last wrote. */
export type Note = SessionNote & { destination: string; dataFolder: string; from: number; changedAt: number }

export type Notes = { whole: Note[]; damaged: Array<Pick<Note, 'from' | 'changedAt'>> }

/** The mod writes a note in place, so one that it changed this lately may only be half written. */
const WRITING_MS = 1000

function isWhole(note: Note | undefined): note is Note {
  if (!note?.destination || !note.sessions || !Array.isArray(note.lanes) || !note.lanes.every(Array.isArray))
    return false
  return Object.values(note.sessions).every(
    (session) => Array.isArray(session?.spent) && [session.from, ...session.spent].every(Number.isFinite),
  )
}

/** The notes that the mod has left in a config folder, oldest first. */
export async function readNotes(config: string): Promise<Notes> {
  const notes: Notes = { whole: [], damaged: [] }
  for (const name of namesIn(join(config, NOTES_FOLDER)).sort()) {
    if (!/^\d+-\w+\.json$/.test(name)) continue
    const path = join(config, NOTES_FOLDER, name)
    const changedAt = (): number => timesOf(path)?.changedAt ?? Infinity
    let note = readJson<Note>(path)
    while (!isWhole(note) && Math.abs(Date.now() - changedAt()) < WRITING_MS) {
      await sleep(WRITING_MS / 20)
      note = readJson<Note>(path)
    }
    const times = { from: Number.parseInt(name, 10), changedAt: changedAt() }
    if (isWhole(note)) notes.whole.push({ ...note, ...times })
    else notes.damaged.push(times)
  }
  return notes
}
