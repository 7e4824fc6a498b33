// Reads from a transcript when each entry joined the prompt. Only names and sizes are taken, and nothing is kept.
import { readTranscript, rowOn } from '../../transcripts/excerpts.ts'
import { type Row, timeOf } from '../../transcripts/rows/row.ts'
import { definedTools, ENTRIES_IN, type Entry } from './entries.ts'

/**
 * `added` entries stay in the conversation until it is compacted. `defined` ones are the MCP tools that requests
 * start with from then on.
 */
export type Listing = { at: number; type: 'added' | 'defined' | 'compacted'; entries: readonly Entry[] }

/** These rows say what they are at once, so all others are passed over by their first bytes. */
const HEAD_BYTES = 400
const ROW_TYPE = new RegExp(
  `ype": ?"(${[...ENTRIES_IN.keys(), 'api-request', 'api-request-shape', 'compact_boundary'].join('|')})"`,
)
const SHAPE_HASH = /"shapeHash": ?"(\w+)"/

type ListingRow = Row & { shape?: { tools?: unknown } }

export class ListingReader {
  /** A shape is a request's tools and system prompt. It is large, and many conversations have the same one. */
  private readonly toolsByShape = new Map<string | undefined, Entry[]>()

  /** In the file's order. There are none where the file is gone, or is from a version that records none. */
  read(path: string): Listing[] {
    const listings: Listing[] = []
    let lastShape: string | undefined
    readTranscript(path, (bytes, start, end, _number, _offset, latin1) => {
      const head = latin1.slice(0, HEAD_BYTES)
      const type = ROW_TYPE.exec(head)?.[1]
      if (type === undefined) return
      const shape = SHAPE_HASH.exec(head)?.[1]
      if (type === 'api-request' ? shape === lastShape : type === 'api-request-shape' && this.toolsByShape.has(shape))
        return
      const row: ListingRow = rowOn(bytes, start, end)
      const at = timeOf(row.timestamp)
      if (Number.isNaN(at)) return
      const added = ENTRIES_IN.get(`${row.attachment?.type}`)?.({ ...row.attachment })
      if (added) listings.push({ at, type: 'added', entries: added })
      else if (row.subtype === 'compact_boundary') listings.push({ at, type: 'compacted', entries: [] })
      else if (row.type === 'api-request-shape') this.toolsByShape.set(shape, definedTools(row.shape?.tools))
      else if (row.type === 'api-request') {
        listings.push({ at, type: 'defined', entries: this.toolsByShape.get(shape) ?? [] })
        lastShape = shape
      }
    })
    return listings.some(({ type }) => type !== 'compacted') ? listings : []
  }
}
