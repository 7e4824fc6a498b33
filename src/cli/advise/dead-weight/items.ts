// The MCP servers, skills, agents and memory files that were seen, and which of them are still there.
import { AutoMap } from '../../auto-map.ts'
import type { Priced } from '../../history/sums.ts'
import type { Entry } from './entries.ts'

export type Item = Omit<Entry, 'tokens'> & {
  usd: number
  /** The latest conversation that had it: when that began, and the most tokens that it had of it at once. */
  latest: { at: number; tokens: number }
  /** Each project and type of agent in which it was seen. */
  places: Set<string>
}

/** One or two may have begun in another folder of the project, or before a server had connected. */
const CONVERSATIONS_WITHOUT = 3

const placeOf = ({ loop }: Priced): string => `${loop.agentType} ${loop.project}`

export class Items {
  private readonly byKey = new Map<string, Item>()
  /** When each place's latest conversations began. */
  private readonly lastStarts = new AutoMap<string, number[]>(() => [])

  /** `plugins` are the names of the plugins that the settings have. */
  constructor(private readonly plugins: ReadonlyMap<string, unknown>) {}

  /** A plugin's skills can only be removed together, so they are one item. */
  of({ tokens: _, ...entry }: Entry): Item {
    const [prefix = '', rest] = entry.name.split(':')
    const isPlugins = entry.kind === 'skill' && rest !== undefined && this.plugins.has(prefix)
    const named = isPlugins ? { ...entry, kind: 'plugin' as const, name: prefix } : entry
    const key = `${named.kind} ${named.name}`
    const item = this.byKey.get(key) ?? { ...named, usd: 0, latest: { at: 0, tokens: 0 }, places: new Set() }
    this.byKey.set(key, Object.assign(item, named))
    return item
  }

  /** Notes what the conversation that began with `first` carried. */
  sawIn(first: Priced, tokensByItem: ReadonlyMap<Item, number>): void {
    const place = placeOf(first)
    const starts = [...this.lastStarts.of(place), first.at].sort((a, b) => b - a)
    this.lastStarts.set(place, starts.slice(0, CONVERSATIONS_WITHOUT))
    for (const [item, tokens] of tokensByItem) {
      item.places.add(place)
      if (first.at >= item.latest.at) item.latest = { at: first.at, tokens }
    }
  }

  all(): Item[] {
    return [...this.byKey.values()].filter(({ places }) => places.size > 0)
  }

  /** It is taken to be gone once several conversations have begun without it, in places that used to have it. */
  isStillCarried({ places, latest }: Item): boolean {
    const starts = [...places].flatMap((place) => this.lastStarts.of(place))
    return starts.filter((at) => at > latest.at).length < CONVERSATIONS_WITHOUT
  }
}
