/** A map that forgets the key that has gone longest without being set, so that a long session stays small. */
export class RecentMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly limit: number) {
    super()
  }

  override set(key: Key, value: Value): this {
    this.delete(key)
    if (this.size >= this.limit) this.delete(this.keys().next().value as Key)
    return super.set(key, value)
  }
}

/** How many loops are remembered. It is far more than can run at once. */
export const MAX_LOOPS = 2000
