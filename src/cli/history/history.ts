import { isRegional } from '../../core/price/surcharges.ts'
import { type Loop, MAIN, UNKNOWN } from '../../core/request.ts'
import type { Variables } from '../../core/settings/options.ts'
import type { Skipped, TranscriptFile } from '../transcripts/files.ts'
import {
  CALL_CELLS,
  callAt,
  type HostTotal,
  type LoopName,
  REQUEST_CELLS,
  requestAt,
  type Scan,
  type ScannedCall,
  type ScannedRequest,
  timeAt,
} from '../transcripts/scan.ts'
import { deduplicate } from './deduplicate.ts'
import { pullRequestAt } from './pull-requests.ts'

/** Where something happened. */
export type Place = Loop & { project: string; branch: string | undefined; path: string }

export type PastRequest = ScannedRequest<Place> & { pullRequest?: string | undefined }
export type PastCall = ScannedCall<Place>
export type PlacedTotal = HostTotal & { place: Place }

/** From `since` up to but not including `until`, in epoch milliseconds. */
export type Filter = {
  since: number
  until: number
  projects?: ReadonlySet<string> | undefined
  sessions?: ReadonlySet<string>
}

type ScannedFile = { file: TranscriptFile; scan: Scan }

/** Whether Claude Code ran it for the model, which a slash command and a server tool are not. */
export function isToolCall({ kind }: Pick<PastCall, 'kind'>): boolean {
  return kind !== 'command' && kind !== 'server'
}

function isBetween(at: number, since: number, until: number): boolean {
  return at >= since && at < until
}

export function isInside({ since, until, projects, sessions }: Filter, at: number, place: Place): boolean {
  return isBetween(at, since, until) && projects?.has(place.project) !== false && sessions?.has(place.session) !== false
}

/** A file is made within this long of its first rows. One that was made later is a copy, whose age says nothing. */
const BIRTH_MARGIN_MS = 60_000

/** Of equal copies of a request, the one in the older file is the original. */
function ageOf({ file: { bornAt }, scan: { lastAt } }: ScannedFile): number {
  // Without that, a resumed session at least ends after the one that it copies.
  return bornAt > 0 && bornAt < lastAt + BIRTH_MARGIN_MS ? bornAt : lastAt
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
  /** The variables that choose Vertex's regions, where this machine is set up for Vertex. */
  vertex: Variables | undefined
  private readonly files: ScannedFile[]
  private readonly agentTypes = new Map<string, string>()
  private readonly places: Place[][] = []
  private readonly counted: { requests?: Uint8Array; calls?: Uint8Array } = {}

  constructor(files: ScannedFile[], skipped: Skipped[]) {
    this.files = files
      .filter(({ scan }) => scan.loops.length + scan.hostTotals.length > 0)
      .sort((a, b) => ageOf(a) - ageOf(b) || a.scan.lastAt - b.scan.lastAt || (a.file.path < b.file.path ? -1 : 1))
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

  /** As `owner/name#12`. */
  pullRequestOf(sum: { pullRequest: string | undefined }): string | undefined {
    return sum.pullRequest
  }

  /** Claude Code's own totals, once each. */
  hostTotals(): PlacedTotal[] {
    const totals = new Map<string, PlacedTotal>()
    this.files.forEach(({ file, scan }, index) => {
      for (const total of scan.hostTotals) {
        const place = this.placeOf({ session: total.session, agentId: MAIN }, this.projects[index] as string, file.path)
        const key = `${total.session} ${total.at}`
        if (!totals.has(key) || total.until !== undefined) totals.set(key, { ...total, place })
      }
    })
    return [...totals.values()]
  }

  eachRequest(filter: Filter, visit: (request: PastRequest) => void): void {
    this.each('requests', REQUEST_CELLS, filter, (scan, cell, places) => {
      const request: PastRequest = requestAt(scan, cell, places)
      request.pullRequest = pullRequestAt(scan.pullRequests, request)
      if (request.isOnVertex && this.vertex) request.isRegional = isRegional(request, this.vertex)
      if (filter.sessions?.has(request.loop.session) !== false) visit(request)
    })
  }

  eachCall(filter: Filter, visit: (call: PastCall) => void): void {
    this.each('calls', CALL_CELLS, filter, (scan, cell, places) => {
      const call = callAt(scan, cell, places)
      if (filter.sessions?.has(call.loop.session) !== false) visit(call)
    })
  }

  private each(
    table: 'requests' | 'calls',
    width: number,
    { since, until, projects, sessions }: Filter,
    visit: (scan: Scan, cell: number, places: Place[]) => void,
  ): void {
    this.counted[table] ??= deduplicate(
      this.files.map(({ scan }) => scan[table]),
      width,
    )
    const isCounted = this.counted[table]
    let nextRow = 0
    this.files.forEach(({ file, scan }, index) => {
      const cells = scan[table]
      const project = this.projects[index] as string
      let row = nextRow
      nextRow += cells.length / width
      if (scan.lastAt < since || scan.firstAt >= until || projects?.has(project) === false) return
      if (sessions && !scan.loops.some((loop) => sessions.has(loop.session))) return
      // Arrays from `map` change their hidden kind once it is optimized, which would undo the loop's own optimization.
      this.places[index] ??= Array.from(scan.loops, (loop) => this.placeOf(loop, project, file.path))
      const places = this.places[index]
      const isAllInside = scan.firstAt >= since && scan.lastAt < until
      for (let cell = 0; cell < cells.length; cell += width, row++) {
        if (isCounted[row] && (isAllInside || isBetween(timeAt(cells, cell), since, until))) visit(scan, cell, places)
      }
    })
  }

  private placeOf({ session, agentId, branch }: LoopName, project: string, path: string): Place {
    const agentType = agentId === MAIN ? MAIN : (this.agentTypes.get(`${session} ${agentId}`) ?? UNKNOWN)
    return { session, agentId, agentType, project, branch, path }
  }
}
