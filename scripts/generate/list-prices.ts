import { findProvider } from '@pydantic/genai-prices'
import { canonicalModel } from '../../src/core/price/model-name.ts'
import type { ModelRates, Rates } from '../../src/core/price/rates.ts'
import { GENERATED } from '../bundle.ts'
import type { Generator } from '../generate.ts'

type Rate = number | { base: number; tiers: { start: number; price: number }[] }
type Prices = Record<string, Rate | undefined>

/** Models that the package lacks, as Claude Code prices them. test/host/meter/prices.spec.ts holds them to that. */
const MEASURED: Record<string, ModelRates> = {
  'claude-fable-5-2': { input: 8, output: 40, cacheRead: 0.2, cacheWrite: 10, cacheWrite1h: 16 },
  'claude-mythos-5': { input: 10, output: 50, cacheRead: 1, cacheWrite: 12.5, cacheWrite1h: 20 },
  'claude-mythos-5-1': { input: 10, output: 50, cacheRead: 0.25, cacheWrite: 12.5, cacheWrite1h: 20 },
  'claude-mythos-5-2': { input: 8, output: 40, cacheRead: 0.2, cacheWrite: 10, cacheWrite1h: 16 },
  'claude-opus-5-6': { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5, cacheWrite1h: 8 },
  'claude-sonnet-5-6': { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5, cacheWrite1h: 4 },
}

/** The package has dearer long prompts for these, and Claude Code's ledger, which the table must agree with, does not. */
const FLAT = ['claude-sonnet-4-5']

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

function listPrice(model: string, prices: Prices): ModelRates {
  const above = typeof prices.input_mtok === 'object' ? prices.input_mtok.tiers[0]?.start : undefined
  const base = ratesOf(prices, 'base')
  return above && !FLAT.includes(model) ? { ...base, long: { ...ratesOf(prices, 'long'), above } } : base
}

export const generate: Generator = () => {
  const table = new Map(Object.entries(MEASURED))
  for (const model of findProvider({ providerId: 'anthropic' })?.models ?? []) {
    const current = (Array.isArray(model.prices) ? model.prices.at(-1)?.prices : model.prices) as Prices | undefined
    const name = canonicalModel(model.id)
    // Models from before prompt caching never ran in Claude Code.
    if (current?.cache_read_mtok) table.set(name, listPrice(name, current))
  }
  const rows = [...table].sort().map((row) => `  ${JSON.stringify(row).replace(/"(\w+)":/g, '$1:')},`)
  return {
    'src/core/price/list-prices.generated.ts': `// ${GENERATED}
// Rates from @pydantic/genai-prices (MIT), and from Claude Code for the models that it lacks.
import type { ModelRates } from './rates.ts'

export const LIST_PRICES: ReadonlyMap<string, ModelRates> = new Map<string, ModelRates>([
${rows.join('\n')}
])
`,
  }
}
