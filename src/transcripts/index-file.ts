// The scans of earlier runs. It is only ever a shortcut: whatever is wrong with it, the transcripts are read again.
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import type { Scan } from './scan.ts'

const FORMAT_VERSION = 1

export type IndexEntry = { stamp: string; scan: Scan }

/** `build` names the program that reads the transcripts, as another build may read them differently. */
export type IndexFile = { path: string; build: string }

function headerFor({ build }: IndexFile, body: Buffer): string {
  return `turnmeter index ${FORMAT_VERSION} ${createHash('sha1').update(build).update(body).digest('hex')}`
}

export function readIndex(index: IndexFile): Map<string, IndexEntry> {
  try {
    const bytes = readFileSync(index.path)
    const end = bytes.indexOf('\n')
    const body = bytes.subarray(end + 1)
    return bytes.toString('latin1', 0, end) === headerFor(index, body) ? deserialize(body) : new Map()
  } catch {
    return new Map()
  }
}

/** Replaces the file in one step, so that of two runs that race, one whole index is left. */
export function writeIndex(index: IndexFile, entries: Map<string, IndexEntry>): void {
  const draft = `${index.path}.${process.pid}`
  const body = serialize(entries)
  try {
    mkdirSync(dirname(index.path), { recursive: true, mode: 0o700 })
    try {
      writeFileSync(draft, `${headerFor(index, body)}\n`, { mode: 0o600 })
      writeFileSync(draft, body, { flag: 'a' })
      renameSync(draft, index.path)
    } finally {
      rmSync(draft, { force: true })
    }
  } catch {
    // A full or read-only disk costs the next run time, and nothing else.
  }
}
