// The scans of earlier runs. It is only ever a shortcut: whatever is wrong with it, the transcripts are read again.
// The file is a header, the scans less their tables as JSON, and then the tables' bytes.
import { createHash } from 'node:crypto'
import { closeSync, fstatSync, mkdirSync, openSync, read, renameSync, rm, writevSync } from 'node:fs'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import type { Scan } from '../transcripts/scan.ts'

const FORMAT_VERSION = 1
const HEADER_BYTES = 80
const CELL_BYTES = Int32Array.BYTES_PER_ELEMENT

export type IndexEntry = { path: string; stamp: string; scan: Scan }

/** `build` names the program that reads the transcripts, as another build may read them differently. */
export type IndexFile = { path: string; build: string }

function headerFor({ build }: IndexFile, jsonBytes: number, body: NodeJS.ArrayBufferView[]): string {
  const digest = body.reduce((hash, part) => hash.update(part), createHash('sha1').update(build)).digest('hex')
  return `turnmeter-index ${FORMAT_VERSION} ${jsonBytes} ${digest}`.padEnd(HEADER_BYTES)
}

/** One call to the thread pool, which goes on while the caller is busy. `readFile` would wait between pieces. */
function readAtOnce(path: string): Promise<Buffer> {
  const file = openSync(path, 'r')
  const bytes = Buffer.allocUnsafeSlow(fstatSync(file).size)
  return promisify(read)(file, bytes, 0, bytes.length, 0)
    .then(({ bytesRead }) => bytes.subarray(0, bytesRead))
    .finally(() => closeSync(file))
}

export async function readIndex(index: IndexFile): Promise<IndexEntry[]> {
  try {
    const bytes = await readAtOnce(index.path)
    const header = bytes.toString('latin1', 0, HEADER_BYTES)
    const jsonBytes = Number(header.split(' ')[2])
    if (header !== headerFor(index, jsonBytes, [bytes.subarray(HEADER_BYTES)])) return []
    const entries = JSON.parse(bytes.toString('utf8', HEADER_BYTES, HEADER_BYTES + jsonBytes))
    let offset = bytes.byteOffset + HEADER_BYTES + jsonBytes
    const nextTable = (cells: number): Int32Array => {
      offset += cells * CELL_BYTES
      return new Int32Array(bytes.buffer, offset - cells * CELL_BYTES, cells)
    }
    for (const { scan } of entries) {
      scan.requests = nextTable(scan.requests)
      scan.calls = nextTable(scan.calls)
    }
    return entries
  } catch {
    return []
  }
}

function partsOf(index: IndexFile, entries: IndexEntry[]): NodeJS.ArrayBufferView[] {
  const listed = entries.map(({ path, stamp, scan }) => {
    return { path, stamp, scan: { ...scan, requests: scan.requests.length, calls: scan.calls.length } }
  })
  const json = Buffer.from(JSON.stringify(listed))
  // The tables are read in place, so they must start on a cell's boundary.
  const padding = Buffer.alloc(CELL_BYTES - (json.length % CELL_BYTES), ' ')
  const body = [json, padding, ...entries.flatMap(({ scan }) => [scan.requests, scan.calls])]
  return [Buffer.from(headerFor(index, json.length + padding.length, body)), ...body]
}

/** Replaces the file in one step, so that of two runs that race, one whole index is left. */
export function writeIndex(index: IndexFile, entries: IndexEntry[]): void {
  const draft = `${index.path}.${process.pid}`
  try {
    mkdirSync(dirname(index.path), { recursive: true, mode: 0o700 })
    const file = openSync(draft, 'w', 0o600)
    try {
      writevSync(file, partsOf(index, entries))
    } finally {
      closeSync(file)
    }
    renameSync(draft, index.path)
  } catch {
    // A full or read-only disk costs the next run time, and nothing else.
    rm(draft, () => {})
  }
}
