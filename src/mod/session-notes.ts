import type { LaneStep } from '../export/batch/installation.ts'
import type { Exporter } from '../export/exporter.ts'
import { amountsOf, NOTES_FOLDER, plus, type SessionNote } from '../export/session-note.ts'
import type { Host } from './host.ts'
import type { Entry } from './meter/entry.ts'

const lastPart = (path: string): string | undefined => path.split(/[\\/]/).at(-1)

/**
 * Keeps this copy's note, so that a backfill sends nothing twice. It is written with each lane, the first of which is
 * taken as the export starts, and at the end. No turn waits for it, and without a destination there is none.
 */
export class SessionNotes {
  private readonly note: SessionNote = { sessions: {}, lanes: [] }
  private readonly name: string
  private saved: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly host: Host,
    private readonly exporter: Promise<Exporter | undefined>,
    private readonly configFolder: () => Promise<string>,
    private readonly fault: (error: unknown) => void,
  ) {
    this.name = `${host.now()}-${Math.random().toString(36).slice(2)}.json`
  }

  /** A response is in the transcript before it is recorded, so the note cannot wait for that. */
  loaded(): void {
    const from = this.host.now()
    this.exporter
      .then(async (exporter) => {
        if (!exporter) return
        this.note.sessions[await this.host.sessionId()] ??= { from, spent: [] }
        // Otherwise the first lane is about to write it.
        if (this.note.lanes.length > 0 || !exporter.setup.machine) this.save()
      })
      .catch(this.fault)
  }

  entry(entry: Entry): void {
    const { sessions, lanes, until } = this.note
    const known = sessions[entry.loop.session]
    // After a hot reload, a request can have been sent before this copy was loaded.
    const from = Math.min(known?.from ?? Infinity, entry.sentAt)
    const spent = plus(known?.spent ?? [], amountsOf(entry, entry.usd ?? entry.hostUsd))
    sessions[entry.loop.session] = { from, spent }
    if (until) void this.close()
    // A data folder that fails gives no lane.
    else if (from !== known?.from || lanes.length + known.spent.length === 0) this.save()
  }

  tookLane(step: LaneStep): void {
    this.note.lanes.push(step)
    this.save()
  }

  close(): Promise<unknown> {
    this.note.until = this.host.now()
    this.save()
    return this.saved
  }

  private save(): void {
    this.saved = this.saved
      .then(async () => {
        const exporter = await this.exporter
        if (!exporter) return
        const where = { destination: lastPart(exporter.spool.folder), dataFolder: lastPart(exporter.setup.dataFolder) }
        const path = `${await this.configFolder()}/${NOTES_FOLDER}/${this.name}`
        await this.host.files.write(path, JSON.stringify({ ...where, ...this.note }))
      })
      .catch(this.fault)
  }
}
