import type { PriceBook } from '../../core/price/price-book.ts'
import { newLoopState, type WhatIf, whatIfsOf } from '../../core/what-if/team-replay.ts'
import { AutoMap } from '../auto-map.ts'
import type { Item } from './items.ts'

/**
 * Answers a request's what-ifs, as the mod would have. They depend on all of the loop before it, sent or not, so its
 * session is replayed whole. Only the latest session is remembered: ask for one's requests together.
 */
export function whatIfFinder(items: readonly Item[], book: PriceBook): (item: Item) => WhatIf[] {
  const sessions = new AutoMap<number, Item[]>(() => [])
  for (const item of items) if (item.request) sessions.of(item.account).push(item)
  const replayed = new Map<Item, WhatIf[]>()
  return (item) => {
    if (!replayed.has(item)) {
      replayed.clear()
      const loops = new AutoMap((_: string) => newLoopState())
      for (const one of sessions.of(item.account))
        if (one.request) replayed.set(one, whatIfsOf(one.request, loops.of(one.loop.agentId), book))
    }
    return replayed.get(item) ?? []
  }
}
