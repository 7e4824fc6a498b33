// The team's report as figures and tables, which the terminal and the HTML page both draw.
import { compact, dollars, percent, plural, whole } from '../../../core/format/numbers.ts'
import { hitRatio, tokenCount } from '../../../core/tokens.ts'
import { windowJson } from '../../report/query.ts'
import type { Page, Table } from '../../report/view.ts'
import { NONE } from '../dimensions.ts'
import { type CostList, costLists } from '../lists.ts'
import { isTeamOnly, offRoster, peopleCount } from '../people.ts'
import type { TeamReport } from '../report.ts'
import { allUsd, type Group, groupsOf } from '../spend.ts'
import { causeTable, savingTables, sessionTable, silentTable } from './detail-tables.ts'
import { notesOf } from './notes.ts'
import { invoiceTable, spendTable } from './spend-tables.ts'

export type PageOptions = { top: number; title?: string }

/** Past this, the overview has a row for each month. */
const MOST_DAYS_LISTED = 31

function labelOf({ window, filters }: TeamReport): string {
  return [window.label, ...Object.entries(filters).map(([label, text]) => `${label} ${text || NONE}`)].join(', ')
}

export function teamLine(report: TeamReport): string {
  const [{ usd, requests }, people] = [report.totals, peopleCount(report)]
  const parts = [
    `${dollars(usd.Billed)} billed`,
    usd.Subscription > 0 && `${dollars(usd.Subscription)} on subscriptions`,
    usd.Unpriced > 0 && `${dollars(usd.Unpriced)} unpriced`,
    plural(requests, 'request'),
    people !== undefined && plural(people, 'person', 'people'),
  ]
  return `${labelOf(report)}: ${parts.filter(Boolean).join(' · ')}`
}

function figuresOf(report: TeamReport): Page['figures'] {
  const { totals, invoice } = report
  const people = peopleCount(report)
  const apart = (['Subscription', 'Unpriced'] as const)
    .filter((kind) => totals.usd[kind] > 0)
    .map((kind) => [kind, dollars(totals.usd[kind])] as const)
  const bill: Page['figures'] = invoice
    ? [
        ['Invoice', dollars(invoice.usd)],
        ['Metered', dollars(invoice.meteredUsd)],
        ['Gap', `${dollars(invoice.gapUsd)} (${percent(Math.abs(invoice.gapUsd) / invoice.meteredUsd)})`],
      ]
    : [['Billed', dollars(totals.usd.Billed)]]
  return [
    ...bill,
    ...apart,
    ...(people === undefined ? [] : [['People', whole(people)] as const]),
    ['Requests', whole(totals.requests)],
    ['Tokens', compact(tokenCount(totals.tokens))],
    ['Cache hit ratio', percent(hitRatio(totals.tokens))],
    ['Cache rebuilds', `${whole(totals.rebuilds)} (${dollars(totals.rebuildUsd)})`],
  ]
}

function timeTable({ spend: { cost } }: TeamReport): Table {
  const days = groupsOf({ cost }, ['day'])
  const peak = days.reduce<Group | undefined>(
    (most, day) => (most && allUsd(most) >= allUsd(day) ? most : day),
    undefined,
  )
  const notes = [`The costliest day was ${peak?.name}. "turnmeter team ${peak?.name}" shows who and what made it so.`]
  if (days.length > MOST_DAYS_LISTED)
    return spendTable(['month'], groupsOf({ cost }, ['month']), { top: Infinity, notes })
  return spendTable(['day'], days.length > 1 ? days : [], { top: Infinity, notes })
}

function isWorthShowing({ key, by, groups }: CostList, report: TeamReport): boolean {
  if (key === 'ci') return true
  const isMainTable = by.join() === report.by.toString()
  return !isMainTable && (key === 'providers' ? groups.length > 1 : groups.some(({ names }) => names[0]))
}

function overviewTables(report: TeamReport, top: number): Table[] {
  const lists = costLists(report).filter((list) => isWorthShowing(list, report))
  return [
    ...lists.map(({ key, by, groups }) => spendTable(by, groups, { top, title: key === 'ci' ? 'CI' : undefined })),
    causeTable(report, top),
    ...savingTables(report, top),
    ...(report.by === 'session' ? [] : [sessionTable(report, top)]),
    silentTable(report, top),
    ...(report.dimensions.join() === 'day' ? [] : [timeTable(report)]),
  ]
}

function mainTable(report: TeamReport, top: number): Table {
  if (report.invoice) return invoiceTable(report, report.invoice)
  if (report.by === 'session') return sessionTable(report, top)
  return spendTable(report.by, report.groups, { top, hasCounts: true })
}

function hintsOf(report: TeamReport): string[] {
  const isShown = report.isWhole || report.by === 'session'
  const lacksSessions = isShown && report.sessions.length === 0 && report.spend.cost.length > 0 && !isTeamOnly(report)
  return lacksSessions ? ["With the mod's sessionIds option on, this also lists the costliest sessions."] : []
}

export function teamPage(report: TeamReport, { top, title = 'Claude Code team spend' }: PageOptions): Page {
  const { since, until, timezone } = windowJson({ filter: report.window }) as Record<string, string | null>
  const days = since && (until ? [...new Set([since, until])].join(' to ') : `since ${since}`)
  return {
    title: `${title}, ${labelOf(report)}`,
    lead: [[days !== report.window.label && days, `${timezone} time`].filter(Boolean).join(' · ')],
    figures: figuresOf(report),
    tables: [
      mainTable(report, top),
      ...(report.isWhole ? overviewTables(report, top) : []),
      spendTable(['user', 'team'], offRoster(report), { top, title: 'Not on the roster' }),
    ],
    notes: [...notesOf(report), ...hintsOf(report)],
  }
}
