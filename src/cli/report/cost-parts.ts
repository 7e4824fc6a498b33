// Where the cost of a period or a session went.
import { percent } from '../../core/format/numbers.ts'
import { PARTS, type Part } from '../../core/price/parts.ts'
import { type Cost, emptyCost, knownUsd } from '../../core/tally.ts'
import type { Missing } from './missing-subagents.ts'
import { costText, rounded } from './spend.ts'
import type { Totals } from './totals.ts'
import { type Column, type Table, tableOf } from './view.ts'

/** Dearest first. */
function partsOf({ parts }: Totals): Array<[Part, Cost]> {
  return (Object.entries(parts) as Array<[Part, Cost]>).sort(([, a], [, b]) => b.usd - a.usd)
}

export function partTable(totals: Totals, missing: Missing): Table {
  const { usd } = totals.spend
  const rows = partsOf(totals)
  if (missing.size > 0 && !totals.parts.subagents) rows.push(['subagents', emptyCost()])
  const columns: Array<Column<[Part, Cost]>> = [
    { heading: 'Part', cell: ([name]) => PARTS[name], isText: true },
    { heading: 'Share', cell: ([, part]) => percent(usd > 0 ? part.usd / usd : undefined) },
    { heading: 'Cost', cell: ([name, part]) => costText(part, name === 'subagents' && missing.size > 0) },
  ]
  return tableOf('Where the cost went', rows, columns, { size: ([, part]) => part.usd })
}

/** Every part, also one that nothing was spent on. */
export function partsJson({ parts }: Totals): Record<string, number | null> {
  const names = Object.keys(PARTS) as Part[]
  return Object.fromEntries(names.map((name) => [name, rounded(knownUsd(parts[name] ?? emptyCost()))]))
}
