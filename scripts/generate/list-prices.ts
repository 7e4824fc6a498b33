import { findProvider } from '@pydantic/genai-prices'
import { canonicalModel } from '../../src/price/model-name.ts'
import type { ListPrice, Rates } from '../../src/price/rates.ts'
import { GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'

type Rate = number | { base: number; tiers: { start: number; price: number }[] }
type Prices = Record<string, Rate | undefined>
type Dated = { prices: Prices; constraint?: { start_date?: string } }

/** Models that the package lacks, as Claude Code prices them. test/host/prices.spec.ts holds them to that. */
const MEASURED: Record<string, ListPrice> = {
  'claude-fable-5-2': { input: 8, output: 40, cacheRead: 0.2, cacheWrite: 10, cacheWrite1h: 16 },
  'claude-opus-5-6': { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5, cacheWrite1h: 8 },
  'claude-sonnet-5-6': { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5, cacheWrite1h: 4 },
}

function ratesOf(prices: Prices, tier: 'base' | 'long'): Rates {
  const rate = (key: string): number => {
    const value = prices[`${key}_mtok`]
    if (value === undefined) throw new Error(`A price has no ${key} rate.`)
    if (typeof value === 'number') return value
    return tier === 'long' ? (value.tiers[0]?.price ?? value.base) : value.base
  }
  return {
    input: rate('input'),
    output: rate('output'),
    cacheRead: rate('cache_read'),
    cacheWrite: rate('cache_write'),
    cacheWrite1h: rate('cache_write_1h'),
  }
}

function listPrice(history: Dated[], current: Prices): ListPrice {
  const index = history.findLastIndex(({ prices }) => typeof prices.input_mtok === 'object')
  const tiered = history[index]?.prices
  const above = typeof tiered?.input_mtok === 'object' ? tiered.input_mtok.tiers[0]?.start : undefined
  if (!tiered || !above) return ratesOf(current, 'base')
  const ended = history[index + 1]?.constraint?.start_date
  const long = { ...ratesOf(tiered, 'long'), above, ...(ended ? { until: Date.parse(ended) } : {}) }
  return { ...ratesOf(current, 'base'), long }
}

export const generate: Generator = () => {
  const table = new Map(Object.entries(MEASURED))
  for (const model of findProvider({ providerId: 'anthropic' })?.models ?? []) {
    const history = (Array.isArray(model.prices) ? model.prices : [{ prices: model.prices }]) as Dated[]
    const current = history.at(-1)?.prices
    // Models from before prompt caching never ran in Claude Code.
    if (current?.cache_read_mtok) table.set(canonicalModel(model.id), listPrice(history, current))
  }
  const rows = [...table].sort().map((row) => `  ${JSON.stringify(row).replace(/"(\w+)":/g, '$1:')},`)
  return {
    'src/price/list-prices.generated.ts': `// ${GENERATED}
// Rates from @pydantic/genai-prices (MIT), and from Claude Code for the models that it lacks.
import type { ListPrice } from './rates.ts'

export const LIST_PRICES: ReadonlyMap<string, ListPrice> = new Map<string, ListPrice>([
${rows.join('\n')}
])
`,
  }
}
