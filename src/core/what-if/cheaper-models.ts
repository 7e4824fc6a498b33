// Which subagents the `routes` option could send to a cheaper model, and what that model would be.
import { LIST_PRICES } from '../price/list-prices.generated.ts'
import { MAIN, UNKNOWN } from '../request.ts'
import { TEAMMATE } from '../tool-call.ts'

/** A fork shares its parent's cache, which another model would lose, and the others are no one kind of task. */
const NOT_ROUTED = [MAIN, UNKNOWN, TEAMMATE, 'fork']
/** What the option can hold. */
const PLAIN_NAME = /^[\w.:-]+$/

export function canBeRouted(agentType: string): boolean {
  return PLAIN_NAME.test(agentType) && !NOT_ROUTED.includes(agentType)
}

function version(model: string): number {
  const [major, minor = 0] = model.split('-').slice(2).map(Number)
  return (major ?? 0) * 100 + minor
}

/** What an alias such as `haiku` stands for in a current Claude Code. */
export function latestOf(alias: string): string {
  const family = [...LIST_PRICES.keys()].filter((model) => model.startsWith(`claude-${alias}-`))
  return family.reduce((latest, model) => (version(model) > version(latest) ? model : latest))
}
