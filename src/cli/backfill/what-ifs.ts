import type { PriceBook } from '../../core/price/price-book.ts'
import { newLoopState, type WhatIf, whatIfsOf } from '../../core/what-if/team-replay.ts'
import { AutoMap } from '../auto-map.ts'
import type { Item, Items } from './items.ts'

/**
 * Answers a request's what-ifs, as the mod would have. They depend on all of the loop before it, sent or not, so its
 * session is replayed whole. Only the latest session is remembered: ask for one's requests together.
 */
export function whatIfFinder(items: Items, book: PriceBook): (item: Item) => WhatIf[] {
  const replayed = new Map<number, WhatIf[]>()
  return (item) => {
    if (!replayed.has(item.number)) {
      replayed.clear()
      const loops = new AutoMap((_: string) => newLoopState())
      for (const { number, request, loop } of items.of(item.account))
        if (request) replayed.set(number, whatIfsOf(request, loops.of(loop.agentId), book))
    }
    return replayed.get(item.number) ?? []
  }
}
