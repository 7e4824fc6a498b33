import { printable } from '../format/text.ts'
import { canonicalModel } from '../price/model-name.ts'
import { modelKey, PriceBook, type Pricing } from '../price/price-book.ts'
import type { Rates } from '../price/rates.ts'
import { type Complain, cleanText, type Options } from './options.ts'
import { parsePairs } from './pairs.ts'

export type Prices = {
  /** Everything together: what turnmeter names and prices by. */
  book: PriceBook
  /** What Claude Code's own ledger goes by: list prices and the managed `modelPricing`. */
  hostBook: PriceBook
  /** The `prices` option alone. */
  own: Pricing
}

const RATES = ['input', 'output', 'cacheRead', 'cacheWrite'] as const
const LIST: Pricing = { multiplier: 1, overrides: new Map() }

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function ratesOf(row: unknown): Rates | undefined {
  if (!isRecord(row)) return undefined
  const rates = { ...row, cacheWrite1h: row.cacheWrite1h ?? row.cacheWrite } as Rates
  return [...RATES, 'cacheWrite1h' as const].every((key) => Number.isFinite(rates[key]) && rates[key] >= 0)
    ? rates
    : undefined
}

/** Keeps what is valid and names what is not, as the host does with `modelPricing`. */
function pricingOf(value: unknown, wrong: (what: string) => void): Pricing {
  if (value === undefined) return LIST
  const { multiplier = 1, overrides = {}, ...rest } = isRecord(value) ? value : { overrides: null }
  if (!isRecord(overrides) || Object.keys(rest).length > 0)
    wrong('it must be a JSON object of "overrides" and "multiplier"')
  const isMultiplier = typeof multiplier === 'number' && multiplier > 0 && multiplier <= 10
  if (!isMultiplier) wrong('"multiplier" must be a number above 0 and at most 10')
  const rows = new Map<string, Rates>()
  for (const [model, row] of Object.entries(isRecord(overrides) ? overrides : {})) {
    const rates = ratesOf(row)
    if (rates) rows.set(modelKey(model), rates)
    else wrong(`"${printable(model)}" needs a number for each of ${RATES.join(', ')}`)
  }
  return { multiplier: isMultiplier ? multiplier : 1, overrides: rows }
}

function jsonOf(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text)
  } catch {
    return null
  }
}

function aliasesOf(text: string | undefined, complain: Complain): Map<string, string> {
  const pairs = parsePairs(text)
  if (pairs?.every(([, model]) => model !== '')) {
    return new Map(pairs.map(([name, model]) => [modelKey(name), canonicalModel(model)]))
  }
  complain('The models option is not a list of names, so it is ignored. Write it as my-deployment=claude-opus-5-6.')
  return new Map()
}

/** `modelPricing` is the managed setting of that name, which the host checks and reports on itself. */
export function pricesOf(options: Options, modelPricing: unknown, complain: Complain): Prices {
  const faults: string[] = []
  const own = pricingOf(jsonOf(cleanText(options.prices)), (what) => faults.push(what))
  if (faults.length > 0) complain(`The prices option is partly ignored: ${faults.join('; ')}.`)
  const managed = pricingOf(modelPricing, () => {})
  const pricing = {
    multiplier: managed.multiplier * own.multiplier,
    overrides: new Map([...managed.overrides, ...own.overrides]),
  }
  const aliases = aliasesOf(cleanText(options.models), complain)
  const book = new PriceBook({ aliases, pricing })
  const unpriced = [...aliases.values()].find((model) => !book.knows(model))
  if (unpriced) {
    complain(
      `The models option names "${printable(unpriced)}", which has no price. Correct it, or add it to the prices option.`,
    )
  }
  return { book, hostBook: new PriceBook({ pricing: managed }), own }
}
