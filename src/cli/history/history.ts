import { MAIN, UNKNOWN } from '../../core/request.ts'
import type { Skipped, TranscriptFile } from '../transcripts/files.ts'
import {
  CALL_CELLS,
  callAt,
  type LoopName,
  REQUEST_CELLS,
  requestAt,
  type Scan,
  type ScannedCall,
  type ScannedRequest,
  timeAt,
} from '../transcripts/scan.ts'
import { deduplicate } from './deduplicate.ts'

/** Where something happened. */
export type Place = LoopName & { agentType: string; project: string; path: string }

export type PastRequest = ScannedRequest<Place>
export type PastCall = ScannedCall<Place>

/** From `since` up to but not including `until`, in epoch milliseconds. */
export type Filter = { since: number; until: number; projects?: ReadonlySet<string> | undefined; session?: string }

type ScannedFile = { file: TranscriptFile; scan: Scan }

/** Whether Claude Code ran it for the model, which a slash command and a server tool are not. */
export function isToolCall({ kind }: PastCall): boolean {
  return kind !== 'command' && kind !== 'server'
}

function isBetween(at: number, since: number, until: number): boolean {
  return at >= since && at < until
}

/** Claude Code's name for a working directory's folder of transcripts. */
export function folderFor(directory: string): string {
  return directory.replace(/[^a-zA-Z0-9]/g, '-')
}

/** Each file's project: the directory that its folder is named after, since a session can move to others. */
function projectsOf(files: readonly ScannedFile[]): string[] {
  const byFolder = new Map<string, string>()
  const homes = files.map(({ file, scan: { cwd } }) => {
    const isHome = cwd !== undefined && (cwd === byFolder.get(file.folder) || folderFor(cwd) === file.folder)
    if (isHome) byFolder.set(file.folder, cwd)
    return isHome ? cwd : undefined
  })
  return files.map(({ file: { folder }, scan }, index) => {
    if (scan.cwd !== undefined && !byFolder.has(folder)) byFolder.set(folder, scan.cwd)
    return homes[index] ?? byFolder.get(folder) ?? (folder || UNKNOWN)
  })
}

/** Every request and call in the transcripts, once each, however many files repeat it. */
export class History {
  readonly skipped: Skipped[]
  /** The project of each file. */
  readonly projects: readonly string[]
  private readonly files: ScannedFile[]
  private readonly agentTypes = new Map<string, string>()
  private readonly places: Place[][] = []
  private readonly originals: { requests?: Uint8Array; calls?: Uint8Array } = {}

  constructor(files: ScannedFile[], skipped: Skipped[]) {
    // A resumed session goes on after the one that it copies, so among equals the file that ends first is the original.
    this.files = files
      .filter(({ scan }) => scan.loops.length > 0)
      .sort((a, b) => a.scan.lastAt - b.scan.lastAt || (a.file.path < b.file.path ? -1 : 1))
    this.projects = projectsOf(this.files)
    this.skipped = [...skipped, ...files.flatMap(({ scan }) => scan.skipped)].sort((a, b) =>
      a.path === b.path ? 0 : a.path < b.path ? -1 : 1,
    )
    for (const { scan } of this.files) {
      for (const { session, agentId, type, isOwn } of scan.agents) {
        const key = `${session} ${agentId}`
        if (isOwn || !this.agentTypes.has(key)) this.agentTypes.set(key, type)
      }
    }
  }

  /** Every spelling of every skill, from any time, so that a window does not change a name. */
  skills(): Set<string> {
    return new Set(this.files.flatMap(({ scan }) => scan.skills))
  }

  eachRequest(filter: Filter, visit: (request: PastRequest) => void): void {
    this.each('requests', REQUEST_CELLS, filter, (scan, cell, places) => {
      const request = requestAt(scan, cell, places)
      if (filter.session === undefined || request.loop.session === filter.session) visit(request)
    })
  }

  eachCall(filter: Filter, visit: (call: PastCall) => void): void {
    this.each('calls', CALL_CELLS, filter, (scan, cell, places) => {
      const call = callAt(scan, cell, places)
      if (filter.session === undefined || call.loop.session === filter.session) visit(call)
    })
  }

  private each(
    table: 'requests' | 'calls',
    width: number,
    { since, until, projects, session }: Filter,
    visit: (scan: Scan, cell: number, places: Place[]) => void,
  ): void {
    this.originals[table] ??= deduplicate(
      this.files.map(({ scan }) => scan[table]),
      width,
    )
    const isOriginal = this.originals[table]
    let nextRow = 0
    this.files.forEach(({ file, scan }, index) => {
      const cells = scan[table]
      const project = this.projects[index] as string
      let row = nextRow
      nextRow += cells.length / width
      if (scan.lastAt < since || scan.firstAt >= until || projects?.has(project) === false) return
      if (session !== undefined && !scan.loops.some((loop) => loop.session === session)) return
      // Arrays from `map` change their hidden kind once it is optimized, which would undo the loop's own optimization.
      this.places[index] ??= Array.from(scan.loops, (loop) => this.placeOf(loop, project, file.path))
      const places = this.places[index]
      const isInside = scan.firstAt >= since && scan.lastAt < until
      for (let cell = 0; cell < cells.length; cell += width, row++) {
        if (isOriginal[row] && (isInside || isBetween(timeAt(cells, cell), since, until))) visit(scan, cell, places)
      }
    })
  }

  private placeOf({ session, agentId }: LoopName, project: string, path: string): Place {
    const agentType = agentId === MAIN ? MAIN : (this.agentTypes.get(`${session} ${agentId}`) ?? UNKNOWN)
    return { session, agentId, agentType, project, path }
  }
}
