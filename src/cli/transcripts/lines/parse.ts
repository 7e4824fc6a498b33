import type { Row } from '../rows/row.ts'

/** A shorter line holds no image worth looking for. */
const MIN_IMAGE_BYTES = 64 * 1024
const IMAGE_DATA = Buffer.from('"data":"')

/** JSON.parse, less the bytes of pasted images and screenshots, which would be most of its work. */
export function parseRow(bytes: Buffer, start: number, end: number): Row {
  if (end - start < MIN_IMAGE_BYTES) return JSON.parse(bytes.toString('utf8', start, end))
  const line = bytes.subarray(start, end)
  let json = ''
  let taken = 0
  for (let found = line.indexOf(IMAGE_DATA); found >= 0; found = line.indexOf(IMAGE_DATA, found + 1)) {
    const opening = found + IMAGE_DATA.length
    const closing = line.indexOf('"', opening)
    if (closing - opening < MIN_IMAGE_BYTES || line.subarray(opening, closing).includes('\\')) continue
    json += line.toString('utf8', taken, opening)
    taken = found = closing
  }
  return JSON.parse(json + line.toString('utf8', taken))
}
