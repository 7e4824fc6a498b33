// Steps and events share no id, and reach us in any order: an event can come after its loop's next step has begun.
// They are paired by loop, by token counts, and by when the request was sent.
import { MAIN } from '../../core/request.ts'
import type { ApiEvent } from './api-event.ts'
import type { OpenStep, Step } from './step.ts'

/** An event's send time is worked out from two rounded figures. */
const ROUNDING_MS = 5
/** An event that is logged late seems to have been sent late. */
const LATE_MS = 1000

export function canBelong(event: ApiEvent, step: Pick<OpenStep, 'agentId'>): boolean {
  if (event.source !== 'step') return false
  return event.agentId === undefined ? step.agentId !== MAIN : event.agentId === step.agentId
}

function wasSentDuring(event: ApiEvent, step: Step, marginMs = 0): boolean {
  return event.sentAt >= step.at - ROUNDING_MS - marginMs && event.sentAt < step.until + marginMs
}

/** For a response that was cut short, the step has the output as it began, and the event has an estimate. */
export function hasSameUsage(event: ApiEvent, step: Step): boolean {
  const [ours, theirs] = [step.tokens, event.tokens]
  return (
    ours?.input === theirs.input &&
    ours.cacheRead === theirs.cacheRead &&
    ours.cacheCreation === theirs.cacheCreation &&
    (!step.isWhole || (event.outcome === 'ok' && ours.output === theirs.output)) &&
    wasSentDuring(event, step, LATE_MS)
  )
}

/** Several teammates can be waiting at once, so an event without an id goes by time only if it has no other way. */
function isAttemptOf(event: ApiEvent, step: Step): boolean {
  return canBelong(event, step) && wasSentDuring(event, step) && (event.agentId !== undefined || event.outcome !== 'ok')
}

/** Whether the event is of the response that the step ended with. */
export function isLastOf(event: ApiEvent, step: Step): boolean {
  return step.tokens ? canBelong(event, step) && hasSameUsage(event, step) : isAttemptOf(event, step)
}

/** The step's events: any attempts that failed, and then the last one, if it has come. */
export function eventsOf(
  step: Step,
  events: readonly ApiEvent[],
): { attempts: ApiEvent[]; last: ApiEvent | undefined } {
  const candidates = events.filter((event) => isLastOf(event, step))
  const last = (step.isWhole ? undefined : candidates.findLast((event) => isAttemptOf(event, step))) ?? candidates[0]
  return { attempts: events.filter((event) => event !== last && isAttemptOf(event, step)), last }
}
