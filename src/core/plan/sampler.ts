import type { Request } from '../request.ts'
import { MINUTE_MS } from '../time.ts'
import { tokenCount } from '../tokens.ts'
import { isSameWindow, type Level, levelsOf, type RateLimits } from './reading.ts'

/** A level that stands still is repeated this often, which shows that the machine was not idle. */
const REPEAT_MS = MINUTE_MS

/** Picks the levels that are worth keeping and sending with a request: most responses only repeat the one before. */
export class Sampler {
  private readonly last = new Map<string, Level & { at: number; session: string }>()

  take(limits: RateLimits, { loop: { session }, sentAt, at, outcome, tokens }: Request): Level[] | undefined {
    const due = levelsOf(outcome ? limits : [], sentAt).filter((level) => {
      const last = this.last.get(level.kind)
      if (last?.percent !== level.percent || !isSameWindow(last, level)) return true
      // After a request that got no response, Claude Code still has the old level.
      return tokenCount(tokens) > 0 && (last.session !== session || Math.abs(at - last.at) >= REPEAT_MS)
    })
    for (const level of due) this.last.set(level.kind, { ...level, at, session })
    return due.length > 0 ? due : undefined
  }
}
