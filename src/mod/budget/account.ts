// What sessions have spent in one day, month or session, shared through a folder of empty files whose names are the
// figures: `spent_k3x_1250000` says that the process k3x has spent $1.25. A rename is atomic and one listing reads them
// all, so there is no lock and nothing to read half written. A figure only grows, so of two, the larger is the truth.
import { isMissing } from '../../export/ports.ts'
import type { Host } from '../host.ts'

const MICROS = 1e6

export type Figures = Map<string, number>

/** By kind and owner, as `spent_k3x`. Anything else in the folder is there under its name, with 0. */
export async function readFigures(host: Host, folder: string, into: Figures = new Map()): Promise<Figures> {
  const entries = await host.files.list(folder).catch((error) => (isMissing(error) ? [] : Promise.reject(error)))
  for (const { name } of entries) {
    const [, key = name, micros = 0] = /^(\w+)_(\d+)$/.exec(name) ?? []
    into.set(key, Math.max(into.get(key) ?? 0, Number(micros) / MICROS))
  }
  return into
}

export function figurePath(folder: string, key: string, usd: number): string {
  return `${folder}/${key}_${Math.round(usd * MICROS)}`
}

export class Account {
  readonly figures: Figures = new Map()
  private written: string | undefined
  private readAt = -Infinity
  private reading: Promise<unknown> | undefined

  constructor(
    private readonly host: Host,
    readonly folder: () => Promise<string>,
  ) {}

  /** What each process has spent, by its key. */
  get spenders(): Array<[key: string, usd: number]> {
    return [...this.figures].filter(([key]) => key.startsWith('spent_'))
  }

  get spent(): number {
    return this.spenders.reduce((sum, [, usd]) => sum + usd, 0)
  }

  get(key: string): number {
    return this.figures.get(key) ?? 0
  }

  /** Takes in what others have written, unless that was done within `maxAgeMs`. */
  async read(maxAgeMs: number): Promise<void> {
    if (!this.reading && Math.abs(this.host.now() - this.readAt) >= maxAgeMs) {
      this.readAt = this.host.now()
      const reading = this.folder().then((folder) => readFigures(this.host, folder, this.figures))
      this.reading = reading.finally(() => (this.reading = undefined))
    }
    await this.reading
  }

  /** Notes a figure that is written once. */
  async put(key: string, usd: number): Promise<void> {
    this.figures.set(key, Math.max(usd, this.get(key)))
    await this.host.files.write(figurePath(await this.folder(), key, usd), '')
  }

  /** Brings this process's own file up to its figure. */
  async save(key: string): Promise<void> {
    const path = figurePath(await this.folder(), key, this.get(key))
    if (path === this.written) return
    const create = (): Promise<void> => this.host.files.write(path, '')
    await (this.written === undefined ? create() : this.host.files.rename(this.written, path).catch(create))
    this.written = path
  }

  /** Answers true to one caller only, of all that share the folder. */
  async claim(name: string): Promise<boolean> {
    if (this.figures.has(name)) return false
    this.figures.set(name, 0)
    return this.host.files.writeIf(`${await this.folder()}/${name}`, '', 0).catch(() => true)
  }
}
