import { hitRatio, promptTokens } from '../../core/tokens.ts'
import type { Entry } from '../meter/entry.ts'

/** How the main conversation's context has grown. */
export type ContextTrail = {
  /** Its size at the end of each turn, and so far in a running one. */
  sizes: number[]
  turnId?: string | undefined
  hitRatio?: number | undefined
}

const TRAIL_TURNS = 12

/** Takes in a step of the main conversation. */
export function followContext(trail: ContextTrail, { prefix, tokens, serverTools, turnId }: Entry): void {
  trail.hitRatio = hitRatio(tokens)
  // With a server tool, usage sums several passes over the prompt.
  const size = serverTools.length > 0 ? prefix?.tokens : promptTokens(tokens)
  if (size === undefined) return
  if (turnId === trail.turnId) trail.sizes.pop()
  trail.turnId = turnId
  if (trail.sizes.push(size) > TRAIL_TURNS) trail.sizes.shift()
}
