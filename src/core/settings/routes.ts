import { printable } from '../format/text.ts'
import { MODEL_ALIAS } from '../price/model-name.ts'
import type { PriceBook } from '../price/price-book.ts'
import { EFFORTS, MAIN } from '../request.ts'
import { type Complain, cleanText } from './options.ts'
import { parsePairs } from './pairs.ts'

export type Route = { model?: string; effort?: (typeof EFFORTS)[number] }

/** Answers the route, or what is wrong with it. */
function routeOf(type: string, target: string, book: PriceBook): Route | string {
  if (type.toLowerCase() === MAIN) return 'only subagents can be routed, so use /model for the main conversation'
  const route: Route = {}
  for (const word of target.split(/\s+/).filter(Boolean)) {
    const lower = word.toLowerCase()
    const key = EFFORTS.some((effort) => effort === lower) ? 'effort' : 'model'
    const isWord = key === 'effort' || MODEL_ALIAS.test(word)
    if (!isWord && !book.knows(word)) {
      return `"${word}" is neither an effort nor a model that turnmeter knows (name a new one in the models or prices option)`
    }
    if (route[key]) return `it names more than one ${key}`
    // A deployment's name keeps its case, but the API knows Claude's ids only in lower case.
    Object.assign(route, { [key]: isWord || lower.startsWith('claude-') ? lower : word })
  }
  return route.model || route.effort ? route : 'it names no model and no effort'
}

/** The `routes` option, keyed by subagent type in lower case. A bad rule is left out, so its agent runs as it would have. */
export function routesOf(text: unknown, book: PriceBook, complain: Complain): Map<string, Route> {
  const example = 'Write it as Explore=haiku, Plan=sonnet low.'
  const pairs = parsePairs(cleanText(text))
  if (!pairs) complain(`The routes option is not a list of rules, so nothing is routed. ${example}`)
  const routes = new Map<string, Route>()
  for (const [type, target] of pairs ?? []) {
    const route = routes.has(type.toLowerCase()) ? 'that type has a rule already' : routeOf(type, target, book)
    if (typeof route !== 'string') routes.set(type.toLowerCase(), route)
    else complain(printable(`The routes option's rule for "${type}" is refused: ${route}. ${example}`))
  }
  return routes
}
