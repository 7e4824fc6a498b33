import { printable } from '../format/text.ts'
import { deploymentName, providerModel } from './model-name.ts'
import type { ModelRates, Rates } from './rates.ts'

/** An organization's own prices, as Claude Code's `modelPricing` setting and our `prices` option give them. */
export type Contract = {
  multiplier: number
  /** Each row by its key, as `idKey` spells it. */
  byId: ReadonlyMap<string, ModelRates>
  /** The first row that a provider's id of each model names. It covers every spelling of that model. */
  byModel: ReadonlyMap<string, ModelRates>
}

/** Claude Code's own bounds. */
const MAX_RATE = 10_000
const MAX_MULTIPLIER = 10

/** Claude Code itself never puts a vendor's folder before an id, or a dot in its version. */
const GATEWAY_SPELLING = /\/|\d\.\d/

export function idKey(id: string): string {
  return deploymentName(id).toLowerCase()
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** `cacheWrite` stands in for whichever lifetime has no rate of its own. */
function ratesIn(row: unknown): Rates | undefined {
  if (!isRecord(row)) return undefined
  const { input, output, cacheRead, cacheWrite, cacheWrite5m = cacheWrite, cacheWrite1h = cacheWrite } = row
  const rates = { input, output, cacheRead, cacheWrite: cacheWrite5m, cacheWrite1h }
  const isRate = (rate: unknown): boolean => typeof rate === 'number' && rate >= 0 && rate <= MAX_RATE
  return Object.values(rates).every(isRate) ? (rates as Rates) : undefined
}

function rowIn(row: unknown): ModelRates | undefined {
  const rates = ratesIn(row)
  const longPrompt = rates && (row as { longPrompt?: { abovePromptTokens?: unknown } }).longPrompt
  if (longPrompt === undefined) return rates
  const [long, above] = [ratesIn(longPrompt), longPrompt?.abovePromptTokens]
  return rates && long && typeof above === 'number' && above > 0 ? { ...rates, long: { ...long, above } } : undefined
}

/** Keeps what is valid and tells `wrong` what is not, as Claude Code does. */
export function contractIn(value: unknown, wrong: (what: string) => void = () => {}): Contract {
  const {
    multiplier = 1,
    overrides = {},
    ...rest
  } = isRecord(value) ? value : { overrides: value === undefined ? {} : 0 }
  if (!isRecord(overrides) || Object.keys(rest).length > 0) {
    wrong('it must be a JSON object of "overrides" and "multiplier"')
  }
  const isMultiplier = typeof multiplier === 'number' && multiplier > 0 && multiplier <= MAX_MULTIPLIER
  if (!isMultiplier) wrong(`"multiplier" must be a number above 0 and at most ${MAX_MULTIPLIER}`)
  const [byId, byModel] = [new Map<string, ModelRates>(), new Map<string, ModelRates>()]
  for (const [id, row] of Object.entries(isRecord(overrides) ? overrides : {})) {
    const rates = rowIn(row)
    if (!rates) {
      const long = isRecord(row) && 'longPrompt' in row ? ', and so does its longPrompt, with abovePromptTokens' : ''
      wrong(`"${printable(id)}" needs a number for each of input, output, cacheRead, cacheWrite${long}`)
      continue
    }
    byId.set(idKey(id), rates)
    const model = GATEWAY_SPELLING.test(id) ? undefined : providerModel(id)
    if (model && !byModel.has(model)) byModel.set(model, rates)
  }
  return { multiplier: isMultiplier ? multiplier : 1, byId, byModel }
}

/** The row for a model that goes by these ids. A row that names one of them exactly wins. */
export function rowFor(contract: Contract, ids: readonly string[], model: string): ModelRates | undefined {
  return ids.map((id) => contract.byId.get(idKey(id))).find(Boolean) ?? contract.byModel.get(model)
}
