import { inflateRawSync } from 'node:zlib'
import { fromColumnar } from '../../src/cli/page/columnar.ts'

const BLOCKS = /<script id="blocks" type="application\/json">(.*?)<\/script>/s

/** The data in a page that the command wrote. `text` is all that can be read from the file, packed or not. */
export function unpackPage(html) {
  const blocks = JSON.parse(BLOCKS.exec(html)[1])
  const unpack = (block) => fromColumnar(JSON.parse(inflateRawSync(Buffer.from(block, 'base64')).toString()))
  const [[contents], details] = [unpack(blocks.contents), blocks.details.flatMap(unpack)]
  return { contents, details, text: html.replace(BLOCKS, '') + JSON.stringify([contents, details]) }
}
