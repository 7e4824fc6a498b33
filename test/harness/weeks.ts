// Working weeks whose savings are known.
import { DAY_MS } from '../../src/core/time.ts'
import { conversation } from './transcript.ts'

/** A session a day of 50 requests that grow by `growth`, each after a pause that a 5-minute cache does not outlast. */
export function week({
  days = 5,
  steps = 50,
  growth = 1000,
  pauseMs = 600_000,
  is1h = false,
  from = Date.UTC(2026, 2, 2, 8),
} = {}) {
  return Array.from({ length: days }, (_, day) => {
    const talk = conversation({ at: from + day * DAY_MS })
    for (let step = 0; step < steps; step++) {
      talk.wait(pauseMs)
      talk.user('go')
      const size = 50_000 + step * growth
      const read = step > 0 && (is1h || pauseMs < 200_000) ? size - growth : 0
      talk.reply({ read, write: size - read, write1h: is1h ? size - read : 0 })
    }
    return talk
  })
}

/** For each session, an Explore subagent that spends $10 on the default model. */
export function exploring(talks) {
  return talks.map(({ session, state }) => {
    const child = conversation({ session, agentId: 'a1', at: state.now })
    child.user('find it')
    child.reply({ input: 1, output: 500_000 }, { row: { attributionAgent: 'Explore' } })
    return child
  })
}
