import type { Entry, PriceSource } from '../../core/entry.ts'
import { canonicalModel } from '../../core/price/model-name.ts'
import { MAIN, noTokens, promptTokens, type Request, type Tokens, UNKNOWN } from '../../core/request.ts'
import type { Prices } from '../../core/settings/prices.ts'
import { RecentMap } from '../recent-map.ts'
import { type Account, DUST_USD } from './ledger.ts'

/** Fast mode, the dearest known, costs six times the list price, and a region can add a tenth. */
const MAX_SURCHARGE = 10

export type Charge = {
  costUsd: number
  price: PriceSource
  rebuildCost(rebuilt: number): number | undefined
}

/** The ids of the model that a request asked for, which the host prices, and of the one that answered. */
export type ModelIds = { asked: string; answered: string }

/** Splits an account's pool between requests. The host's dollars are the truth; the price table only divides them. */
export class Cashier {
  /** The host's price over the table's, which is where fast mode and regional rates show up, and the last ratio seen. */
  private readonly surcharges = new RecentMap<string, { factor: number; ratio: number }>(100)

  constructor(readonly prices: Prices) {}

  /** A step takes what it should have cost. One that was alone in its account also shows what that is. */
  chargeStep(account: Account, request: Request, ids: ModelIds, isAlone: boolean, isComplete: boolean): Charge {
    const { hostBook } = this.prices
    const asked = canonicalModel(ids.asked)
    const answered = canonicalModel(ids.answered)
    // An alias such as "haiku" is resolved beneath us.
    const billed = answered.includes(asked) ? answered : asked
    const byTable = { ...request, model: hostBook.knows(billed) ? billed : answered }
    const estimate = hostBook.cost(byTable)
    const key = `${asked} ${answered}`
    if (isAlone && isComplete && estimate) this.learn(key, account.pool / estimate, account.id === MAIN)
    // An interrupted step is charged for output that only the host has counted.
    const takesAll = estimate === undefined || (isAlone && !isComplete)
    const hostUsd = account.take(takesAll ? Infinity : estimate * (this.surcharges.get(key)?.factor ?? 1))

    const charge = this.reprice(request, hostUsd, account.hasUnknownPrice && !hostBook.knows(billed), ids.asked)
    if (charge) return charge
    const scale = (estimate && isComplete ? hostUsd / estimate : 1) * this.prices.own.multiplier
    return {
      ...this.atHostPrice(hostUsd),
      rebuildCost: (rebuilt) => {
        const usd = hostBook.rebuildCost(byTable, rebuilt)
        return usd && usd * scale
      },
    }
  }

  /** Empties an account in which no step is running: by model where the host counts tokens, else as unknown. */
  sweep(account: Account, at: number): Entry[] {
    const { book, hostBook } = this.prices
    const base = { at, agentId: account.id, agentType: account.type, source: account.source, serverTools: [] }
    const used = [...account.tokens]
      .filter(([, tokens]) => promptTokens(tokens) > 0 && Object.values(tokens).every((count) => count >= 0))
      .map(([id, tokens]) => ({ id, tokens, weight: hostBook.cost({ at, model: canonicalModel(id), tokens }) }))
    const usd = account.pool > DUST_USD ? account.take() : 0
    account.tokens.clear()
    account.source = 'other'

    const weight = used.reduce((sum, part) => sum + (part.weight ?? Number.NaN), 0)
    // Two models with one unpriced between them cannot be told apart in dollars.
    const shareOf = (part?: number): number => (used.length === 1 ? usd : (usd * (part ?? 0)) / weight || 0)
    const isRequest = base.source === 'compaction'
    const entries = used.map(({ id, tokens, weight: part }, index): Entry => {
      const request = { ...base, model: book.name(id), tokens }
      const isGuess = account.hasUnknownPrice && part === undefined
      const { costUsd, price } = this.reprice(request, shareOf(part), isGuess, id) ?? this.atHostPrice(shareOf(part))
      return { ...request, costUsd, price, outcome: isRequest && index === 0 ? 'ok' : undefined }
    })
    const rest = usd - used.reduce((sum, part) => sum + shareOf(part.weight), 0)
    return rest > DUST_USD ? [...entries, this.unattributed(base, rest, noTokens())] : entries
  }

  unattributed(base: Omit<Request, 'model' | 'tokens'>, hostUsd: number, tokens: Tokens): Entry {
    return { ...base, model: UNKNOWN, tokens, ...this.atHostPrice(hostUsd) }
  }

  /**
   * Side queries of the host's own, such as the one for a title, land in the main account unannounced.
   * So there, paying more than the table is a surcharge only if the ratio is a round one, or the same twice.
   */
  private learn(key: string, ratio: number, mayHoldMore: boolean): void {
    if (ratio <= 0) return
    const last = this.surcharges.get(key)
    const isSameAs = (other: number | undefined): boolean => other !== undefined && Math.abs(ratio - other) < 1e-7
    const isPrice = !mayHoldMore || ratio < 1 || isSameAs(Math.round(ratio * 20) / 20) || isSameAs(last?.ratio)
    this.surcharges.set(key, { factor: isPrice && ratio <= MAX_SURCHARGE ? ratio : (last?.factor ?? 1), ratio })
  }

  private atHostPrice(hostUsd: number): Pick<Charge, 'costUsd' | 'price'> {
    const { multiplier } = this.prices.own
    return { costUsd: hostUsd * multiplier, price: multiplier === 1 ? 'host' : 'custom' }
  }

  /** Answers undefined where the host's dollars stand. */
  private reprice(request: Request, hostUsd: number, isGuess: boolean, askedId: string): Charge | undefined {
    const { book, own } = this.prices
    const mapped = book.name(askedId)
    const priced = { ...request, model: mapped === canonicalModel(askedId) ? request.model : mapped }
    const isAdminPriced = own.overrides.has(priced.model.toLowerCase()) || (isGuess && book.knows(mapped))
    const costUsd = isAdminPriced ? book.cost(priced) : undefined
    if (costUsd !== undefined)
      return { costUsd, price: 'custom', rebuildCost: (rebuilt) => book.rebuildCost(priced, rebuilt) }
    return isGuess ? { costUsd: hostUsd, price: 'unpriced', rebuildCost: () => undefined } : undefined
  }
}
