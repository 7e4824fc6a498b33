// What the machine's files show of what its mods have exported.
import { closeSync, openSync, readSync, statSync } from 'node:fs'
import type { NotedSession } from '../../../export/session-note.ts'
import { AutoMap } from '../../auto-map.ts'
import type { Place } from '../../history/records/records.ts'
import { ifPresent } from '../claude-files.ts'
import { type DataFolder, readDataFolders } from './data-folders.ts'
import { type Doubt, deletedFolderDoubts, LANE_MS, LONGEST_REQUEST_MS, releasedDoubts } from './doubts.ts'
import { type Note, readNotes } from './notes.ts'

/**
 * `unsent`: no mod has sent it here. `live`: one has, and `running`: one that has not ended may still.
 * `elsewhere`: one sent it to another address, which may lead to the same store. The others are doubts.
 */
export type Standing = 'unsent' | 'live' | 'running' | 'elsewhere' | Doubt['reason']

/** One copy of the mod's time in one session. */
export type Stay = NotedSession & { until: number; standing: Standing; note: Note }

export type Happening = { at: number; loop: Place; isJournaled?: boolean | undefined }

export type Traces = { folders: DataFolder[]; notes: Note[]; doubts: Doubt[] }

/** Room for a transcript's last row, if that is Claude Code's total. */
const TAIL_BYTES = 65_536

/** `counts` tells whether what went to a destination may be in this store. */
export async function readTraces(config: string, counts: (key: string) => boolean, now: number): Promise<Traces> {
  // A lane is noted after it is taken, so the notes come second.
  const folders = await readDataFolders(config)
  const { whole: notes, damaged } = await readNotes(config)
  const doubts: Doubt[] = [
    ...folders.flatMap((folder) => releasedDoubts(folder, notes, counts, now)),
    ...deletedFolderDoubts(config, folders, notes, now),
    ...damaged.map(({ from, changedAt }) => ({ reason: 'lost' as const, from, until: changedAt + LANE_MS })),
  ]
  return { folders, notes, doubts }
}

/** When a session's process ended, or Infinity if that is not known. Claude Code writes its total as it exits. */
function endOf(transcript: string): number {
  const endedAt = ifPresent(transcript.replace(/[\\/]subagents[\\/].*$/, '.jsonl'), (path) => {
    const { size, mtimeMs } = statSync(path)
    const [file, tail] = [openSync(path, 'r'), Buffer.alloc(Math.min(size, TAIL_BYTES))]
    readSync(file, tail, 0, tail.length, size - tail.length)
    closeSync(file)
    return /^\{"type":"cost-state".*\s*$/.test(`${tail}`.trimEnd().split('\n').at(-1) ?? '') ? mtimeMs : Infinity
  })
  return endedAt ?? Infinity
}

export class Evidence {
  /** By session. */
  readonly stays = new AutoMap<string, Stay[]>(() => [])
  private readonly ends = new AutoMap(endOf)

  constructor(
    notes: readonly Note[],
    private readonly doubts: Doubt[],
    destination: string,
    counts: (key: string) => boolean,
  ) {
    for (const note of notes) {
      const { destination: key, until = Infinity } = note
      const own = until < Infinity ? 'live' : 'running'
      const standing = !counts(key) ? 'unsent' : key === destination ? own : 'elsewhere'
      for (const [session, noted] of Object.entries(note.sessions)) {
        this.stays.of(session).push({ ...noted, until, standing, note })
      }
    }
  }

  /** A fork's transcript repeats its parent's requests. If the parent's is gone, they count as the fork's. */
  doubtSessionsBeyond(known: ReadonlySet<string>): void {
    for (const [session, stays] of this.stays) {
      for (const { from, spent, standing, note } of known.has(session) ? [] : stays) {
        const until = note.until ?? note.changedAt + LANE_MS
        if (standing !== 'unsent' && (spent.some(Boolean) || !note.until))
          this.doubts.push({ reason: 'lost', from, until })
      }
    }
  }

  standingOf({ at, loop, isJournaled }: Happening): Standing {
    const stays = this.stays.get(loop.session)?.filter(({ from, until }) => at >= from && at <= until) ?? []
    const exported = stays.filter(({ standing }) => standing !== 'unsent')
    if (exported[0]) return (exported.find(({ standing }) => standing !== 'live') ?? exported[0]).standing
    // After a kill, the session can have gone on under another mod, and only the journal tells which is which.
    if (stays.some(({ until }) => until < Infinity || isJournaled)) return 'unsent'
    const doubt = this.doubts.find(
      ({ from, until }) =>
        at <= until && (at >= from || (at >= from - LONGEST_REQUEST_MS && this.ends.of(loop.path) >= from)),
    )
    return doubt?.reason ?? 'unsent'
  }
}
