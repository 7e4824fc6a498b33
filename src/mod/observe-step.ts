import type { StreamNext, TurnStepChunk, TurnStepInput, TurnStepResult } from 'claude-code'
import type { StepEnd } from './meter/step.ts'
import type { Session } from './session.ts'

/** It takes two calls to the host, and about a millisecond. Only a copy that has been replaced writes to disk. */
const SECURE_WAIT_MS = 2000

type Next = StreamNext<'turn.step'>

/** The engine's own link of the chain has what was really sent and answered, whatever the mods between did. */
function endOf(e: TurnStepInput, next: Next, result: TurnStepResult | undefined): StepEnd {
  const engine = next.trace.find((link) => link.plugin === 'engine')
  const isAborted = next.signal.aborted
  if (engine) return { sent: engine.received, result: engine.returned ?? result, isAborted }
  // With a result but no engine, a mod answered by itself, and no request was made.
  return { sent: result ? undefined : e, result, isAborted }
}

/** Streams a response through untouched, and tells the meter of it. */
export async function* observeStep(
  session: Session,
  e: TurnStepInput,
  next: Next,
): AsyncGenerator<TurnStepChunk, TurnStepResult> {
  const step = session.safely(() => session.meter.beginStep(e))
  const routing = e.agentId && session.options.routes ? session.route(e, e.agentId) : undefined
  const sent = (routing && (await session.wait(next.budget.remainingMs / 2, routing))) ?? e
  const stream = next(sent)
  let result: TurnStepResult | undefined
  try {
    const first = await stream.next()
    if (step) step.firstChunkAt = session.host.now()
    if (!first.done) yield first.value
    result = first.done ? first.value : yield* stream
    return result
  } finally {
    session.safely(() => step && session.meter.endStep(step, endOf(sent, next, result)))
    // Once this hook returns, a foreground subagent leaves the host's list with its cost, and a replaced copy is unloaded.
    await session.wait(Math.min(next.budget.remainingMs, SECURE_WAIT_MS), session.secure())
  }
}
