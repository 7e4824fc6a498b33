import { compact, percent } from '../../core/format/numbers.ts'
import type { PricedRequest } from '../../core/price/price-book.ts'
import { addRebuild, addRequest, emptyRebuildTally, emptyTally } from '../../core/tally.ts'
import { hitRatio, tokenCount } from '../../core/tokens.ts'
import { costText, rebuildsJson, rebuildsText, spendJson } from './spend.ts'

/** The sum of a window or a session. */
export class Totals {
  readonly spend = emptyTally()
  readonly rebuilds = emptyRebuildTally()
  /** The part of `spend` that is in Claude Code's own totals, and in no row. */
  readonly unexplained = emptyTally()
  private readonly unpricedModels = new Set<string>()

  readonly add = (request: PricedRequest): void => {
    addRequest(this.spend, request)
    addRebuild(this.rebuilds, request)
    if (!request.outcome) addRequest(this.unexplained, request)
    if (request.usd === undefined) this.unpricedModels.add(request.model)
  }

  line(label: string): string {
    const { spend, rebuilds } = this
    if (spend.priced + spend.unpriced === 0) return `${label}: no requests`
    const hit = percent(hitRatio(spend.tokens))
    const parts = [costText(spend), `${compact(tokenCount(spend.tokens))} tokens`, `${hit} cached`]
    return `${label}: ${[...parts, ...(rebuilds.rebuilds > 0 ? [rebuildsText(rebuilds)] : [])].join(' · ')}`
  }

  /** What a reader must know to trust the cost. */
  notes(): string[] {
    const { unexplained } = this
    const models = [...this.unpricedModels].join(', ')
    return [
      models && `No price for ${models}, so costs marked + leave it out. Set turnmeter's models or prices option.`,
      unexplained.priced + unexplained.unpriced > 0
        ? `${costText(unexplained)} of the cost is in Claude Code's own totals but in no transcript row: side queries, ` +
          'requests that were cut short, and output that a row undercounts.'
        : '',
    ].filter(Boolean)
  }

  json(): object {
    const { costUsd, tokens } = spendJson(this.unexplained)
    return { ...spendJson(this.spend), rebuilds: rebuildsJson(this.rebuilds), unexplained: { costUsd, tokens } }
  }
}
