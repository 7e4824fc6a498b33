// Asks the store for all that one run shows, side by side.
import { Refusal } from '../errors.ts'
import { dayOf } from '../report/calendar.ts'
import type { Window } from '../window.ts'
import { type Dimension, NONE } from './dimensions.ts'
import { type Invoice, invoiceOf } from './invoice/invoice.ts'
import { type Loss, readLosses } from './losses.ts'
import { beforeFirstData } from './period.ts'
import { FILTERS, Reader } from './reader.ts'
import { readSavings, type Savings } from './savings.ts'
import { type CostlySession, readSessions } from './sessions.ts'
import { readEarlier, type Silent, silentIn } from './silent.ts'
import { type Group, groupsOf, inOrder, readSpend, type Spend, totalOf } from './spend.ts'

export type ReportRequest = {
  window: Window
  by: Dimension[] | 'session'
  /** Whether more is shown than the totals and the one table of `by`. */
  isWhole: boolean
  invoiceCents: number | undefined
}

/** A part that the request does not show is empty. */
export type TeamReport = ReportRequest &
  Pick<Reader, 'filters' | 'roster'> & {
    spend: Spend
    totals: Group
    /** What `groups` are by. */
    dimensions: Dimension[]
    groups: Group[]
    invoice: Invoice | undefined
    savings: Savings
    sessions: CostlySession[]
    /** Undefined where the store cannot tell. */
    silent: Silent[] | undefined
    /** The first day with data, if the period begins before it and nothing came in the weeks before. */
    lateStart: string | undefined
    losses: Loss[]
  }

const MOST_NAMES_OFFERED = 12

/** A total of nothing is given only where it cannot come from a wrong address or a mistyped name. */
async function refuseIfMistaken({ store, period, filters, roster }: Reader): Promise<void> {
  const labels = FILTERS.filter((label) => filters[label] !== undefined)
  const everybody = new Reader(store, period, {}, roster)
  const lines = labels.length > 0 ? await everybody.lines({ by: labels, query: (total, by) => total('cost', by) }) : []
  for (const label of lines.length > 0 ? labels : []) {
    const [typed = '', names] = [filters[label], [...new Set(lines.map((line) => line.labels[label]))].sort(inOrder)]
    if (names.includes(typed) || (label === 'user' && roster?.personAt(typed))) continue
    const offered = names.slice(0, MOST_NAMES_OFFERED).map((name) => name || NONE)
    const more = names.length > offered.length ? ` and ${names.length - offered.length} more` : ''
    throw new Refusal(`No spend in this period has the ${label} "${typed}". There is ${offered.join(', ')}${more}.`)
  }
  if (lines.length > 0 || (await beforeFirstData(store)) !== undefined || (await store.isTheStacks())) return
  throw store.refusal("holds none of turnmeter's data. Check the address, and the tenant if it has several.")
}

/** The first day with spend, unless that is the period's own first day. */
function lateFirstDay({ since }: Window, { cost }: Spend): string | undefined {
  const [first] = cost.flatMap(({ days }) => days[0]?.[0] ?? []).sort()
  return Number.isFinite(since) && first !== undefined && first > dayOf(since) ? first : undefined
}

export async function readReport(reader: Reader, request: ReportRequest): Promise<TeamReport> {
  const { window, by, isWhole, invoiceCents } = request
  const dimensions = by === 'session' ? (['team'] as Dimension[]) : by
  // The slowest queries are first in line, so that none is left to run alone at the end.
  const [savings, sessions, spend, earlier, losses] = await Promise.all([
    isWhole ? readSavings(reader) : { everybody: [], byTeam: [] },
    isWhole || by === 'session' ? readSessions(reader) : [],
    readSpend(reader, dimensions),
    isWhole || invoiceCents !== undefined ? readEarlier(reader) : undefined,
    readLosses(reader),
  ])
  if (spend.cost.length + spend.requests.length === 0) await refuseIfMistaken(reader)
  const groups = groupsOf(spend, dimensions)
  const silent = earlier ? silentIn([...spend.cost, ...earlier], reader) : []
  const firstDay = lateFirstDay(window, spend)
  const lateStart = firstDay && (earlier ?? (await readEarlier(reader))).length === 0 ? firstDay : undefined
  const evidence = { window, cost: spend.cost, lateStart, silent, losses }
  const invoice = invoiceCents === undefined ? undefined : invoiceOf(invoiceCents, groups, evidence)
  const { filters, roster } = reader
  const sums = { spend, totals: totalOf(spend), dimensions, groups, invoice }
  return { ...request, filters, roster, ...sums, savings, sessions, silent, lateStart, losses }
}
