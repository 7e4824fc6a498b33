import { closeSync, openSync, readSync } from 'node:fs'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'

export const MAX_LINE_BYTES = 128 * 1024 * 1024

/** V8 makes a string of this size quickly, and a much larger one slowly. */
const CHUNK_BYTES = 120 * 1024
const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES)

export type LineHandler = {
  /** The line is `bytes[start..end]`, less its line feed, and `latin1` is the same as text. The bytes are reused. */
  line(bytes: Buffer, start: number, end: number, number: number, offset: number, latin1: string): void
  tooLong?(number: number): void
}

/** The file as UTF-8, a piece at a time. Windows PowerShell saves UTF-16, behind a byte order mark. */
function* piecesOf(path: string, from: number): Generator<Buffer> {
  const file = openSync(path, 'r')
  try {
    let position = from
    const read = (): Buffer => {
      const size = readSync(file, chunk, 0, CHUNK_BYTES, position)
      position += size
      return chunk.subarray(0, size)
    }
    let piece = read()
    const encoding = getBOMEncoding(piece) ?? 'utf-8'
    // UTF-8 stays in bytes, since most of a transcript is never decoded.
    const decoder = encoding !== 'utf-8' && new TextDecoder(encoding)
    for (; piece.length > 0; piece = read()) {
      yield decoder ? Buffer.from(decoder.decode(piece, { stream: true })) : piece
    }
  } finally {
    closeSync(file)
  }
}

/** The line that runs on from one piece to the next. It is reused, as fresh memory costs more than the copying. */
let held = Buffer.allocUnsafeSlow(CHUNK_BYTES)

/**
 * Holds one line at a time in memory, however large the file. Answers the offset of its end, or 0 for a UTF-16 file,
 * whose offsets are no places to start from.
 */
export function readLines(path: string, handler: LineHandler, from = { offset: 0, line: 1 }): number {
  let number = from.line
  let [pieceOffset, lineOffset] = [from.offset, from.offset]
  let heldBytes = 0

  function hold(piece: Buffer, start: number, end: number): void {
    const size = heldBytes + end - start
    if (size <= MAX_LINE_BYTES) {
      if (size > held.length) held = Buffer.concat([held.subarray(0, heldBytes)], Math.min(size * 2, MAX_LINE_BYTES))
      piece.copy(held, heldBytes, start, end)
    }
    heldBytes = size
  }

  function finishHeld(): void {
    if (heldBytes > MAX_LINE_BYTES) handler.tooLong?.(number)
    else if (heldBytes > 0) handler.line(held, 0, heldBytes, number, lineOffset, held.toString('latin1', 0, heldBytes))
    heldBytes = 0
  }

  for (const piece of piecesOf(path, from.offset)) {
    const text = piece.toString('latin1')
    let start = 0
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      if (heldBytes === 0) handler.line(piece, start, end, number, lineOffset, text.slice(start, end))
      else {
        hold(piece, start, end)
        finishHeld()
      }
      number++
      start = end + 1
      lineOffset = pieceOffset + start
    }
    hold(piece, start, piece.length)
    pieceOffset += piece.buffer === chunk.buffer ? piece.length : Number.NaN
  }
  finishHeld()
  return pieceOffset || 0
}
