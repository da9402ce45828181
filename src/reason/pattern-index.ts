/** Finds the items whose pattern may match a triple, by the pattern's constant predicate and object. */

const NONE: readonly never[] = [];

export class PatternIndex<Item> {
  /** 0 stands for a variable. */
  readonly #items = new Map<number, Map<number, Item[]>>();

  add(predicate: number, object: number, item: Item): void {
    const byObject = this.#items.get(predicate) ?? new Map<number, Item[]>();
    this.#items.set(predicate, byObject);
    const key = predicate === 0 ? 0 : object;
    const items = byObject.get(key);
    if (items) items.push(item);
    else byObject.set(key, [item]);
  }

  remove(predicate: number, object: number, isMeant: (item: Item) => boolean): void {
    const byObject = this.#items.get(predicate)!;
    const key = predicate === 0 ? 0 : object;
    const items = byObject.get(key)!;
    items.splice(items.findIndex(isMeant), 1);
    if (items.length === 0) byObject.delete(key);
    if (byObject.size === 0) this.#items.delete(predicate);
  }

  /** Visits the items until the visitor gives `true`, and tells whether it did. */
  some(predicate: number, object: number, row: number, visit: (item: Item, row: number) => boolean): boolean {
    const byObject = this.#items.get(predicate);
    return (
      (byObject !== undefined &&
        (someOf(byObject.get(object), row, visit) || someOf(byObject.get(0), row, visit))) ||
      someOf(this.#items.get(0)?.get(0), row, visit)
    );
  }
}

function someOf<Item>(
  items: readonly Item[] = NONE,
  row: number,
  visit: (item: Item, row: number) => boolean,
): boolean {
  for (let place = 0; place < items.length; place++) {
    if (visit(items[place]!, row)) return true;
  }
  return false;
}
