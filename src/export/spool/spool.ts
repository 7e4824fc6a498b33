import { HOUR_MS } from '../../core/time.ts'
import { BLOCK_BYTES } from '../limits.ts'
import { type FileEntry, type Files, isMissing } from '../ports.ts'

/** One OTLP/JSON `ResourceMetrics` entry. `name` is its time and instance, which no other batch has. */
export type Batch = { name: string; time: number; json: string }

export type Spooled = { name: string; time: number; size: number; mtimeMs: number }

export type Backlog = { batches: number; bytes: number; oldest: number | undefined }

export function batchName(time: number, instance: string): string {
  return `${time}-${instance}.json`
}

/** The folder that holds one spool per destination. Its name carries the format's version. */
export function spoolsFolder(dataFolder: string): string {
  return `${dataFolder}/spool-v1`
}

export async function listOrNothing(files: Files, folder: string): Promise<FileEntry[]> {
  try {
    return await files.list(folder)
  } catch (error) {
    if (isMissing(error)) return []
    throw error
  }
}

/**
 * The batches that wait for one destination, a file each, in a folder per hour.
 * A file is written once under a name of its own, so sessions share the spool with no lock and no rename.
 */
export class Spool {
  constructor(
    private readonly files: Files,
    readonly folder: string,
  ) {}

  put(batch: Batch): Promise<void> {
    return this.files.write(this.pathOf(batch), batch.json)
  }

  /** Answers 'gone' if another session took it first. */
  async read(spooled: Spooled): Promise<Batch | 'gone' | 'torn'> {
    let json: string
    try {
      json = await this.files.read(this.pathOf(spooled))
    } catch (error) {
      if (isMissing(error)) return 'gone'
      throw error
    }
    try {
      return Array.isArray(JSON.parse(json).scopeMetrics) ? { name: spooled.name, time: spooled.time, json } : 'torn'
    } catch {
      return 'torn'
    }
  }

  /** Answers whether it was this call that removed it. */
  async remove(batch: Pick<Batch, 'name' | 'time'>): Promise<boolean> {
    try {
      await this.files.remove(this.pathOf(batch))
      return true
    } catch (error) {
      if (isMissing(error)) return false
      throw error
    }
  }

  /** Rejects if a whole folder has gone, since that is no sign of delivery. */
  async missing(batches: Batch[]): Promise<Batch[]> {
    const folders = [...new Set(batches.map(({ time }) => this.folderOf(time)))]
    const entries = await Promise.all(folders.map((folder) => this.files.list(folder)))
    const present = new Set(entries.flat().map(({ name }) => name))
    return batches.filter(({ name }) => !present.has(name))
  }

  /** Each hour's batches, oldest first. Folders found empty are removed, if they are from before `tidyBefore`. */
  async *hours(tidyBefore = 0): AsyncGenerator<Spooled[]> {
    const folders = await listOrNothing(this.files, this.folder)
    const hours = folders.filter(({ name }) => /^\d+$/.test(name)).map(({ name }) => Number(name))
    for (const hour of hours.sort((a, b) => a - b)) {
      const entries = await listOrNothing(this.files, `${this.folder}/${hour}`)
      const batches = entries
        .filter(({ name }) => /^\d+-\w+\.json$/.test(name))
        .map(({ name, size, mtimeMs }) => ({ name, size, mtimeMs, time: Number.parseInt(name, 10) }))
      if (batches.length > 0) yield batches.sort((a, b) => a.time - b.time)
      else if ((hour + 1) * HOUR_MS < tidyBefore) await this.files.remove(`${this.folder}/${hour}`).catch(() => {})
    }
  }

  async backlog(): Promise<Backlog> {
    const backlog: Backlog = { batches: 0, bytes: 0, oldest: undefined }
    for await (const batches of this.hours()) {
      backlog.oldest ??= batches[0]?.time
      backlog.batches += batches.length
      for (const batch of batches) backlog.bytes += diskBytes(batch)
    }
    return backlog
  }

  private pathOf({ name, time }: Pick<Batch, 'name' | 'time'>): string {
    return `${this.folderOf(time)}/${name}`
  }

  private folderOf(time: number): string {
    return `${this.folder}/${Math.floor(time / HOUR_MS)}`
  }
}

export function diskBytes({ size }: Spooled): number {
  return Math.max(1, Math.ceil(size / BLOCK_BYTES)) * BLOCK_BYTES
}
