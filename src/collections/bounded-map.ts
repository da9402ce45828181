/** A cache for a hot path. It starts afresh when full, which costs less than keeping an order of use. */
export class BoundedMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly mostKept: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    if (this.size >= this.mostKept) this.clear();
    return super.set(key, value);
  }
}
