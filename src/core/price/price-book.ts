import type { Rebuild } from '../cache/rebuild.ts'
import type { Request, Surcharges } from '../request.ts'
import type { Tokens } from '../tokens.ts'
import { type Contract, contractIn, idKey, rowFor } from './contract.ts'
import { LIST_PRICES } from './list-prices.generated.ts'
import { canonicalModel, claudeModel, providerModel } from './model-name.ts'
import { costAt, type ModelRates, ratesFor, rebuildCostAt } from './rates.ts'
import { hostFactor, isRegionalBedrockId, regionalFactor, WEB_SEARCH_USD } from './surcharges.ts'

/** Below a billionth of a dollar lies only the rounding of sums. */
export const DUST_USD = 1e-9

export type PriceSettings = {
  /** The `models` option: the model id behind each deployment name, keyed by `aliasKey`. */
  aliases?: ReadonlyMap<string, string>
  /** The managed `modelPricing`, which Claude Code's own total follows. */
  managed?: Contract
  /** The `prices` option, which it does not. */
  own?: Contract
}

/** A request with its rebuild, its model's name and its prices. Dollars are absent where the model has no price. */
export type PricedRequest = Request & {
  model: string
  usd: number | undefined
  rebuild: Rebuild | undefined
  /** What the rebuild cost over a cache hit. */
  rebuildUsd: number | undefined
}

type ModelIds = Pick<Request, 'modelId' | 'askedModelId'>
type Priceable = ModelIds & Surcharges & Pick<Request, 'tokens'>

/** How one pair of an asked and an answering model is charged. */
type Tariff = {
  model: string
  rates: ModelRates | undefined
  /** A contract's row is final, so only list rates take surcharges. */
  isListed: boolean
  /** Whether the `models` option maps it to a regional id. */
  isRegional: boolean
  /** Whether Claude Code, which goes by the asked model and managed prices, uses these same rates. */
  isHostTariff: boolean
}

export function aliasKey(id: string): string {
  return providerModel(id) ?? idKey(id)
}

/** Names models and prices requests. An unknown model has no price, which is never zero. */
export class PriceBook {
  private readonly aliases: ReadonlyMap<string, string>
  private readonly managed: Contract
  private readonly own: Contract
  private readonly tariffs = new Map<string, Map<string | undefined, Tariff>>()

  constructor({
    aliases = new Map(),
    managed = contractIn(undefined),
    own = contractIn(undefined),
  }: PriceSettings = {}) {
    this.aliases = aliases
    this.managed = managed
    this.own = own
  }

  /** The book that Claude Code's own total goes by. */
  hostBook(): PriceBook {
    return new PriceBook({ managed: this.managed })
  }

  nameOf(ids: ModelIds): string {
    return this.tariffOf(ids).model
  }

  knows(modelId: string): boolean {
    return this.tariffOf({ modelId, askedModelId: undefined }).rates !== undefined
  }

  /** Whether the `models` option or a price list has this name in it. */
  isConfigured(model: string): boolean {
    const key = idKey(model)
    return (
      [...this.aliases.values()].some((id) => idKey(id) === key) || this.own.byId.has(key) || this.managed.byId.has(key)
    )
  }

  /** Fills in the name and the prices of a request that has its rebuild. */
  price<Given extends Request & { rebuild: Rebuild | undefined }>(request: Given): Given & PricedRequest {
    const priced = request as Given & PricedRequest
    priced.model = this.nameOf(request)
    priced.usd = this.cost(request)
    priced.rebuildUsd = request.rebuild && this.rebuildCost(request, request.rebuild.tokens)
    return priced
  }

  /** Claude Code's own dollars where it priced the right model, since it knows of new prices first. Else the table's. */
  cost(request: Request): number | undefined {
    const tariff = this.tariffOf(request)
    const searchesUsd = request.webSearches * WEB_SEARCH_USD * this.managed.multiplier
    if (request.hostUsd === undefined || request.isHostGuess || !tariff.isHostTariff) {
      const usd = this.tokenCost(request, request.tokens)
      return usd === undefined ? undefined : usd + searchesUsd * this.own.multiplier
    }
    // With $0.50 from Claude Code, of which $0.05 is for searches, a regional request costs 0.50 + 0.45 / 10.
    const regionalUsd = (request.hostUsd - searchesUsd) * (this.regional(tariff, request) - 1)
    return (request.hostUsd + regionalUsd) * this.own.multiplier
  }

  /** What `tokens`, a part of the request, cost at the rates that the whole of it paid. */
  tokenCost(request: Priceable, tokens: Tokens): number | undefined {
    const tariff = this.tariffOf(request)
    return tariff.rates && costAt(ratesFor(tariff.rates, request.tokens), tokens) * this.factor(tariff, request)
  }

  /** What writing `rebuilt` tokens in this request cost over reading them. */
  rebuildCost(request: Priceable, rebuilt: number): number | undefined {
    const tariff = this.tariffOf(request)
    const { tokens } = request
    return tariff.rates && rebuildCostAt(ratesFor(tariff.rates, tokens), tokens, rebuilt) * this.factor(tariff, request)
  }

  private regional({ model, isListed, isRegional }: Tariff, request: Surcharges): number {
    return isListed && (isRegional || request.isRegional) ? regionalFactor(model) : 1
  }

  private factor(tariff: Tariff, request: Surcharges): number {
    const surcharge = tariff.isListed ? hostFactor(tariff.model, request) * this.regional(tariff, request) : 1
    return surcharge * this.managed.multiplier * this.own.multiplier
  }

  private tariffOf({ modelId, askedModelId }: ModelIds): Tariff {
    let byAsked = this.tariffs.get(modelId)
    if (!byAsked) {
      byAsked = new Map()
      this.tariffs.set(modelId, byAsked)
    }
    let tariff = byAsked.get(askedModelId)
    if (!tariff) {
      tariff = this.findTariff(modelId, askedModelId ?? modelId)
      byAsked.set(askedModelId, tariff)
    }
    return tariff
  }

  /** The model that answered is the one that is paid for. The asked one counts only where the answer names no Claude. */
  private findTariff(answered: string, asked: string): Tariff {
    const [ofAnswered, ofAsked] = [this.aliases.get(aliasKey(answered)), this.aliases.get(aliasKey(asked))]
    const id = ofAnswered ?? (claudeModel(answered) ? answered : (ofAsked ?? answered))
    const model = canonicalModel(id)
    // A row for an asked deployment holds whichever model is behind it. One for a Claude model that did not answer does not.
    const isOtherClaude = (claudeModel(asked) ?? model) !== model
    const ids = [...(isOtherClaude ? [] : [asked]), answered, id]
    const own = rowFor(this.own, ids, model)
    const contracted = own ?? rowFor(this.managed, ids, model)
    return {
      model,
      rates: contracted ?? LIST_PRICES.get(model),
      isListed: contracted === undefined,
      isRegional: isRegionalBedrockId(ofAnswered ?? ofAsked ?? ''),
      isHostTariff: own === undefined && canonicalModel(asked) === model,
    }
  }
}
