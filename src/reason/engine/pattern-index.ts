/** Finds the items whose pattern may match a triple, by the pattern's constant predicate and object. */

import { getOrInsert } from '../../collections/get-or-insert.js';

interface OfPredicate<Item> {
  readonly anyObject: Item[];
  readonly byObject: Map<number, Item[]>;
}

/** In a pattern, 0 stands for a variable. */
export class PatternIndex<Item> {
  readonly #anyPredicate: Item[] = [];
  readonly #byPredicate = new Map<number, OfPredicate<Item>>();

  add(predicate: number, object: number, item: Item): void {
    this.#listOf(predicate, object).push(item);
  }

  remove(predicate: number, object: number, isMeant: (item: Item) => boolean): void {
    const items = this.#listOf(predicate, object);
    items.splice(items.findIndex(isMeant), 1);
    const entry = this.#byPredicate.get(predicate);
    if (items.length === 0) entry?.byObject.delete(object);
    if (entry?.byObject.size === 0 && entry.anyObject.length === 0) this.#byPredicate.delete(predicate);
  }

  /** Visits the items until the visitor gives `true`, and tells whether it did. */
  some(predicate: number, object: number, row: number, visit: (item: Item, row: number) => boolean): boolean {
    const entry = this.#byPredicate.get(predicate);
    if (entry !== undefined) {
      const exact = entry.byObject.size === 0 ? undefined : entry.byObject.get(object);
      if (exact !== undefined && someOf(exact, row, visit)) return true;
      if (someOf(entry.anyObject, row, visit)) return true;
    }
    return someOf(this.#anyPredicate, row, visit);
  }

  #listOf(predicate: number, object: number): Item[] {
    if (predicate === 0) return this.#anyPredicate;
    const entry = getOrInsert(this.#byPredicate, predicate, () => ({ anyObject: [], byObject: new Map() }));
    return object === 0 ? entry.anyObject : getOrInsert(entry.byObject, object, () => []);
  }
}

function someOf<Item>(
  items: readonly Item[],
  row: number,
  visit: (item: Item, row: number) => boolean,
): boolean {
  for (let place = 0; place < items.length; place++) {
    if (visit(items[place]!, row)) return true;
  }
  return false;
}
