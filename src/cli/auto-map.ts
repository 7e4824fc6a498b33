/** A map that makes an entry the first time its key is asked for. */
export class AutoMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly make: (key: Key) => Value) {
    super()
  }

  of(key: Key): Value {
    let value = this.get(key)
    if (value === undefined) {
      value = this.make(key)
      this.set(key, value)
    }
    return value
  }
}
