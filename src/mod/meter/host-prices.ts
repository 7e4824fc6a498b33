import { DUST_USD, type PriceBook } from '../../core/price/price-book.ts'
import { WEB_SEARCH_USD } from '../../core/price/surcharges.ts'
import type { Request, Surcharges } from '../../core/request.ts'
import { noTokens } from '../../core/tokens.ts'
import { RecentMap } from '../recent-map.ts'

/**
 * Works out how Claude Code came to its price for a request, since it does not say which surcharges are in it.
 * If the tokens list at $0.60 and it says $0.66, the inference was US-only.
 */
export class HostPrices {
  private readonly book: PriceBook
  /** By model, the surcharges of the last request whose price could be explained. */
  private readonly latest = new RecentMap<string, Pick<Surcharges, 'isFast' | 'isUsOnly'>>(100)

  constructor(book: PriceBook) {
    this.book = book.hostBook()
  }

  knows(modelId: string): boolean {
    return this.book.knows(modelId)
  }

  /** The request with the surcharges that make it cost exactly `usd`, if there are any that do. */
  explain(request: Request, usd: number, maySearch = false): Request | undefined {
    const choices = [request.isFast, !request.isFast].flatMap((isFast) =>
      [false, true].map((isUsOnly) => ({ ...request, isFast, isUsOnly })),
    )
    const withSearches = (choice: Request): Request => {
      const oneSearchUsd = this.asAsked({ ...choice, tokens: noTokens(), webSearches: 1 }) ?? WEB_SEARCH_USD
      return { ...choice, webSearches: Math.max(0, Math.round((usd - (this.asAsked(choice) ?? usd)) / oneSearchUsd)) }
    }
    const isExact = (choice: Request): boolean =>
      [this.asAsked(choice), this.asAnswered(choice)].some((cost) => Math.abs((cost ?? Infinity) - usd) < DUST_USD)
    const found = choices.find(isExact) ?? (maySearch ? choices.map(withSearches).find(isExact) : undefined)
    if (found && usd > 0) this.latest.set(request.modelId, { isFast: found.isFast, isUsOnly: found.isUsOnly })
    return found && { ...found, hostUsd: usd }
  }

  /** The request as Claude Code would price its own tokens, with the surcharges that its model last had. */
  estimate(request: Request): Request {
    const likely = { ...request, ...this.latest.get(request.modelId) }
    return { ...likely, hostUsd: this.asAnswered(likely) }
  }

  /** Claude Code prices the model that was asked for, unless the API itself fell back to another. */
  private asAsked(request: Request): number | undefined {
    return this.asAnswered({ ...request, modelId: request.askedModelId ?? request.modelId })
  }

  private asAnswered(request: Request): number | undefined {
    return this.book.cost({ ...request, hostUsd: undefined, isRegional: false })
  }
}
