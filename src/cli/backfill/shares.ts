// A share has its item unpacked. Where there are many, each is held as the part that the ledger will keep of it.
import type { Amounts } from '../../export/session-note.ts'
import type { Item, Items } from './items.ts'
import type { Part } from './ledger.ts'

/** All or a part of an item. */
export type Share = { item: Item; count: number; amounts: Amounts }

/** Where a part has its fields. Its amounts run to its end. */
export const PART = { key: 0, account: 1, count: 2, amounts: 3 } as const

export function newPart(key: number, account: number, count: number, amounts: Amounts): Part {
  // A spread would leave spare room in the array, which doubles its size.
  return [key, account, count].concat(amounts) as Part
}

export const partOf = ({ item, count, amounts }: Share): Part => newPart(item.key, item.account, count, amounts)

export const amountsIn = (part: Part): Amounts => part.slice(PART.amounts)

/** The part must be of one of `items`. */
export function shareOf(part: Part, items: Items): Share {
  const item = items.item(items.numberOf(part[PART.key]) as number)
  return { item, count: part[PART.count], amounts: amountsIn(part) }
}
