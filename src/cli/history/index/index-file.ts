// The index's file: a header, a head as JSON, and sections of bytes, of which a run reads only what it needs.
// It is only ever a shortcut: whatever is wrong with it, it is made again from the history.
import { fstatSync, openSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listSaved, saveFile } from '../../save-file.ts'
import { readBytes } from '../store/segment.ts'

const FORMAT_VERSION = 3
const HEADER_BYTES = 64
/** An index is for one choice of folders, prices and time zone. One that has not been made again in this long goes. */
const UNUSED_MS = 14 * 86_400_000
/** The file is dated this long before it was made, so that any later write shows in its time. */
const BACKDATED_SECONDS = 60

export type Sections<Name extends string> = Record<Name, readonly NodeJS.ArrayBufferView[]>

export type OpenFile<Head, Name extends string> = {
  head: Head
  sizeOf(section: Name): number
  read(section: Name, offset?: number, size?: number): Buffer
}

function headerFor(headBytes: number, bytes: number, seconds: number): string {
  return `turnmeter-index ${FORMAT_VERSION} ${headBytes} ${bytes} ${seconds}`.padEnd(HEADER_BYTES)
}

export function openIndexFile<Head, Name extends string>(path: string): OpenFile<Head, Name> | undefined {
  try {
    listSaved(dirname(path))
    const file = openSync(path, 'r')
    const { size, mtimeMs } = fstatSync(file)
    const header = readBytes(file, 0, HEADER_BYTES).toString('latin1')
    const headBytes = Number(header.split(' ')[2])
    if (header !== headerFor(headBytes, size - HEADER_BYTES, mtimeMs / 1000)) return undefined
    const { head, places } = JSON.parse(readBytes(file, HEADER_BYTES, headBytes).toString())
    return {
      head,
      sizeOf: (section) => places[section][1],
      read: (section, offset = 0, bytes = places[section][1] - offset) =>
        readBytes(file, HEADER_BYTES + headBytes + places[section][0] + offset, bytes),
    }
  } catch {
    return undefined
  }
}

export function writeIndexFile<Name extends string>(path: string, head: object, sections: Sections<Name>): void {
  const places: Record<string, [offset: number, size: number]> = {}
  let offset = 0
  for (const [name, parts] of Object.entries<Sections<Name>[Name]>(sections)) {
    places[name] = [offset, parts.reduce((sum, part) => sum + part.byteLength, 0)]
    offset += places[name][1]
  }
  const json = Buffer.from(JSON.stringify({ head, places }))
  // An even number, as some file systems keep no finer time.
  const seconds = Math.floor(Date.now() / 2000) * 2 - BACKDATED_SECONDS
  const header = Buffer.from(headerFor(json.length, json.length + offset, seconds))
  try {
    saveFile(path, [header, json, ...Object.values<Sections<Name>[Name]>(sections).flat()], new Date(seconds * 1000))
    for (const other of listSaved(dirname(path)).map((name) => join(dirname(path), name))) {
      if (/index-[^\\/]*$/.test(other) && statSync(other).mtimeMs < Date.now() - UNUSED_MS) rmSync(other)
    }
  } catch {
    // A full or read-only disk costs the next run time, and nothing else.
  }
}
