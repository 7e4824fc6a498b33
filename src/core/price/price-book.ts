import { promptTokens, type Request } from '../request.ts'
import { LIST_PRICES } from './list-prices.generated.ts'
import { canonicalModel } from './model-name.ts'
import { costAt, type Rates, rebuildCostAt } from './rates.ts'

/** An organization's own prices, in the shape of Claude Code's `modelPricing` setting. */
export type Pricing = { multiplier: number; overrides: ReadonlyMap<string, Rates> }

export type PriceSettings = {
  /** Deployment names and the models behind them, keyed by `modelKey`. */
  aliases?: ReadonlyMap<string, string> | undefined
  pricing?: Pricing | undefined
}

type Priced = Pick<Request, 'model' | 'tokens'> & Partial<Request>

export function modelKey(id: string): string {
  return canonicalModel(id).toLowerCase()
}

/** Names models and prices their requests. An unknown model has no price, which is never zero. */
export class PriceBook {
  constructor(private readonly settings: PriceSettings = {}) {}

  name(id: string): string {
    return this.settings.aliases?.get(modelKey(id)) ?? canonicalModel(id)
  }

  knows(model: string): boolean {
    return LIST_PRICES.has(model) || this.settings.pricing?.overrides.has(model.toLowerCase()) === true
  }

  rates(request: Priced): Rates | undefined {
    const own = this.settings.pricing?.overrides.get(request.model.toLowerCase())
    if (own) return own
    const list = LIST_PRICES.get(request.model)
    const long = list?.long
    return long && promptTokens(request.tokens) > long.above ? long : list
  }

  /** `tokens` prices a part of the request, at the rates that the whole of it earned. */
  cost(request: Priced, tokens = request.tokens): number | undefined {
    const rates = this.rates(request)
    return rates && costAt(rates, tokens) * this.multiplier
  }

  rebuildCost(request: Priced, rebuilt: number): number | undefined {
    const rates = this.rates(request)
    return rates && rebuildCostAt(rates, request.tokens, rebuilt) * this.multiplier
  }

  private get multiplier(): number {
    return this.settings.pricing?.multiplier ?? 1
  }
}
