// Tables of spend by group.
import { compact, dollars, percent, whole } from '../../../core/format/numbers.ts'
import { hitRatio, tokenCount } from '../../../core/tokens.ts'
import { type Column, type Table, tableOf } from '../../report/view.ts'
import { DIMENSIONS, type Dimension, isByTime, NONE } from '../dimensions.ts'
import type { Invoice } from '../invoice/invoice.ts'
import type { TeamReport } from '../report.ts'
import { allUsd, type Group } from '../spend.ts'

const COUNTS: Array<Column<Group>> = [
  { heading: 'Requests', cell: ({ requests }) => whole(requests), spare: 4 },
  { heading: 'Tokens', cell: ({ tokens }) => compact(tokenCount(tokens)), spare: 6 },
  { heading: 'Hit', cell: ({ tokens }) => percent(hitRatio(tokens)), spare: 3 },
  { heading: 'Rebuilds', cell: ({ rebuildUsd }) => dollars(rebuildUsd), spare: 5 },
]

const orDash = (usd: number): string => (usd === 0 ? '-' : dollars(usd))

function nameColumns(by: readonly Dimension[]): Array<Column<Group>> {
  return by.map((name, at) => ({
    heading: DIMENSIONS[name].heading,
    cell: ({ names }) => names[at] || NONE,
    isText: true,
  }))
}

/** The three kinds are never added up in view, as only one of them is a bill. */
function costColumns(groups: readonly Group[]): Array<Column<Group>> {
  const kinds = (['Billed', 'Subscription', 'Unpriced'] as const).filter(
    (kind) => kind === 'Billed' || groups.some(({ usd }) => usd[kind] > 0),
  )
  return kinds.map((kind) => ({ heading: kind, cell: ({ usd }) => orDash(usd[kind]) }))
}

type TableOptions = { top: number; title?: string; hasCounts?: boolean; notes?: string[] }

/** Only the groups of `--by` have counts. A table of times has all its rows. */
export function spendTable(by: readonly Dimension[], groups: readonly Group[], options: TableOptions): Table {
  const { title = DIMENSIONS[by.at(-1) as Dimension].title, hasCounts, notes } = options
  const columns = [...nameColumns(by), ...(hasCounts ? COUNTS : []), ...costColumns(groups)]
  return tableOf(title, groups, columns, { top: isByTime(by) ? Infinity : options.top, size: allUsd, notes })
}

/** It has all its rows, so that they add up. */
export function invoiceTable({ dimensions, groups }: TeamReport, invoice: Invoice): Table {
  const allocated = (group: Group): number => invoice.allocatedUsd.get(group) ?? 0
  const plan = (group: Group): number => allUsd(group) - group.meteredUsd
  const onPlans: Column<Group> = { heading: 'Subscription', cell: (group) => orDash(plan(group)), spare: 3 }
  const columns: Array<Column<Group>> = [
    ...nameColumns(dimensions),
    ...(groups.some((group) => plan(group) >= 0.005) ? [onPlans] : []),
    { heading: 'Metered', cell: ({ meteredUsd }) => orDash(meteredUsd), spare: 1 },
    { heading: 'Share', cell: ({ meteredUsd }) => percent(meteredUsd / invoice.meteredUsd), spare: 2 },
    { heading: 'Allocated', cell: (group) => dollars(allocated(group)) },
  ]
  const rows = isByTime(dimensions) ? groups : groups.toSorted((a, b) => allocated(b) - allocated(a))
  const side = invoice.gapUsd > 0 ? 'more' : 'less'
  const gap =
    Math.abs(invoice.gapUsd) < 0.005
      ? 'The invoice is what was metered. What could make them differ:'
      : `The invoice is ${dollars(Math.abs(invoice.gapUsd))} ${side} than was metered, and each part bears its share of that. Known causes of a gap:`
  const notes = [gap, ...invoice.causes.map(({ text }) => `- ${text}`)]
  return tableOf('The invoice, split', rows, columns, { size: allocated, notes })
}
