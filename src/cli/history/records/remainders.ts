// Transcripts lack some requests, such as titles and those cut short, and can keep a response's first, low output count.
// Claude Code's own total has them. If it says $0.0825 and the session's rows add up to $0.009, the remainder is $0.0735.
import { canonicalModel } from '../../../core/price/model-name.ts'
import type { PriceBook } from '../../../core/price/price-book.ts'
import { emptyRequest, UNKNOWN } from '../../../core/request.ts'
import { addTokens, noTokens, tokenCount, tokensBeyond } from '../../../core/tokens.ts'
import { AutoMap } from '../../auto-map.ts'
import type { HostTotal, ModelTotal } from '../../transcripts/scan.ts'
import { EVERYTHING, type Filter, isInside } from '../filter.ts'
import { journalRemaindersIn, LEAST_USD } from './journal-remainders.ts'
import type { PastRequest, PlacedTotal, Records } from './records.ts'

type Amount = Omit<ModelTotal, 'modelId'>
/** By the name of the model that was asked, which is how Claude Code files its total. */
type Amounts = AutoMap<string, Amount>

const nothing = (): Amount => ({ usd: 0, tokens: noTokens(), webSearches: 0 })
const noAmounts = (): Amounts => new AutoMap(nothing)

function add(sum: Amount, more: Amount): Amount {
  sum.usd += more.usd
  sum.webSearches += more.webSearches
  addTokens(sum.tokens, more.tokens)
  return sum
}

function beyond(all: Amount, part: Amount): Amount {
  return {
    usd: Math.max(0, all.usd - part.usd),
    tokens: tokensBeyond(all.tokens, part.tokens),
    webSearches: Math.max(0, all.webSearches - part.webSearches),
  }
}

const least = (a: Amount, b: Amount): Amount => beyond(a, beyond(a, b))
const sumOf = (amounts: Iterable<Amount>): Amount => [...amounts].reduce(add, nothing())

function amountsOf(total: HostTotal | undefined): Amounts {
  const amounts = noAmounts()
  for (const model of total?.models ?? []) add(amounts.of(canonicalModel(model.modelId)), model)
  return amounts
}

/** What the total has over the rows, model by model, but in all no more than it has over all of them. */
function unexplained(total: Amounts, explained: Amounts): Amounts {
  const found = noAmounts()
  let left = beyond(sumOf(total.values()), sumOf(explained.values()))
  for (const [model, amount] of total) {
    found.set(model, least(beyond(amount, explained.of(model)), left))
    left = beyond(left, found.of(model))
  }
  return found
}

/** One session's totals since counting began, each with the rows since the total before it. */
type Run = { from: number; totals: PlacedTotal[]; rows: Amounts[]; firstAt: number; isRegional: boolean }

function runsOf(totals: readonly PlacedTotal[]): AutoMap<string, Run[]> {
  const sessions = new AutoMap<string, Run[]>(() => [])
  for (const total of totals.toSorted((a, b) => a.at - b.at)) {
    const runs = sessions.of(total.session)
    const before = runs.at(-1)?.totals.at(-1)
    if (before?.startedAt !== total.startedAt) {
      runs.push({ from: before?.until ?? -Infinity, totals: [], rows: [], firstAt: Infinity, isRegional: false })
    }
    runs.at(-1)?.totals.push(total)
    runs.at(-1)?.rows.push(noAmounts())
  }
  return sessions
}

/** A fork's total starts from one of its parent's: the largest that leaves room for the fork's own rows. */
function inherited(run: Run, relatives: readonly Run[]): HostTotal | undefined {
  const usdOf = (total: HostTotal | undefined): number => sumOf(total?.models ?? []).usd
  const room = usdOf(run.totals[0]) - sumOf(run.rows[0]?.values() ?? []).usd + LEAST_USD
  const earlier = relatives.flatMap(({ totals }) => totals)
  const bySize = earlier.sort((a, b) => usdOf(b) - usdOf(a))
  return bySize.find((total) => usdOf(total) <= room) ?? bySize.at(-1)
}

/** A remainder for each model and total. One that a later total no longer shows was only a request still in flight. */
function remaindersOf(run: Run, start: HostTotal | undefined, hostBook: PriceBook): PastRequest[] {
  const explained = amountsOf(start)
  const soFar = run.totals.map((total, index) => {
    for (const [model, amount] of run.rows[index] ?? []) add(explained.of(model), amount)
    // Claude Code's dollars for a model that our table lacks cannot be compared with the rows.
    const comparable = amountsOf(total)
    for (const [model, amount] of comparable) if (model !== UNKNOWN && !hostBook.knows(model)) amount.usd = 0
    return unexplained(comparable, explained)
  })
  for (let index = soFar.length - 2; index >= 0; index--) {
    const [earlier, later] = [soFar[index], soFar[index + 1]] as [Amounts, Amounts]
    for (const [model, amount] of earlier) earlier.set(model, least(amount, later.of(model)))
  }
  return run.totals.flatMap(({ place, at, models }, index) =>
    [...(soFar[index] ?? [])].flatMap(([model, amount]): PastRequest[] => {
      const { usd, tokens, webSearches } = beyond(amount, soFar[index - 1]?.of(model) ?? nothing())
      if (usd < LEAST_USD && tokenCount(tokens) === 0) return []
      const modelId = models.find((used) => canonicalModel(used.modelId) === model)?.modelId ?? model
      const hostUsd = model === UNKNOWN || hostBook.knows(model) ? usd : undefined
      const unknowns = { turnLine: 0, skill: undefined, isSkillGuessed: false, isOnVertex: false, rebuild: undefined }
      return [
        { ...emptyRequest(place, at), ...unknowns, modelId, tokens, webSearches, hostUsd, isRegional: run.isRegional },
      ]
    }),
  )
}

/**
 * Goes by our prices, so that a corrected table corrects the past. The dollars that the journal has from Claude Code
 * stand only where there is no other way: for a model that the table lacks, and a response cut short with no count.
 */
export function withOwnPrice(request: PastRequest, book: PriceBook): PastRequest {
  const isCounted = request.id !== 0 || request.outcome === 'ok'
  if (request.hostUsd !== undefined && isCounted && book.tokenCost(request, request.tokens) !== undefined)
    request.hostUsd = undefined
  return request
}

/** What Claude Code's own totals hold and no request explains, as records that are no requests. */
export function remaindersIn(records: Records, filter: Filter, book: PriceBook): PastRequest[] {
  const all = records.hostTotals()
  const wanted = all.filter(({ at, place }) => isInside(filter, at, place))
  const [starts, ids] = [
    new Set(wanted.map(({ startedAt }) => startedAt)),
    new Set(wanted.map(({ session }) => session)),
  ]
  for (const { startedAt, session } of all) if (startedAt > 0 && starts.has(startedAt)) ids.add(session)
  const withJournal = new Set(ids)
  for (const { at, loop } of records.journalRemainders()) if (isInside(filter, at, loop)) withJournal.add(loop.session)
  if (withJournal.size === 0) return []

  const hostBook = book.hostBook()
  const journaled = journalRemaindersIn(records, withJournal, hostBook)
  const sessions = runsOf(all.filter(({ session }) => ids.has(session)))
  const names = new AutoMap(canonicalModel)
  const explain = (request: PastRequest): void => {
    const run = sessions.get(request.loop.session)?.findLast(({ from }) => from <= request.at)
    if (!run) return
    run.firstAt = Math.min(run.firstAt, request.at)
    run.isRegional ||= request.isRegional
    // Claude Code prices the model that was asked, and knows of no regional surcharge.
    request.modelId = request.askedModelId ?? request.modelId
    request.isRegional = false
    const { tokens, webSearches, modelId } = request
    const rows = run.rows[run.totals.findIndex(({ until = Infinity }) => request.at < until)]
    if (rows) add(rows.of(names.of(modelId)), { usd: hostBook.cost(request) ?? 0, tokens, webSearches })
  }
  records.eachRequest({ ...EVERYTHING, sessions: ids }, (request) => {
    // Claude Code's dollars for a model that our table lacks are left out of the totals too.
    if (withOwnPrice(request, hostBook).hostUsd !== undefined && !hostBook.knows(request.modelId))
      request.hostUsd = undefined
    explain(request)
  })
  for (const remainder of journaled) explain({ ...remainder })

  const families = new AutoMap<number, Run[]>(() => [])
  const runs = [...sessions.values()].flat().sort((a, b) => a.firstAt - b.firstAt || 0)
  return runs
    .flatMap((run) => {
      const startedAt = run.totals[0]?.startedAt ?? 0
      const relatives = families.of(startedAt)
      const start = startedAt > 0 ? inherited(run, relatives) : undefined
      relatives.push(run)
      return remaindersOf(run, start, hostBook)
    })
    .concat(journaled)
    .filter(({ at, loop }) => isInside(filter, at, loop))
}
