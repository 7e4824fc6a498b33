// A folder that keeps the stack benchmark's filled store from one run to the next.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

const VERSION = 1

/** `end` is when the stored days end, and is undefined until they are all there. */
export function keptStore(folder, { developers, days }) {
  const [data, mark] = [resolve(folder, 'prometheus'), join(folder, 'filled.json')]
  const filled = existsSync(mark) ? JSON.parse(readFileSync(mark, 'utf8')) : undefined
  if (!filled && existsSync(data)) throw new Error(`${data} holds a fill that was cut short. Remove it.`)
  if (filled && (filled.version !== VERSION || filled.developers !== developers || filled.days !== days))
    throw new Error(`${folder} holds another fill: ${JSON.stringify(filled)}. Ask for that one, or use another folder.`)
  mkdirSync(folder, { recursive: true })
  const markFilled = (end) => writeFileSync(mark, JSON.stringify({ version: VERSION, developers, days, end }))
  return { data, end: filled?.end, markFilled }
}
