// A disk, a clock and a collector in memory, for running many exporters through many faults quickly.
import './repeatable.ts'
import { setImmediate as breathe } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { destinationOf } from '../../src/core/settings/destination.ts'
import { Exporter } from '../../src/export/exporter.ts'
import { pointStore } from './sink.ts'

export const YEAR_OLD = { date: 'Fri, 02 Jan 2026 00:00:00 GMT' }

const missing = () => new Error('failed: ENOENT')

/** Every call takes a few virtual milliseconds, so processes interleave, and a crash can fall inside a write. */
export function createWorld() {
  const timers = new Set()
  let versions = 0
  const world = {
    now: Date.UTC(2027, 0, 4),
    disk: new Map(),
    store: pointStore(),
    requests: [],
    faults: [],
    isDiskFull: false,
    /**
     * A status, a reply, 'refuse', 'hang' or 'lose reply'; or a function of the request's text and whether it is gzip
     * that answers one. The data is stored with a plain 200, a lost reply, or a reply that has `isTaken`.
     */
    collector: 200,
    /** How long it takes to answer, and how far its clock is ahead. */
    replyMs: 3,
    skewMs: 0,

    async pass(ms) {
      const end = world.now + ms
      for (;;) {
        await breathe()
        const due = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)[0]
        if (!due) break
        timers.delete(due)
        world.now = Math.max(world.now, due.at)
        due.callback()
      }
      world.now = end
    },

    /** Passes time until `work` is done, and answers how much that took. */
    async time(work) {
      const start = world.now
      let end
      work.then(() => (end = world.now))
      while (end === undefined) await world.pass(50)
      return end - start
    },

    /** `disk` is another machine's. A process that `isReplaced` runs on, but a newer copy of the mod has its work. */
    start({ disk = world.disk, ...setup } = {}) {
      const process = { isAlive: true, isReplaced: false, kept: setup.kept, notices: [] }
      const after = (ms, callback) => {
        const timer = { at: world.now + ms, callback: () => process.isAlive && callback() }
        timers.add(timer)
        return { cancel: () => timers.delete(timer) }
      }
      const tick = () => new Promise((resolve) => after(3, resolve))
      process.exporter = Exporter.start({
        files: filesOf(disk, tick),
        post: (_url, _headers, body) => post(body, after, tick),
        clock: { now: () => world.now, after },
        dataFolder: '/data',
        destination: destinationOf({ endpoint: 'http://collector.example.com' }, {}, () => {}),
        machine: { name: 'laptop', bootId: '1' },
        isInteractive: true,
        resource: (user) => ({ user }),
        keep: async (kept) => {
          if (process.isAlive && !process.isReplaced) process.kept = structuredClone(kept)
          return !process.isReplaced
        },
        notify: (_, text) => process.notices.push(text) > 0,
        fault: (error) => world.faults.push(error),
        ...setup,
      })
      process.record = async (input) => {
        const attributes = { model: 'm', 'agent.id': 'main', 'agent.type': 'main', source: 'step' }
        ;(await process.exporter).record([
          { metric: 'input', value: input, attributes },
          { metric: 'output', value: 1, attributes },
        ])
      }
      return process
    },

    spooled: (disk = world.disk) => [...disk.keys()].filter((path) => /\d+-\w+\.json$/.test(path)),
  }

  function filesOf(disk, tick) {
    const put = (path, text) => disk.set(path, { text, mtimeMs: world.now, version: ++versions })
    const get = (path) => disk.get(path) ?? Promise.reject(missing())
    const write = async (path, text) => {
      put(path, text.slice(0, text.length / 2))
      if (world.isDiskFull) throw new Error('failed: ENOSPC')
      await tick()
      if (disk.has(path)) put(path, text)
    }
    const calls = {
      write,
      read: async (path) => (await get(path)).text,
      version: async (path) => (await get(path)).version,
      remove: async (path) => disk.delete(path) || Promise.reject(missing()),
      writeIf: async (path, text, version) => (disk.get(path)?.version ?? 0) === version && !(await write(path, text)),
      rename: async (from, to) => {
        disk.set(to, await get(from))
        disk.delete(from)
      },
      list: async (folder) => {
        const entries = new Map()
        for (const [path, { text, mtimeMs }] of disk) {
          const name = path.startsWith(`${folder}/`) && path.slice(folder.length + 1).split('/')[0]
          if (name) entries.set(name, { name, size: text.length, mtimeMs })
        }
        return [...entries.values()]
      },
    }
    return Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [name, (...args) => tick().then(() => call(...args))]),
    )
  }

  async function post(body, after, tick) {
    await tick()
    const isGzip = typeof body !== 'string'
    const text = isGzip ? gunzipSync(body).toString() : body
    world.requests.push({ at: world.now, text, isGzip })
    const answer = typeof world.collector === 'function' ? world.collector(text, isGzip) : world.collector
    if (answer === 'hang') return new Promise((_, reject) => after(10_000, () => reject(new Error('timed out'))))
    const reply = typeof answer === 'object' ? answer : { status: answer }
    if (answer === 200 || answer === 'lose reply' || reply.isTaken) world.store.add(text)
    await new Promise((resolve) => after(world.replyMs, resolve))
    if (typeof answer === 'string') throw new Error('ECONNRESET')
    return {
      text: '{}',
      ...reply,
      headers: { date: new Date(world.now + world.skewMs).toUTCString(), ...reply.headers },
    }
  }

  return world
}
