// What a Session asks of Claude Code, in memory and on a virtual clock, for runs too long or too many for the real one.
import { setImmediate as breathe } from 'node:timers/promises'
import { JOURNAL_FOLDER } from '../../src/core/journal.ts'
import { Session } from '../../src/mod/session.ts'

const nothing = async () => {}

/**
 * `ledger` is what Claude Code would report: set `usd`, `startedAt` and `agents`. `post` gets each export's body.
 * Without `keepsJournal`, the journal's pages are thrown away, and so take no memory here.
 */
export function standInHost({ post = nothing, policy = {}, keepsJournal = true } = {}) {
  const ledger = { startedAt: 1, usd: 0, agents: [] }
  const state = { value: undefined, version: 0 }
  const timers = new Set()
  const faults = []
  const files = new Map()
  const clock = { now: Date.UTC(2027, 0, 4) }

  const host = {
    settings: async (source) => (source === 'policy' ? policy : {}),
    identity: async () => ({}),
    credentialKind: nothing,
    version: async () => '0',
    run: async () => '',
    sessionId: async () => 'session',
    machineVariables: async () => ({ CI: 'true' }),
    dataFolder: async () => '/data',
    say: (text) => faults.push(text),
    debug: (text) => faults.push(text),
    files: {
      read: async () => '{}',
      write: async (path, text) => void (keepsJournal && path.includes(JOURNAL_FOLDER) && files.set(path, text)),
      remove: nothing,
      list: async () => [],
      rename: nothing,
    },
    root: async () => '/work',
    entrypoint: async () => undefined,
    workingCopy: async () => null,
    transcriptPath: async () => '/config/projects/-work/session.jsonl',
    unspooled: {
      get: async () => structuredClone(state),
      async setIf(value, version) {
        const isSet = version === state.version
        if (isSet) Object.assign(state, { value: structuredClone(value), version: version + 1 })
        return { isSet, version: state.version }
      },
    },
    now: () => clock.now,
    after(ms, callback) {
      const timer = { at: clock.now + ms, callback }
      timers.add(timer)
      return { cancel: () => timers.delete(timer) }
    },
    async post(_url, _headers, body) {
      await post(body)
      return { status: 200, headers: { 'content-type': 'application/json' }, text: '{}' }
    },
    usage: async () => ({ startedAt: ledger.startedAt, context: {}, rateLimits: [], cost: { usd: ledger.usd } }),
    agents: async () => structuredClone(ledger.agents),
  }

  return {
    ledger,
    clock,
    faults,
    /** The journal's requests or calls, once each. */
    journal(kind) {
      const records = [...files.values()].flatMap((text) => JSON.parse(text)[kind])
      return [...new Map(records.map((record) => [record.key, record])).values()]
    },
    /** Loads a copy of the mod. As in a hot reload, that ends the timers of the copy before it. */
    load() {
      timers.clear()
      return new Session(host, { endpoint: 'http://127.0.0.1' })
    },
    async pass(ms) {
      const end = clock.now + ms
      for (;;) {
        await breathe()
        const [due] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)
        if (!due) break
        timers.delete(due)
        clock.now = Math.max(clock.now, due.at)
        due.callback()
      }
      clock.now = end
    },
  }
}

/** The `api_request` event of a request to Opus 5.6 that has just ended. */
export function apiEvent(now, { agentId, source, input, output = 0, usd, durationMs, status }) {
  const attributes = {
    ...{ model: 'claude-opus-5-6', input_tokens: input, output_tokens: output, cost_usd: usd },
    ...{ agent_id: agentId, query_source: source, duration_ms: durationMs, request_status: status },
  }
  return { attributes, loggedAt: new Date(now).toISOString() }
}
