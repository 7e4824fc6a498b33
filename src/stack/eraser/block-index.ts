// A block's index file, as tsdb/docs/format/index.md in Prometheus's source describes it. Its series name their labels
// by number, from a table of symbols. Prometheus copies that table whole from block to block, so an address stays in it
// for as long as the block is kept, even when the last series that used it has been deleted.
import protobuf from 'protobufjs'
import { checksumOf } from './checksum.ts'

const MAGIC_AND_VERSION = 'baaad70002'
const CONTENTS_BYTES = 6 * 8 + 4
const SERIES_ALIGNMENT = 16

/** `labels` holds the numbers of a name's and a value's symbols in turn. */
type Series = { start: number; labels: number[]; chunks: Uint8Array }

export class BlockIndex {
  private readonly symbols: Buffer[]
  private readonly starts: Record<'symbols' | 'series' | 'rest', number>

  constructor(private readonly bytes: Buffer) {
    const section = (index: number): number => Number(bytes.readBigUInt64BE(bytes.length - CONTENTS_BYTES + 8 * index))
    // Earlier releases of Prometheus wrote a table of label indices, which would name symbols by number too.
    if (bytes.toString('hex', 0, 5) !== MAGIC_AND_VERSION || section(3) !== section(5)) {
      throw new Error("A block's index is not in the format that Prometheus 3.16 writes.")
    }
    this.starts = { symbols: section(0), series: section(1), rest: section(2) }
    const start = this.starts.symbols + 4
    const table = this.checked(start, start + bytes.readUInt32BE(this.starts.symbols))
    const reader = protobuf.Reader.create(table.subarray(4))
    this.symbols = Array.from({ length: table.readUInt32BE() }, () => reader.bytes() as Buffer)
  }

  *labelSets(): Generator<Record<string, string>> {
    const texts = this.symbols.map(String)
    for (const { labels } of this.series()) {
      const pairs = labels.flatMap((symbol, at) => (at % 2 ? [] : [[texts[symbol], texts[labels[at + 1] as number]]]))
      yield Object.fromEntries(pairs)
    }
  }

  /** The file with only the symbols that a series uses, or undefined if it has no others. */
  withoutUnusedSymbols(): Buffer | undefined {
    const isUsed = this.symbols.map((symbol) => symbol.length === 0)
    for (const { labels } of this.series()) for (const symbol of labels) isUsed[symbol] = true
    if (isUsed.every(Boolean)) return undefined

    // Nothing grows, so each part stays at its offset, by which the rest of the file knows it, and zeros fill the gaps.
    const file = Buffer.from(this.bytes).fill(0, this.starts.symbols, this.starts.rest)
    const kept = this.symbols.filter((_, number) => isUsed[number])
    const texts = protobuf.Writer.create()
    for (const symbol of kept) texts.bytes(symbol)
    const table = Buffer.concat([uint32BE(kept.length), texts.finish()])
    file.set(Buffer.concat([uint32BE(table.length), table, checksumOf(table)]), this.starts.symbols)

    let next = 0
    const renumbered = isUsed.map((used) => (used ? next++ : -1))
    for (const { start, labels, chunks } of this.series()) {
      const numbers = protobuf.Writer.create().uint32(labels.length / 2)
      for (const symbol of labels) numbers.uint32(renumbered[symbol] as number)
      const entry = Buffer.concat([numbers.finish(), chunks])
      file.set(Buffer.concat([protobuf.Writer.create().bytes(entry).finish(), checksumOf(entry)]), start)
    }
    return file
  }

  private *series(): Generator<Series> {
    const aligned = (offset: number): number => Math.ceil(offset / SERIES_ALIGNMENT) * SERIES_ALIGNMENT
    for (let start = aligned(this.starts.series); start < this.starts.rest; ) {
      if (this.bytes[start] === 0) {
        start += SERIES_ALIGNMENT
        continue
      }
      const reader = protobuf.Reader.create(this.bytes).skip(start)
      const length = reader.uint32()
      const end = reader.pos + length
      this.checked(reader.pos, end)
      const labels = Array.from({ length: 2 * reader.uint32() }, () => reader.uint32())
      yield { start, labels, chunks: this.bytes.subarray(reader.pos, end) }
      start = aligned(end + 4)
    }
  }

  /** A new checksum must not make damage look sound. */
  private checked(start: number, end: number): Buffer {
    const part = this.bytes.subarray(start, end)
    if (!checksumOf(part).equals(this.bytes.subarray(end, end + 4))) throw new Error("A block's index is damaged.")
    return part
  }
}

function uint32BE(number: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(number)
  return bytes
}
