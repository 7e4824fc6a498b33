// The team command: checks its options, asks the store, and prints.
import { type FormatOptions, printView, writeHtml } from '../answer.ts'
import { misuse } from '../errors.ts'
import { warn } from '../streams.ts'
import { useTimezone, type WindowOptions, windowOf } from '../window.ts'
import { groupingIn, NONE } from './dimensions.ts'
import { centsIn } from './invoice/amount.ts'
import { periodIn } from './period.ts'
import { FILTERS, type Filters, Reader } from './reader.ts'
import { type ReportRequest, readReport } from './report.ts'
import { type Roster, readRoster } from './roster/roster.ts'
import { connect, type StoreOptions } from './store/connect.ts'
import { teamCsv, teamJson } from './view/data.ts'
import { teamHtml } from './view/html.ts'
import { warningsOf } from './view/notes.ts'
import { teamLine, teamPage } from './view/page.ts'

type Options = WindowOptions &
  FormatOptions &
  StoreOptions &
  Filters & { by?: string; invoice?: string; roster?: string; title?: string; timezone?: string; top: number }

function filtersIn(options: Options, roster: Roster | undefined): Filters {
  const given = FILTERS.flatMap((label) => {
    const text = options[label]
    if (text === undefined) return []
    if (text === '') throw misuse(`--${label} is empty. For spend that has no ${label}, give "${NONE}".`)
    if (text === NONE) return [[label, '']]
    if (label === 'team' && roster) return [[label, roster.teamNamed(text)]]
    return [[label, label === 'provider' || label === 'billing' ? text.trim().toLowerCase() : text]]
  })
  return Object.fromEntries(given)
}

function requestIn(period: string | undefined, options: Options): ReportRequest {
  const by = groupingIn(options.by ?? 'team')
  const invoiceCents = options.invoice === undefined ? undefined : centsIn(options.invoice)
  if (by !== 'session' && by.includes('costCentre') && options.roster === undefined)
    throw misuse('Cost centres come from a roster. Give one with --roster.')
  if (invoiceCents !== undefined) {
    const narrowed = (['team', 'user', 'repository'] as const).find((label) => options[label] !== undefined)
    if (narrowed)
      throw misuse(`With --${narrowed}, the whole invoice would go to one ${narrowed}. Use --by ${narrowed}.`)
    if (by === 'session') throw misuse('An invoice cannot be split by session, as not every machine sends those.')
    if (options.short) throw misuse('An invoice does not fit on the one line of --short.')
  }
  const isOneTable = options.short || options.by !== undefined || invoiceCents !== undefined
  const isWhole = options.json === true || options.html !== undefined || !isOneTable
  return { window: windowOf(period, options), by, isWhole, invoiceCents }
}

export async function team(period: string | undefined, options: Options): Promise<void> {
  if (options.timezone !== undefined) useTimezone(options.timezone)
  const request = requestIn(period, options)
  const roster = options.roster === undefined ? undefined : readRoster(options.roster)
  const filters = filtersIn(options, roster)
  const store = connect(options)
  const report = await periodIn(store, request.window)
    .then((closed) => readReport(new Reader(store, closed, filters, roster), request))
    .finally(() => store.close())

  if (options.html !== undefined) return writeHtml(teamHtml(report, options), options.html)
  const view = {
    short: () => teamLine(report),
    page: () => teamPage(report, options),
    json: () => teamJson(report),
    csv: () => teamCsv(report),
  }
  await printView(view, options)
  if (options.csv || options.short) warningsOf(report).forEach(warn)
}
