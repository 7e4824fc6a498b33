// The conversations that one choice of cache lifetime applies to, and the lifetime that they have lately had.
import { MAIN } from '../../core/request.ts'
import type { Lifetime } from '../../core/what-if/loop-replay.ts'
import type { Priced } from '../history/sums.ts'

/** Main conversations or subagents. What is absent does not narrow them. */
export type Scope = { isMain: boolean; isHeadless?: boolean; agentType?: string }

export const INTERACTIVE: Scope = { isMain: true, isHeadless: false }
export const HEADLESS: Scope = { isMain: true, isHeadless: true }

/** The lifetime that the latest writes had is the one in force, whoever chose it. */
const LATEST_WRITES = 20

export function isInScope(scope: Scope, { loop, isHeadless = false }: Pick<Priced, 'loop' | 'isHeadless'>): boolean {
  return (
    scope.isMain === (loop.agentId === MAIN) &&
    (scope.isHeadless ?? isHeadless) === isHeadless &&
    (scope.agentType ?? loop.agentType) === loop.agentType
  )
}

/** Undefined unless it is a step of that scope which wrote to the cache. */
export function lifetimeWritten(request: Priced, scope: Scope): Lifetime | undefined {
  const { source, tokens } = request
  if (source !== 'step' || tokens.cacheCreation === 0 || !isInScope(scope, request)) return undefined
  return tokens.cacheCreation1h > 0 ? '1h' : '5m'
}

/** Undefined if the latest writes differ, or there are none. */
export function latestLifetime(requests: readonly Priced[], scope: Scope): Lifetime | undefined {
  const latest: Lifetime[] = []
  for (let index = requests.length - 1; index >= 0 && latest.length < LATEST_WRITES; index--) {
    const lifetime = lifetimeWritten(requests[index] as Priced, scope)
    if (lifetime) latest.push(lifetime)
  }
  return new Set(latest).size === 1 ? latest[0] : undefined
}
