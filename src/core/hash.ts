/** A hash of two hashes, in far less time than one of both texts. */
export function mix(first: number, second: number): number {
  const low = Math.imul(first ^ (first / 2 ** 32), 0x9e3779b1) ^ second
  return (((first / 2 ** 32) ^ (second / 2 ** 32) ^ (low >>> 11)) >>> 0) * 2 ** 32 + (low >>> 0)
}

/** A 53-bit hash, which a number holds exactly. Among a million ids, the odds that any two collide are 1 in 18,000. */
export function hash(text: string, seed = 0): number {
  let low = (seed >>> 0) ^ 0x811c9dc5
  let high = (seed / 2 ** 32) ^ 0x27d4eb2f
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    low = Math.imul(low ^ code, 0x9e3779b1)
    low ^= low >>> 15
    high = Math.imul(high ^ code, 0x85ebca6b)
    high ^= high >>> 13
  }
  return (Math.imul(high, 0xc2b2ae35) >>> 11) * 2 ** 32 + (low >>> 0)
}
