// Work whose parts want different cache lifetimes.
import { DAY_MS } from '../../src/core/time.ts'
import { conversation } from './transcript.ts'
import { week } from './weeks.ts'

/** The conversations, as if that entry point had started them. */
export function startedBy(entrypoint, talks) {
  for (const row of talks.flatMap(({ rows }) => rows)) row.entrypoint = entrypoint
  return talks
}

/** Fifty `claude -p` jobs an evening, each one request that writes 100,000 tokens. */
export function jobs({ is1h = false, from = Date.UTC(2026, 2, 2, 20), days = 5 } = {}) {
  const talks = Array.from({ length: days * 50 }, (_, run) => {
    const talk = conversation({ at: from + Math.floor(run / 50) * DAY_MS + (run % 50) * 10_000 })
    talk.user('go')
    talk.reply({ write: 100_000, write1h: is1h ? 100_000 : 0 })
    return talk
  })
  return startedBy('sdk-cli', talks)
}

/** For each session, a subagent of that type that works as `week` does. */
export function subagents(talks, type, options) {
  return week(options).map(({ rows }, day) => {
    const [{ session }, agentId] = [talks[day], `a-${type.replace(/\W/g, '')}`]
    const own = rows.map((row) => ({ ...row, isSidechain: true, agentId, sessionId: session, attributionAgent: type }))
    return { rows: own, path: conversation({ session, agentId }).path }
  })
}

export const agentFile = (name, more = '') => `---\nname: ${name}\ndescription: Helps.\n${more}---\nWork.\n`
