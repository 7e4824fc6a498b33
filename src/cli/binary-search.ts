/** How many of the first items pass, where none passes after one that does not. */
export function countWhile<Item>(sorted: ArrayLike<Item>, passes: (item: Item) => boolean): number {
  let low = 0
  let high = sorted.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (passes(sorted[middle] as Item)) low = middle + 1
    else high = middle
  }
  return low
}
