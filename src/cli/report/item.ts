import {
  addCallTally,
  addRebuildTally,
  addTally,
  type CallTally,
  callCount,
  emptyCallTally,
  emptyRebuildTally,
  emptyTally,
} from '../../core/tally.ts'
import { AutoMap } from '../auto-map.ts'
import type { Sum } from '../history/sums.ts'

/** A row of the report: a day, a model, a tool, a skill. */
export class Item {
  readonly spend = emptyTally()
  /** The part of `spend` that went on rebuilding the cache. */
  readonly rebuilds = emptyRebuildTally()
  /** Its `resultSize` is the tokens that its results added to the context, estimated from their size. */
  readonly calls = emptyCallTally()
  /** Whether any of `spend` was put down to it by a guess. */
  isGuessed = false
  /** For a type of subagent: the calls whose requests `spend` lacks. */
  callsWithoutTranscript = 0

  constructor(readonly name: string) {}

  add({ spend, rebuilds }: Pick<Sum, 'spend' | 'rebuilds'>): void {
    addTally(this.spend, spend)
    if (rebuilds.rebuilds > 0) addRebuildTally(this.rebuilds, rebuilds)
  }

  count({ calls }: { calls: CallTally }): void {
    addCallTally(this.calls, calls)
  }
}

export const noItems = (): AutoMap<string, Item> => new AutoMap((name) => new Item(name))

export const byName = (a: Item, b: Item): number => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0)

/** Dearest first, and of those that cost nothing, the one that added the most tokens. */
export function ranked<Row extends Item>(items: Iterable<Row>, usdOf = (item: Row): number => item.spend.usd): Row[] {
  return [...items].sort(
    (a, b) =>
      usdOf(b) - usdOf(a) ||
      b.calls.resultSize - a.calls.resultSize ||
      callCount(b.calls) - callCount(a.calls) ||
      b.spend.requests - a.spend.requests ||
      byName(a, b),
  )
}
