import { compact, percent } from '../../core/format/numbers.ts'
import type { Part, Parts } from '../../core/price/parts.ts'
import {
  addCosts,
  addRebuildTally,
  addTally,
  type Cost,
  emptyCost,
  emptyRebuildTally,
  emptyTally,
} from '../../core/tally.ts'
import { hitRatio, tokenCount } from '../../core/tokens.ts'
import type { Sum } from '../history/sums.ts'
import { costText, rebuildsJson, rebuildsText, spendJson } from './spend.ts'

/** The sum of a window or a session. */
export class Totals {
  readonly spend = emptyTally()
  readonly rebuilds = emptyRebuildTally()
  /** The part of `spend` that is in Claude Code's own totals, and in no row. */
  readonly unexplained = emptyTally()
  readonly parts: Parts = {}
  private readonly unpricedModels = new Set<string>()

  constructor(sums: readonly Sum[]) {
    for (const { spend, rebuilds, parts, isRemainder, model } of sums) {
      addTally(this.spend, spend)
      addRebuildTally(this.rebuilds, rebuilds)
      if (isRemainder) addTally(this.unexplained, spend)
      if (spend.unpriced > 0) this.unpricedModels.add(model)
      for (const part in parts) {
        this.parts[part as Part] ??= emptyCost()
        addCosts(this.parts[part as Part] as Cost, parts[part as Part] as Cost)
      }
    }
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
    const models = [...this.unpricedModels].sort().join(', ')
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
