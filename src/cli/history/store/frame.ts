// One piece as the history keeps it: a line of header, the piece less its tables as JSON, and the tables' bytes.
// Each frame is checked alone, so damage costs only the frames that it touches.
import { createHash } from 'node:crypto'
import { join, sep } from 'node:path'
import type { Piece } from '../piece.ts'

const HISTORY_VERSION = 1
export const MAGIC = 'turnmeter-history '
const HEADER_BYTES = 88
const CELL_BYTES = Int32Array.BYTES_PER_ELEMENT

function headerFor(sizes: number[], body: readonly NodeJS.ArrayBufferView[]): string {
  const digest = body.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('base64')
  return `${`${MAGIC}${HISTORY_VERSION} ${sizes.join(' ')} ${digest}`.padEnd(HEADER_BYTES - 1)}\n`
}

/** `root` is the config folder, which the piece's path is kept relative to. */
export function frameOf(piece: Piece, root: string): NodeJS.ArrayBufferView[] {
  const { requests, calls, ...scan } = piece.scan
  const json = JSON.stringify({ ...piece, path: piece.path.slice(root.length + 1).replaceAll(sep, '/'), scan })
  // The tables are read in place, so they must start on a cell's boundary.
  const text = Buffer.from(json + ' '.repeat(CELL_BYTES - (Buffer.byteLength(json) % CELL_BYTES)))
  const body = [text, requests, calls]
  return [
    Buffer.from(
      headerFor(
        body.map(({ byteLength }) => byteLength),
        body,
      ),
    ),
    ...body,
  ]
}

/** The frame that starts at `at`, or why there is none to use. */
export function frameAt(bytes: Buffer, at: number, root: string): { piece: Piece; size: number } | 'damaged' | 'newer' {
  const header = bytes.toString('latin1', at, at + HEADER_BYTES)
  const [version = 0, text = 0, requests = 0, calls = 0] = header.split(' ', 5).slice(1).map(Number)
  if (header.startsWith(MAGIC) && version > HISTORY_VERSION) return 'newer'
  let body = bytes.subarray(at + HEADER_BYTES, at + HEADER_BYTES + text + requests + calls)
  if (header !== headerFor([text, requests, calls], [body]) || body.length !== text + requests + calls) return 'damaged'
  // Damage before it can have moved it off a boundary.
  if (body.byteOffset % CELL_BYTES > 0) body = Buffer.from(new Uint8Array(body).buffer)
  const piece: Piece = JSON.parse(body.toString('utf8', 0, text))
  piece.path = join(root, piece.path)
  piece.scan.requests = new Int32Array(body.buffer, body.byteOffset + text, requests / CELL_BYTES)
  piece.scan.calls = new Int32Array(body.buffer, body.byteOffset + text + requests, calls / CELL_BYTES)
  return { piece, size: HEADER_BYTES + body.length }
}
