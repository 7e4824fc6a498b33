// A disk, a clock and a collector in memory, for running many exporters through many faults quickly.
import './repeatable.ts'
import { setImmediate as breathe } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { destinationOf } from '../../src/core/settings/destination.ts'
import { Exporter } from '../../src/export/exporter.ts'
import { pointStore } from './sink.ts'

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
    /** A status, 'refuse', 'hang' or 'lose reply'; or a function of the request's text that answers one, or a reply. */
    collector: 200,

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

    start(setup = {}) {
      const process = { isAlive: true, kept: setup.kept, notices: [] }
      const after = (ms, callback) => {
        const timer = { at: world.now + ms, callback: () => process.isAlive && callback() }
        timers.add(timer)
        return { cancel: () => timers.delete(timer) }
      }
      const tick = () => new Promise((resolve) => after(3, resolve))
      process.exporter = Exporter.start({
        files: filesOf(tick),
        post: (_url, _headers, body) => post(body, after, tick),
        clock: { now: () => world.now, after },
        dataFolder: '/data',
        destination: destinationOf({ endpoint: 'http://collector.example.com' }, {}, () => {}),
        machine: { hostName: 'laptop', bootId: '1' },
        resource: (user) => ({ user }),
        keep: async (kept) => {
          if (process.isAlive) process.kept = structuredClone(kept)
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

    spooled: () => [...world.disk.keys()].filter((path) => /\d+-\w+\.json$/.test(path)),
  }

  function filesOf(tick) {
    const put = (path, text) => world.disk.set(path, { text, mtimeMs: world.now, version: ++versions })
    const get = (path) => world.disk.get(path) ?? Promise.reject(missing())
    const write = async (path, text) => {
      put(path, text.slice(0, text.length / 2))
      if (world.isDiskFull) throw new Error('failed: ENOSPC')
      await tick()
      if (world.disk.has(path)) put(path, text)
    }
    const calls = {
      write,
      read: async (path) => (await get(path)).text,
      version: async (path) => (await get(path)).version,
      remove: async (path) => world.disk.delete(path) || Promise.reject(missing()),
      writeIf: async (path, text, version) =>
        (world.disk.get(path)?.version ?? 0) === version && !(await write(path, text)),
      list: async (folder) => {
        const entries = new Map()
        for (const [path, { text, mtimeMs }] of world.disk) {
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
    const text = typeof body === 'string' ? body : gunzipSync(body).toString()
    world.requests.push({ at: world.now, text })
    const answer = typeof world.collector === 'function' ? world.collector(text) : world.collector
    if (answer === 'hang') return new Promise((_, reject) => after(10_000, () => reject(new Error('timed out'))))
    const reply = typeof answer === 'object' ? answer : { status: answer }
    if (reply.status === 200 || answer === 'lose reply') world.store.add(text)
    await tick()
    if (typeof answer === 'string') throw new Error('ECONNRESET')
    return { text: '{}', ...reply, headers: { date: new Date(world.now).toUTCString(), ...reply.headers } }
  }

  return world
}
