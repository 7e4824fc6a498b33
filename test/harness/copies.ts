// Real transcripts in bulk, for benchmarks: copies of a folder of them, each with ids and times of its own.

import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { DAY_MS } from '../../src/core/time.ts'
import { writeFiles } from './claude.ts'
import { filesIn } from './history.ts'

const TIME = /"timestamp":"(20[^"]+)"/g

/** Writes about `bytes` of them into a config folder, spread over the last 90 days and 12 projects. */
export function writeCopies(folder, bytes, from) {
  const texts = filesIn(from).map((path) => (path.endsWith('.jsonl') ? readFileSync(path, 'latin1') : ''))
  const sessions = texts.filter((text) => text.includes('"parentUuid"'))
  for (let [written, copy] = [0, 0]; written < bytes; copy++) {
    const original = sessions[copy % sessions.length]
    const [tag, cwd] = [randomBytes(3).toString('hex'), `/home/dev/project-${copy % 12}`]
    const lastAt = [...original.matchAll(TIME)].reduce((last, [, time]) => Math.max(last, Date.parse(time)), 0)
    const shift = Date.now() - (1 + 89 * (1 - written / bytes)) * DAY_MS - lastAt
    const text = original
      .replace(/\b[\da-f]{6}(?=[\da-f]{2}-[\da-f]{4}-4)/g, tag)
      .replace(/\b((?:msg|req|toolu)_(?:bdrk_|vrtx_)?01\w{16})\w{6}/g, `$1${tag}`)
      .replace(TIME, (_, time) => `"timestamp":"${new Date(Date.parse(time) + shift).toISOString()}"`)
      .replace(/"cwd":"[^"]*"/g, `"cwd":"${cwd}"`)
    const session = /"sessionId":"([^"]+)"/.exec(text)[1]
    writeFiles(folder, { [`projects/${cwd.replaceAll('/', '-')}/${session}.jsonl`]: Buffer.from(text, 'latin1') })
    written += text.length
  }
}
