import { CAUSES, type Cause } from '../../../core/cache/causes.ts'
import { causeText } from '../../../core/cache/rebuild.ts'
import { compact, dollars, percent, plural, whole } from '../../../core/format/numbers.ts'
import { printable } from '../../../core/format/text.ts'
import { callCount, type Tally } from '../../../core/tally.ts'
import { hitRatio, type Tokens } from '../../../core/tokens.ts'
import type { StatusRow } from '../../../export/status.ts'
import type { Entry } from '../../meter/entry.ts'
import { markOf } from '../lines.ts'
import { type PlanState, planSections } from '../plan/plan-rows.ts'
import { dim, type Row } from '../rows.ts'
import type { UsageSummary } from './summary.ts'
import { type Column, table } from './table.ts'
import { type Named, spendText } from './tally.ts'
import { clockTime, timelineRows } from './timeline.ts'

const TOKEN_COLUMNS: ReadonlyArray<Column<{ tokens: Tokens }>> = [
  ['read', ({ tokens }) => compact(tokens.cacheRead), 1],
  ['wrote', ({ tokens }) => compact(tokens.cacheCreation), 1],
  ['fresh', ({ tokens }) => compact(tokens.input), 3],
  ['output', ({ tokens }) => compact(tokens.output), 2],
  ['hit', ({ tokens }) => percent(hitRatio(tokens))],
]

const nameOf = (item: { name: string }): string => item.name
const dearestFirst = <T extends { usd: number }>(items: T[]): T[] => items.toSorted((a, b) => b.usd - a.usd)
const heading = (title: string): Row => ({ spans: [[title, 'bold']] })

function summary({ all, earlierUsd, causes }: UsageSummary): Row[] {
  const rebuilds = causes.reduce((sum, cause) => sum + cause.rebuilds, 0)
  const figures = [plural(all.requests, 'request'), `hit ${percent(hitRatio(all.tokens))}`, plural(rebuilds, 'rebuild')]
  const rows: Row[] = [{ spans: [[`This session: ${spendText(all)}`, 'bold'], ` · ${figures.join(' · ')}`] }]
  if (earlierUsd > 0) rows.push({ spans: [dim(`Not counted here: ${dollars(earlierUsd)} from earlier.`)] })
  return rows
}

function spendTable(title: string, tallies: Named<Tally>, room: number): Row[] {
  const requests: Column<Tally> = ['requests', (tally) => whole(tally.requests)]
  return table(title, dearestFirst(tallies), nameOf, [requests, ...TOKEN_COLUMNS, ['cost', spendText]], room)
}

function latestTable({ latest }: UsageSummary, room: number): Row[] {
  const name = (entry: Entry): string =>
    `${clockTime(entry.at)} ${markOf(entry.loop)}${entry.source === 'step' ? entry.model.replace(/^claude-/, '') : entry.source}`
  return table('Latest requests', latest, name, [...TOKEN_COLUMNS, ['cost', (entry) => dollars(entry.usd)]], room)
}

function rebuildTables({ causes, latestRebuilds }: UsageSummary, room: number): Row[][] {
  const ranked = dearestFirst(causes)
  const byCause = table(
    'Rebuilds',
    ranked,
    (cause) => CAUSES[cause.name as Cause].label,
    [
      ['count', (cause) => whole(cause.rebuilds)],
      ['tokens', (cause) => compact(cause.tokens)],
      ['extra cost', spendText],
    ],
    room,
  ).flatMap((row, index): Row[] => {
    const cause = ranked[index - 1]
    return [row, ...(cause?.remedies ?? []).map((remedy) => ({ name: '', width: 2, spans: [dim(remedy)] }))]
  })
  const latest = table(
    'Latest rebuilds',
    latestRebuilds,
    (entry) => `${clockTime(entry.at)} ${markOf(entry.loop)}${entry.rebuild ? causeText(entry.rebuild) : ''}`,
    [
      ['tokens', (entry) => compact(entry.rebuild?.tokens ?? 0)],
      ['extra cost', (entry) => dollars(entry.rebuildUsd)],
    ],
    room,
  )
  return [byCause, latest]
}

function toolTable({ tools }: UsageSummary, room: number): Row[] {
  return table(
    'Tools',
    tools.toSorted((a, b) => callCount(b) - callCount(a)),
    nameOf,
    [
      ['calls', (tool) => whole(callCount(tool))],
      ['failed', (tool) => whole(tool.error)],
      ['denied', (tool) => whole(tool.denied)],
      ['result chars', (tool) => compact(tool.resultSize), 1],
    ],
    room,
  )
}

function statusRows(status: readonly StatusRow[]): Row[] {
  const width = 2 + Math.max(...status.map(([label]) => label.length))
  return status.map(([label, text]) => ({ name: dim(`${label}:`), width, spans: [printable(text)] }))
}

/** The whole of `/turnmeter`, for a pane or as text. */
export function usageRows(
  totals: UsageSummary,
  status: readonly StatusRow[],
  room: number,
  plan?: PlanState,
  advice: Row[] = [],
): Row[] {
  const sections = [
    summary(totals),
    ...(plan ? planSections(plan, room) : []),
    advice,
    spendTable('By model', totals.models, room),
    spendTable('By agent', totals.agents, room),
    totals.all.requests > 0 ? [heading('Requests over time'), ...timelineRows(totals.timeline, room)] : [],
    latestTable(totals, room),
    ...rebuildTables(totals, room),
    toolTable(totals, room),
    [heading('Status'), ...statusRows(status)],
  ]
  return sections.flatMap((rows, index) => (index > 0 && rows.length > 0 ? [{ spans: [' '] }, ...rows] : rows))
}
