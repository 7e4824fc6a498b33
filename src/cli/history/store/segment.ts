// A segment is a file of frames, which is written once and never changed. Its name ends in its size.
import { fstatSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { saveFile } from '../../save-file.ts'
import { stampOf } from '../../transcripts/files.ts'
import type { Piece } from '../piece.ts'
import { frameAt, frameOf, MAGIC } from './frame.ts'

/** `recent` ones hold what came after the index was made. */
export type SegmentKind = 'settled' | 'recent'
export const SEGMENT_NAME = /^(settled|recent)-[0-9a-z]+-(\d+)\.history$/

/** Where a piece is kept. */
type Slot = { segment: Segment; offset: number; size: number }
export type Kept = Piece & { slot?: Slot }

/** What the index or a listing promised is not there. */
export class Outdated extends Error {}

export function readBytes(file: number, offset: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(size)
  return bytes.subarray(0, readSync(file, bytes, 0, size, offset))
}

export class Segment {
  readonly kind: SegmentKind
  readonly size: number
  readonly stamp: number
  /** Known once it has been read whole. Such a file is never removed. */
  fault: 'damaged' | 'newer' | undefined
  /** Whether all its pieces are in memory, without which it cannot be merged. */
  isRead = false
  private readonly file: number

  /** It stays open, so that it can be read even after another run has merged it away. */
  constructor(
    readonly path: string,
    /** The config folder that it is the history of. */
    readonly root: string,
  ) {
    this.file = openSync(path, 'r')
    const stats = fstatSync(this.file)
    this.size = stats.size
    this.stamp = stampOf(stats, 0)
    this.kind = /recent-[^\\/]*$/.test(path) ? 'recent' : 'settled'
  }

  /** Writes a new one, and notes in each piece where it is. */
  static write(folder: string, root: string, kind: SegmentKind, pieces: readonly Kept[]): Segment {
    const frames = pieces.map(({ slot: _, ...piece }) => frameOf(piece, root))
    const sizes = frames.map((parts) => parts.reduce((sum, part) => sum + part.byteLength, 0))
    const unique = Date.now().toString(36) + Math.random().toString(36).slice(2)
    const path = join(folder, `${kind}-${unique}-${sizes.reduce((sum, size) => sum + size, 0)}.history`)
    saveFile(path, frames.flat())
    const segment = new Segment(path, root)
    sizes.reduce((offset, size, index) => {
      ;(pieces[index] as Kept).slot = { segment, offset, size }
      return offset + size
    }, 0)
    return segment
  }

  readAll(): Kept[] {
    const bytes = readBytes(this.file, 0, this.size)
    const pieces: Kept[] = []
    this.isRead = true
    if (!this.path.endsWith(`-${bytes.length}.history`)) this.fault = 'damaged'
    for (let offset = 0; offset >= 0 && offset < bytes.length; ) {
      const frame = frameAt(bytes, offset, this.root)
      if (typeof frame === 'string') {
        this.fault = frame
        offset = bytes.indexOf(MAGIC, offset + 1)
      } else {
        pieces.push(Object.assign(frame.piece, { slot: { segment: this, offset, size: frame.size } }))
        offset += frame.size
      }
    }
    return pieces
  }

  read(offset: number, size: number): Kept | undefined {
    const frame = frameAt(readBytes(this.file, offset, size), 0, this.root)
    return typeof frame === 'string' ? undefined : Object.assign(frame.piece, { slot: { segment: this, offset, size } })
  }
}
