// The history's requests and tool calls, each under a key that it keeps from one run to the next.
// There can be millions, so only a few numbers are held of each, and an item is unpacked whenever it is asked for.
import type { PlanUse } from '../../core/billing.ts'
import { hash } from '../../core/hash.ts'
import { promptTokens } from '../../core/tokens.ts'
import { type Amounts, amountsOf } from '../../export/session-note.ts'
import { AutoMap } from '../auto-map.ts'
import { needHeap } from '../heap.ts'
import { EVERYTHING } from '../history/filter.ts'
import type { History } from '../history/history.ts'
import type { PastCall, Place } from '../history/records/records.ts'
import type { Rows } from '../history/rows.ts'
import type { Priced } from '../history/sums.ts'
import type { Happening } from './evidence/evidence.ts'

/**
 * An account is a session's requests, or its tool calls. `count` is 0 for a remainder, which is no request.
 * `number` is its place among this run's items.
 */
export type Item = Happening & { number: number; key: number; account: number; count: number; amounts: Amounts } & (
    | { request: Priced; call?: undefined }
    | { call: PastCall; request?: undefined }
  )

export const NOTHING: Amounts = [0, 0, 0, 0, 0]
/** The place of the dollars in `Amounts`. */
export const USD = 4

/** About what a run holds in memory for each item, for each loop, and for each item of the account that is unpacked. */
const BYTES = { item: 400, loop: 6000, unpacked: 2600 }

/** No key has the session in it, but a remainder's: a request is the fork's until its original is found. */
function requestKey({ id, at, loop, source, outcome, tokens, modelId }: Priced): number {
  return hash(outcome ? `${id || at} ${source} ${promptTokens(tokens)}` : `${loop.session} ${at} ${modelId}`)
}

/** All of the history. What is owed of a period depends on what was sent of the rest. */
export class Items {
  /** The numbers of each account's items, oldest first. The accounts go by their first. */
  readonly accounts = new AutoMap<number, number[]>(() => [])
  readonly loops = new Set<Place>()
  /** By kind of call, the targets that have worked at least once. */
  readonly worked = new AutoMap((_: PastCall['kind']) => new Set<string>())
  /** How the earliest request that says so stood with a plan. */
  readonly firstPlan: PlanUse
  readonly lastAt: number
  private readonly rows: Rows
  private readonly columns = { row: [] as number[], key: [] as number[], account: [] as number[], at: [] as number[] }
  /** The numbers from this one on are tool calls. */
  private readonly firstCall: number
  private readonly byKey = new Map<number, number>()

  constructor(history: History) {
    this.rows = history.rows(EVERYTHING)
    const accountOf = new AutoMap(hash)
    let first = { at: Infinity, plan: 'none' as PlanUse }
    this.rows.eachPriced((request, row) => {
      const { at, loop, plan, outcome } = request
      if (plan && outcome === 'ok' && at < first.at) first = { at, plan }
      this.add(request, row, requestKey(request), accountOf.of(loop.session))
    })
    this.firstPlan = first.plan
    this.firstCall = this.count
    const callAccountOf = new AutoMap((session: string) => hash(`${session} calls`))
    this.rows.eachCall((call, row) => {
      const { at, loop, kind, tool, target, outcome } = call
      // The API's own tools are counted with their request.
      if (kind === 'server') return
      if (outcome === 'ok') this.worked.of(kind).add(target)
      this.add(call, row, hash(`${at} ${tool} ${target}`), callAccountOf.of(loop.session))
    })

    const { at, account } = this.columns
    const oldestFirst = at.map((_, number) => number).sort((a, b) => (at[a] as number) - (at[b] as number))
    this.lastAt = at[oldestFirst.at(-1) ?? 0] ?? 0
    for (const number of oldestFirst) this.accounts.of(account[number] as number).push(number)
    this.refuseIfTooMany()
    this.settleKeys(oldestFirst)
  }

  get count(): number {
    return this.columns.row.length
  }

  numberOf(key: number): number | undefined {
    return this.byKey.get(key)
  }

  /** `key` must be an item's. */
  timeOf(key: number): number {
    return this.columns.at[this.numberOf(key) as number] as number
  }

  item(number: number): Item {
    const { columns } = this
    const row = columns.row[number] as number
    const key = columns.key[number] as number
    const account = columns.account[number] as number
    if (number >= this.firstCall) {
      const call = this.rows.call(row)
      const { at, loop } = call
      return { number, key, account, count: 1, amounts: NOTHING, at, loop, isJournaled: loop.path === '', call }
    }
    const request = this.rows.priced(row)
    const { at, loop, outcome, isJournaled } = request
    const amounts = amountsOf(request, request.usd)
    return { number, key, account, count: outcome ? 1 : 0, amounts, at, loop, isJournaled, request }
  }

  /** Oldest first. */
  of(account: number): Item[] {
    return this.accounts.of(account).map((number) => this.item(number))
  }

  private add({ at, loop }: Happening, row: number, key: number, account: number): void {
    const { columns } = this
    columns.row.push(row)
    columns.key.push(key)
    columns.account.push(account)
    columns.at.push(at)
    this.loops.add(loop)
  }

  private refuseIfTooMany(): void {
    const longest = [...this.accounts.values()].reduce((most, { length }) => Math.max(most, length), 0)
    const bytes = this.count * BYTES.item + this.loops.size * BYTES.loop + longest * BYTES.unpacked
    needHeap(bytes, this.count, 'requests and tool calls')
  }

  /** Of items with one key, the oldest keeps it, and each later one gets another by its place among them. */
  private settleKeys(oldestFirst: readonly number[]): void {
    const [keys, twins] = [this.columns.key, new Map<number, number>()]
    for (const number of oldestFirst) {
      const key = keys[number] as number
      if (this.byKey.has(key)) {
        twins.set(key, (twins.get(key) ?? 0) + 1)
        keys[number] = hash(`${twins.get(key)}`, key)
      }
      this.byKey.set(keys[number] as number, number)
    }
  }
}
