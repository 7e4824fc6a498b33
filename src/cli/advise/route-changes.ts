// The changes to turnmeter's `routes` option that are tried: a cheaper model for each of the dearest types of subagent.
import { dollars, plural } from '../../core/format/numbers.ts'
import type { PriceBook } from '../../core/price/price-book.ts'
import { routesOf } from '../../core/settings/routes.ts'
import { canBeRouted, latestOf } from '../../core/what-if/cheaper-models.ts'
import { AutoMap } from '../auto-map.ts'
import { optionsIn, type SettingsFile } from '../claude-settings.ts'
import type { Priced } from '../history/sums.ts'
import type { Change } from './change.ts'
import type { Replay } from './replay.ts'

const MOST_TYPES = 3

/** One step down from the model that the type used last. Searching is within a small model's reach. */
function cheaperFor(type: string, model: string): string | undefined {
  if (model.includes('haiku')) return undefined
  return type === 'Explore' || model.includes('sonnet') ? 'haiku' : 'sonnet'
}

export function routeChanges(replay: Replay, files: readonly SettingsFile[], book: PriceBook): Change[] {
  const byType = new AutoMap<string, Priced[]>(() => [])
  for (const request of replay.requests) if (request.source === 'step') byType.of(request.loop.agentType).push(request)
  const routed = routesOf(optionsIn(files).routes, book, () => {})
  const isManaged = optionsIn(files.filter((file) => file.isManaged)).routes !== undefined
  const types = [...byType].flatMap(([type, requests]) => {
    const { model } = requests.at(-1) as Priced
    const alias = canBeRouted(type) && cheaperFor(type, model)
    return alias ? [{ type, model, alias, requests, usd: requests.reduce((sum, { usd = 0 }) => sum + usd, 0) }] : []
  })

  return types
    .sort((a, b) => b.usd - a.usd)
    .slice(0, MOST_TYPES)
    .map(({ type, model, alias, requests, usd }) => {
      const policy = { routes: new Map([[type, latestOf(alias)]]) }
      const runs = new Set(requests.map(({ loop }) => loop.agentId)).size
      return {
        setting: 'routes',
        value: `${type}=${alias}`,
        topic: `routes ${type}`,
        policy,
        ...replay.costUnder(policy),
        evidence: `${plural(runs, `${type} subagent`)} spent ${dollars(usd)}, lately on ${model}. It is priced as ${latestOf(alias)}, for the same work or half as much again.`,
        givesUp: "A weaker model's answers. This is turnmeter's own option, in /config.",
        isInForce: routed.get(type.toLowerCase())?.model !== undefined,
        isManaged,
        obstacle: undefined,
      }
    })
}
