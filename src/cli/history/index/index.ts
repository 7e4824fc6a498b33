// What the history added up to when it was last settled, family by family, and which files it had read.
import { rmSync } from 'node:fs'
import { countWhile } from '../../binary-search.ts'
import type { Found } from '../../transcripts/files.ts'
import type { Facts } from '../facts.ts'
import type { Filter } from '../filter.ts'
import { type Piece, type Source, spanOf } from '../piece.ts'
import { type Kept, Outdated, type Segment } from '../store/segment.ts'
import type { Sums } from '../sums.ts'
import { eachKey, findFamilies, fingerprintOf, firstSlot, SLOT_CELLS, visitName } from './families.ts'
import { type OpenFile, openIndexFile, writeIndexFile } from './index-file.ts'
import { CODECS, type Packed } from './packed-sums.ts'

/** `key` stands for all that the sums depend on, beside the records. */
export type IndexName = { path: string; key: string }

type Head = { key: string; segments: Array<{ path: string; stamp: number }>; fileCount: number; facts: Facts }

/** Each of these has a line of JSON for each family. */
const LISTS = ['slots', 'requests', 'calls', 'readings'] as const
type List = (typeof LISTS)[number]
type Section = List | 'stamps' | 'families' | 'keys'

/** A family's row: its first and last time, then where its line starts in each list. Rows go by their last time. */
const ROW = 2 + LISTS.length
const SLOT_BYTES = SLOT_CELLS * Int32Array.BYTES_PER_ELEMENT
const SLOTS_READ = 16

export class Index {
  readonly facts: Facts
  readonly fileCount: number
  private readonly rows: Float64Array
  private readonly stamps: Float64Array

  private constructor(
    private readonly path: string,
    private readonly file: OpenFile<Head, Section>,
    /** The segments that it was made from. */
    readonly segments: readonly Segment[],
  ) {
    this.facts = file.head.facts
    this.fileCount = file.head.fileCount
    this.rows = this.numbers('families')
    this.stamps = this.numbers('stamps')
  }

  /** Undefined unless every segment that it was made from is among `present`, untouched. */
  static open({ path, key }: IndexName, present: readonly Segment[]): Index | undefined {
    const file = openIndexFile<Head, Section>(path)
    const segments = file?.head.segments.map((made) =>
      present.find((one) => one.path === made.path && one.stamp === made.stamp),
    )
    return file?.head.key === key && segments?.every((segment) => segment !== undefined)
      ? new Index(path, file, segments)
      : undefined
  }

  /** `sources` are all that there are, each piece in its slot. `found` are the files that they hold as they stand. */
  static write(
    { path, key }: IndexName,
    all: {
      segments: readonly Segment[]
      sources: ReadonlyArray<Source<Kept>>
      sumFamilies(families: Source[][]): Sums[]
      facts: Facts
      found: Found
    },
  ): void {
    const { segments, sources, sumFamilies, facts, found } = all
    const spans = new Map<unknown, [number, number]>()
    const { families, table } = findFamilies(sources, (unordered) => {
      for (const family of unordered) spans.set(family, spanOf(family.flat()))
      unordered.sort((a, b) => (spans.get(a)?.[1] as number) - (spans.get(b)?.[1] as number))
    })
    const lines = sumFamilies(families).map((sums, number) => {
      const pieces = families[number]?.flat() ?? []
      return {
        requests: CODECS.requests.pack(sums.requests),
        calls: CODECS.calls.pack(sums.calls),
        readings: CODECS.readings.pack(sums.readings),
        slots: pieces.map(({ slot }) => slot && [segments.indexOf(slot.segment), slot.offset, slot.size]),
      }
    })

    const rows = new Float64Array((families.length + 1) * ROW)
    families.forEach((family, number) => {
      rows.set(spans.get(family) ?? [], number * ROW)
    })
    const [slots, requests, calls, readings] = LISTS.map((list, column) => {
      const texts = lines.map((line) => `${JSON.stringify(line[list])},`)
      texts.forEach((text, number) => {
        rows[(number + 1) * ROW + 2 + column] = (rows[number * ROW + 2 + column] as number) + Buffer.byteLength(text)
      })
      return [Buffer.from(texts.join(''))]
    }) as [Buffer[], Buffer[], Buffer[], Buffer[]]
    const stamps = Float64Array.from([...found.files.map(({ stamp }) => stamp), ...found.closedDays]).sort()
    const head: Head = {
      key,
      segments: segments.map(({ path, stamp }) => ({ path, stamp })),
      fileCount: found.files.length,
      facts,
    }
    writeIndexFile<Section>(path, head, {
      stamps: [stamps],
      families: [rows],
      keys: [table],
      slots,
      requests,
      calls,
      readings,
    })
  }

  hasRead(stamp: number): boolean {
    return this.stamps[countWhile(this.stamps, (other) => other < stamp)] === stamp
  }

  /** The family of a file's path, or of a session's id. */
  familiesNamed(name: string): number[] {
    const found: number[] = []
    visitName(name, (low, high) => this.look(low, high, found))
    return found
  }

  /** Those that a piece belongs with. */
  familiesOf(piece: Piece): number[] {
    const found: number[] = []
    eachKey(piece, (low, high) => this.look(low, high, found))
    return found
  }

  /** Those that may have records inside the filter, in order. */
  familiesIn({ since, until, sessions }: Filter): number[] {
    if (sessions)
      return [...new Set([...sessions].flatMap((session) => this.familiesNamed(session)))].sort((a, b) => a - b)
    const found: number[] = []
    for (let row = this.rows.length - ROW * 2; row >= 0 && (this.rows[row + 1] as number) >= since; row -= ROW) {
      if ((this.rows[row] as number) < until) found.push(row / ROW)
    }
    return found.reverse()
  }

  piecesOf(families: readonly number[]): Kept[] {
    const slots = this.lines<Array<[segment: number, offset: number, size: number]>>('slots', families).flat()
    return slots.map(([number, offset, size]) => {
      const segment = this.segments[number] as Segment
      return segment.read(offset, size) ?? this.giveUp(segment.path)
    })
  }

  sumsOf<Kind extends keyof Sums>(kind: Kind, families: readonly number[]): Sums[Kind] {
    const sums: Array<Sums[Kind][number]> = []
    for (const line of this.lines<Packed>(kind, families)) CODECS[kind].unpack(line, sums)
    return sums as Sums[Kind]
  }

  /** A disk has changed a file without changing its time. Without the index, the history is checked from end to end. */
  private giveUp(damaged: string): never {
    rmSync(this.path, { force: true })
    throw new Outdated(`${damaged} is damaged. Run the command again, and it will count all that is whole.`)
  }

  private numbers(section: Section): Float64Array {
    return new Float64Array(this.file.read(section).buffer)
  }

  /** Families that follow each other are read and parsed in one go. */
  private lines<Line>(list: List, families: readonly number[]): Line[] {
    const startOf = (family: number): number => this.rows[family * ROW + 2 + LISTS.indexOf(list)] as number
    const lines: Line[][] = []
    for (let first = 0, last = 0; first < families.length; first = ++last) {
      while (families[last + 1] === (families[last] as number) + 1) last++
      const start = startOf(families[first] as number)
      const text = this.file.read(list, start, startOf((families[last] as number) + 1) - start - 1).toString()
      try {
        lines.push(JSON.parse(`[${text}]`))
      } catch {
        this.giveUp(this.path)
      }
    }
    return lines.flat() as Line[]
  }

  private look(low: number, high: number, found: number[]): void {
    const slots = this.file.sizeOf('keys') / SLOT_BYTES
    const fingerprint = fingerprintOf(low, high)
    for (let slot = firstSlot(low, high, slots); ; slot %= slots) {
      const count = Math.min(SLOTS_READ, slots - slot)
      const bytes = this.file.read('keys', slot * SLOT_BYTES, count * SLOT_BYTES)
      const cells = new Int32Array(bytes.buffer)
      for (let cell = 0; cell < cells.length; cell += SLOT_CELLS) {
        const family = (cells[cell + 1] as number) - 1
        if (family < 0) return
        if (cells[cell] === fingerprint) return void (found.includes(family) || found.push(family))
      }
      slot += count
    }
  }
}
