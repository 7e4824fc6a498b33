import { bash, subagent } from './conversation.ts'

/** One request of $1 to the default model. */
const DOLLAR = { input: 0, output: 50_000 }
/** Past every budget in the tests, so that one that does not hold fails its test and does not hang it. */
const LOOP_STEPS = 250

/**
 * A model that spends $1 a request. "loop" goes on until it is stopped, "N steps" ends after that many, and "fan out"
 * starts ten subagents that loop. Anything else is answered at once.
 */
export function runaway({ delayMs = 0, background = false } = {}) {
  return ({ prompt, first, step, body }) => {
    // Claude Code's own side queries, such as for a subagent's progress, are no steps of a loop.
    if (!body.tools?.length) return { usage: { input: 0, output: 0 } }
    const going = { tools: [bash('pwd')], usage: DOLLAR, delayMs }
    if ((first.startsWith('task') || prompt === 'loop') && step < LOOP_STEPS) return going
    if (step + 1 < Number.parseInt(prompt, 10)) return going
    if (prompt !== 'fan out' || step > 0) return { text: `done: ${prompt.slice(0, 20)}`, usage: DOLLAR }
    const tools = Array.from({ length: 10 }, (_, index) =>
      subagent(`task ${index}`, 'general-purpose', { run_in_background: background }),
    )
    return { tools, usage: DOLLAR }
  }
}

/** What the scripted API has billed, in dollars. */
export const spentAt = (api) => api.billed.reduce((sum, { output }) => sum + output, 0) / DOLLAR.output
