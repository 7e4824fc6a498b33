// A scripted subscription: what its responses say, and the readings that the mod would keep of them.
import { addReading } from '../../src/core/plan/window.ts'

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

/** The headers of a response that has each window as `[percent, resetsAt]`, by its name on the wire: `5h` or `7d`. */
export function limitHeaders(windows) {
  const isFull = Object.values(windows).some(([percent]) => percent >= 100)
  const headers = { 'anthropic-ratelimit-unified-status': isFull ? 'rejected' : 'allowed' }
  for (const [name, [percent, resetsAt]] of Object.entries(windows)) {
    headers[`anthropic-ratelimit-unified-${name}-utilization`] = String(percent / 100)
    headers[`anthropic-ratelimit-unified-${name}-reset`] = String(Math.round(resetsAt / 1000))
  }
  return headers
}

/** The windows of readings `[minute, percent, more]`. Unless `more` says otherwise, a five-hour one that opened at 0. */
export function windowsFrom(readings, usual = {}) {
  const windows = []
  for (const [minute, percent, more] of readings) {
    const at = minute * MINUTE
    addReading(windows, { kind: 'five_hour', resetsAt: 5 * HOUR, percent, sentAt: at - 5000, at, ...usual, ...more })
  }
  return windows
}
