import type { Row } from '../rows/row.ts'

/** A shorter line holds no image worth looking for. */
const MIN_IMAGE_BYTES = 64 * 1024
const IMAGE_DATA = Buffer.from('"data":"')

/** It drops a byte order mark, which can be on any line of files that were joined. */
const decoder = new TextDecoder()

function textLessImages(line: Buffer): string {
  let json = ''
  let taken = 0
  for (let found = line.indexOf(IMAGE_DATA); found >= 0; found = line.indexOf(IMAGE_DATA, found + 1)) {
    const opening = found + IMAGE_DATA.length
    const closing = line.indexOf('"', opening)
    if (closing - opening < MIN_IMAGE_BYTES || line.subarray(opening, closing).includes('\\')) continue
    json += decoder.decode(line.subarray(taken, opening))
    taken = found = closing
  }
  return json + decoder.decode(line.subarray(taken))
}

/**
 * JSON.parse, less the bytes of pasted images and screenshots, which would be most of its work.
 * A blank line gives no row, and one that is not a JSON object throws.
 */
export function parseRow(bytes: Buffer, start: number, end: number): Row | undefined {
  const line = bytes.subarray(start, end)
  const text = line.length < MIN_IMAGE_BYTES ? decoder.decode(line) : textLessImages(line)
  // A power cut can leave zero bytes where rows were about to be written.
  const json = text.replace(/^\0+/, '').trim()
  if (json === '') return undefined
  if (!json.startsWith('{')) throw new SyntaxError('A row is a JSON object.')
  return JSON.parse(json)
}
