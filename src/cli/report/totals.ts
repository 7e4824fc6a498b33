import { compact, percent } from '../../core/format/numbers.ts'
import { hitRatio } from '../../core/request.ts'
import type { PastRequest } from '../history/history.ts'
import { tokenCount } from '../transcripts/scan.ts'
import { Spend, Waste } from './spend.ts'

/** The sum of a window or a session. */
export class Totals {
  readonly spend = new Spend()
  readonly rebuilds = new Waste()
  readonly unpricedModels = new Set<string>()

  readonly add = (request: PastRequest, usd: number | undefined, rebuildUsd: number | undefined): void => {
    this.spend.add(request.tokens, usd)
    if (request.rebuild) this.rebuilds.add(request.rebuild.tokens, rebuildUsd)
    if (usd === undefined) this.unpricedModels.add(request.model)
  }

  line(label: string): string {
    const { spend, rebuilds } = this
    if (spend.count === 0) return `${label}: no requests`
    const hit = percent(hitRatio(spend.tokens))
    const parts = [spend.costText, `${compact(tokenCount(spend.tokens))} tokens`, `${hit} cached`]
    return `${label}: ${[...parts, ...(rebuilds.count > 0 ? [rebuilds.summary] : [])].join(' · ')}`
  }

  json(): object {
    return { ...this.spend.json(), rebuilds: this.rebuilds.json() }
  }
}
