import type { StreamNext, TurnStepChunk, TurnStepInput, TurnStepResult } from 'claude-code'
import type { Asker } from './budget/budgets.ts'
import type { OpenStep, StepEnd } from './meter/step.ts'
import type { Session } from './session.ts'

type Next = StreamNext<'turn.step'>
type Stop = Extract<TurnStepChunk, { kind: 'stop' }>

/** The engine's own link of the chain has what was really sent and answered, whatever the mods between did. */
function endOf(step: OpenStep, next: Next, result: TurnStepResult | undefined, stop: Stop | undefined): StepEnd {
  const engine = next.trace.find((link) => link.plugin === 'engine')
  if (engine) step.sent = { model: engine.received.model, effort: engine.received.effort }
  return {
    // With a result but no engine, a mod answered by itself.
    isUnsent: result !== undefined && !engine,
    // The step that crosses --max-budget-usd is abandoned after its last chunk.
    response: engine?.returned ?? result ?? stop,
    isWhole: stop !== undefined,
    isAborted: next.signal.aborted,
  }
}

/** Ends the loop as an answer of the model's would, so that its work stays and it can be taken up again. */
function* answerWith(text: string, { turnId, index }: TurnStepInput): Generator<TurnStepChunk, TurnStepResult> {
  yield { kind: 'text', index: 0, text }
  yield { kind: 'stop', stopReason: 'end_turn', usage: null }
  return { turnId, index, answer: text, toolUses: [], stopReason: 'end_turn', usage: null }
}

/** Streams a response through untouched, and tells the meter of it. With an `asker`, a budget may hold it first. */
export async function* observeStep(
  session: Session,
  e: TurnStepInput,
  next: Next,
  asker: Asker | undefined,
): AsyncGenerator<TurnStepChunk, TurnStepResult> {
  const checking = session.safely(() => session.guard.refusal(e, asker))
  const refusal = checking && (await checking)
  if (refusal) return yield* answerWith(refusal, e)
  // Interrupted while it was held, so nothing is sent and nothing is to be counted.
  if (checking && next.signal.aborted) return yield* next(e)
  const routing = e.agentId && session.options.routes ? session.route(e, e.agentId) : undefined
  const sent = (routing && (await session.wait(next.budget.remainingMs / 2, routing))) ?? e
  const step = session.safely(() => session.meter.beginStep(sent))
  const stream = next(sent)
  let result: TurnStepResult | undefined
  let stop: Stop | undefined
  const chunks = {
    [Symbol.asyncIterator]: () => ({
      ...(stream.return && { return: stream.return.bind(stream) }),
      ...(stream.throw && { throw: stream.throw.bind(stream) }),
      async next() {
        const piece = await stream.next()
        if (piece.done) return piece
        if (step) step.firstChunkAt ??= session.host.now()
        if (piece.value.kind === 'stop') stop = piece.value
        return piece
      },
    }),
  }
  try {
    result = yield* chunks
    return result
  } finally {
    const ending = session.safely(() => step && session.meter.endStep(step, endOf(step, next, result, stop)))
    await session.secure(next.budget.remainingMs, ending)
  }
}
