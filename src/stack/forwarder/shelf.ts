import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { readFile, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { BLOCK_BYTES } from '../../export/limits.ts'
import { writeDurably } from './durable.ts'
import { type Point, pointsIn, requestOf } from './otlp.ts'

const SUFFIX = '.pb.gz'

/** A file's name begins with the time at which it was made. */
export function timeOf(name: string): number {
  return Number.parseInt(name, 10)
}

export function newName(time = Date.now()): string {
  return `${time}-${randomUUID()}${SUFFIX}`
}

/** Points that wait in a folder, as one gzipped OTLP request a file. */
export class Shelf {
  private readonly sizes = new Map<string, number>()
  bytes = 0

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true })
    for (const name of readdirSync(folder).sort()) {
      if (name.endsWith(SUFFIX)) this.count(name, statSync(join(folder, name)).size)
      else rmSync(join(folder, name), { recursive: true })
    }
  }

  /** Oldest first. */
  names(): IterableIterator<string> {
    return this.sizes.keys()
  }

  /** Resolves once the file would outlast a power cut. It takes the place of one with the same name. */
  async put(points: readonly Point[], name = newName()): Promise<string> {
    const content = gzipSync(requestOf(points), { level: 1 })
    await writeDurably(join(this.folder, name), content)
    this.count(name, content.length)
    return name
  }

  /** Answers undefined for a file that is gone or damaged. */
  async read(name: string): Promise<Point[] | undefined> {
    const content = await readFile(join(this.folder, name)).catch((error) => {
      if (error.code !== 'ENOENT') throw error
      return Buffer.alloc(0)
    })
    try {
      return pointsIn(gunzipSync(content))
    } catch {
      return undefined
    }
  }

  async remove(name: string): Promise<void> {
    await rm(join(this.folder, name), { force: true })
    this.forget(name)
  }

  /** Needs no room on the disk. */
  async moveTo(other: Shelf, name: string): Promise<void> {
    await rename(join(this.folder, name), join(other.folder, name))
    other.count(name, this.sizes.get(name) ?? 0)
    this.forget(name)
  }

  /** Removes the oldest files while they are past the limits, and answers how many. */
  async trim(maxBytes: number, maxAgeMs: number): Promise<number> {
    let removed = 0
    for (const name of this.names()) {
      if (this.bytes <= maxBytes && Date.now() - timeOf(name) < maxAgeMs) break
      await this.remove(name)
      removed++
    }
    return removed
  }

  private count(name: string, size: number): void {
    const onDisk = Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES
    this.bytes += onDisk - (this.sizes.get(name) ?? 0)
    this.sizes.set(name, onDisk)
  }

  private forget(name: string): void {
    this.bytes -= this.sizes.get(name) ?? 0
    this.sizes.delete(name)
  }
}
