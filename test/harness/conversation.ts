// A scripted conversation with everything in it, and the means to compare it with an export.
import assert from 'node:assert/strict'
import { canonicalModel } from '../../src/core/price/model-name.ts'

export const subagent = (prompt, type = 'general-purpose', more = {}) => ({
  name: 'Agent',
  input: { description: 'A scripted task', prompt, subagent_type: type, ...more },
})

export const bash = (command) => ({ name: 'Bash', input: { command } })

export const ADVISOR = { model: 'claude-fable-5-2', input: 30_000, output: 400 }

/** The task of each subagent of `busyDay`, with its type. */
export const TASKS = { 'task one': 'general-purpose', 'task two': 'general-purpose', 'task three': 'Explore' }

/** For any prompt: a tool, the advisor, three subagents at once (two of one type) on two models, and a lost cache. */
export function busyDay({ first, step }) {
  if (first in TASKS) {
    const size = 9000 + 1000 * Object.keys(TASKS).indexOf(first)
    if (step > 0) return { usage: { input: 7, output: 90, read: size, write: 300 } }
    return { tools: [bash('pwd')], usage: { input: 5, output: 40, write: size } }
  }
  const tasks = Object.entries(TASKS).map(([task, type]) =>
    subagent(task, type, type === 'Explore' ? { model: 'haiku' } : {}),
  )
  const steps = [
    { tools: [bash('ls')], usage: { input: 12, output: 80, write: 60_000 } },
    { tools: tasks, advisor: ADVISOR, usage: { input: 9, output: 310, read: 120_500, write: 500 } },
    { usage: { input: 6, output: 120, read: 14_000, write: 47_000 } },
  ]
  return steps[step] ?? { usage: { input: 4, output: 20, read: 61_000 } }
}

export const TOKEN_METRICS = { input: 'input', output: 'output', cacheRead: 'read', cacheCreation: 'write' }

/** Without Claude Code's side queries, such as the one for a title, which carry no tools and are no steps. */
export const billedSteps = (api) => api.billed.filter((bill) => bill.body.tools?.length > 0)

/** What the scripted API billed for one of the four token metrics or `requests`, keyed by `groupOf`. */
export function billedBy(api, metric, groupOf) {
  const sums = {}
  for (const bill of api.billed) {
    const amount = metric === 'requests' ? 1 : bill[TOKEN_METRICS[metric]]
    if (amount > 0) sums[groupOf(bill)] = (sums[groupOf(bill)] ?? 0) + amount
  }
  return sums
}

const OPUS = { input: 4, output: 20, read: 0.2, write: 5 }

/** What the scripted API billed, if all of it was on the default model. */
export const billedUsd = (api) =>
  api.billed.reduce((sum, bill) => sum + Object.keys(OPUS).reduce((usd, key) => usd + bill[key] * OPUS[key], 0), 0) /
  1e6

export const modelAndType = (bill) => `${canonicalModel(bill.model)} ${TASKS[bill.first] ?? 'main'}`

/** Asserts that `total(metric)` gives, to the token, all that the scripted API billed. */
export async function assertAllBilled(api, total) {
  assert.ok(api.billed.length > 0)
  for (const metric of [...Object.keys(TOKEN_METRICS), 'requests']) {
    assert.equal(await total(metric), billedBy(api, metric, () => 'all').all ?? 0, metric)
  }
}

export function assertDollars(actual, expected, what = 'dollars') {
  assert.ok(expected > 0, `${what}: nothing was expected, so nothing is shown`)
  assert.ok(Math.abs(actual - expected) <= expected * 1e-6, `${what}: got ${actual}, expected ${expected}`)
}
