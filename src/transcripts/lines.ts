import { closeSync, openSync, readSync } from 'node:fs'

export const MAX_LINE_BYTES = 128 * 1024 * 1024

const NEWLINE = 0x0a
const CHUNK_BYTES = 256 * 1024
const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES)

export type LineHandler = {
  /** The line is `bytes[start..end]`, trimmed and never empty. The bytes are reused after the call. */
  line(bytes: Buffer, start: number, end: number, number: number): void
  tooLong?(number: number): void
}

/** The file as UTF-8, a piece at a time. Windows PowerShell saves UTF-16, behind a byte order mark. */
function* piecesOf(path: string): Generator<Buffer> {
  const file = openSync(path, 'r')
  try {
    const read = (): Buffer => chunk.subarray(0, readSync(file, chunk, 0, CHUNK_BYTES, null))
    let piece = read()
    const mark = piece.toString('hex', 0, 2)
    const decoder = (mark === 'fffe' || mark === 'feff') && new TextDecoder(mark === 'fffe' ? 'utf-16le' : 'utf-16be')
    for (; piece.length > 0; piece = read()) {
      yield decoder ? Buffer.from(decoder.decode(piece, { stream: true })) : piece
    }
  } finally {
    closeSync(file)
  }
}

function trimmed(handler: LineHandler, bytes: Buffer, from: number, to: number, number: number): void {
  let start = from
  let end = to
  // A byte order mark can be on any line of files that were joined.
  if (bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf) start += 3
  while (start < end && (bytes[start] as number) <= 0x20) start++
  while (start < end && (bytes[end - 1] as number) <= 0x20) end--
  if (start < end) handler.line(bytes, start, end, number)
}

/** Holds one line at a time in memory, however large the file. */
export function readLines(path: string, handler: LineHandler): void {
  let number = 1
  let held: Buffer[] = []
  let heldBytes = 0

  function finishHeld(last: Buffer): void {
    const size = heldBytes + last.length
    if (size > MAX_LINE_BYTES) handler.tooLong?.(number)
    else trimmed(handler, Buffer.concat([...held, last]), 0, size, number)
    held = []
    heldBytes = 0
  }

  for (const piece of piecesOf(path)) {
    let start = 0
    for (let end = piece.indexOf(NEWLINE); end >= 0; end = piece.indexOf(NEWLINE, start)) {
      if (heldBytes > 0) finishHeld(piece.subarray(0, end))
      else trimmed(handler, piece, start, end, number)
      number++
      start = end + 1
    }
    heldBytes += piece.length - start
    if (heldBytes > MAX_LINE_BYTES) held = []
    else if (start < piece.length) held.push(Buffer.from(piece.subarray(start)))
  }
  if (heldBytes > 0) finishHeld(Buffer.alloc(0))
}
