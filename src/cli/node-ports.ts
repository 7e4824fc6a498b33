import { readdir, readFile, stat } from 'node:fs/promises'
import type { Files, Post } from '../export/ports.ts'

const refuse = (): Promise<never> => Promise.reject(new Error('These files are only read.'))

export const readOnlyFiles: Files = {
  read: (path) => readFile(path, 'utf8'),
  async list(folder) {
    const names = await readdir(folder)
    // A running session can deliver a batch, and remove it, at any moment.
    const stats = await Promise.all(names.map((name) => stat(`${folder}/${name}`).catch(() => undefined)))
    return stats.flatMap((entry, at) =>
      entry ? [{ name: `${names[at]}`, size: entry.size, mtimeMs: entry.mtimeMs }] : [],
    )
  },
  write: refuse,
  remove: refuse,
}

export const post: Post = async (url, headers, body, timeoutMs) => {
  const signal = AbortSignal.timeout(timeoutMs)
  const reply = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' }).catch((error) => {
    // "fetch failed" says nothing, and its cause says why.
    throw error.cause ? new Error(`${error.cause.code} ${error.cause.message}`) : error
  })
  return { status: reply.status, headers: Object.fromEntries(reply.headers), text: await reply.text() }
}
