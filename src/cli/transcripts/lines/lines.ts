import { closeSync, openSync, readSync } from 'node:fs'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'

export const MAX_LINE_BYTES = 128 * 1024 * 1024

const NEWLINE = 0x0a
const CHUNK_BYTES = 256 * 1024
const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES)

export type LineHandler = {
  /** The line is `bytes[start..end]`, less its line feed. The bytes are reused after the call. */
  line(bytes: Buffer, start: number, end: number, number: number): void
  tooLong?(number: number): void
}

/** The file as UTF-8, a piece at a time. Windows PowerShell saves UTF-16, behind a byte order mark. */
function* piecesOf(path: string): Generator<Buffer> {
  const file = openSync(path, 'r')
  try {
    const read = (): Buffer => chunk.subarray(0, readSync(file, chunk, 0, CHUNK_BYTES, null))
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

/** Holds one line at a time in memory, however large the file. */
export function readLines(path: string, handler: LineHandler): void {
  let number = 1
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
    else if (heldBytes > 0) handler.line(held, 0, heldBytes, number)
    heldBytes = 0
  }

  for (const piece of piecesOf(path)) {
    let start = 0
    for (let end = piece.indexOf(NEWLINE); end >= 0; end = piece.indexOf(NEWLINE, start)) {
      if (heldBytes === 0) handler.line(piece, start, end, number)
      else {
        hold(piece, start, end)
        finishHeld()
      }
      number++
      start = end + 1
    }
    hold(piece, start, piece.length)
  }
  finishHeld()
}
