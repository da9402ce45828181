import { newColumn, withRoom } from './columns.js';

/** Numbered lists of numbered items, doubly linked. An item is in one list at most. */
export class Chains {
  #heads = newColumn();
  #next = newColumn();
  #previous = newColumn();

  /** Items that are a table's rows get room for all of them at once. */
  constructor(private readonly table: { readonly end: number } = { end: 0 }) {}

  first(list: number): number {
    return list < this.#heads.length ? this.#heads[list]! : 0;
  }

  next(item: number): number {
    return this.#next[item]!;
  }

  /** Adds at the front, so a walk that is under way does not meet the item. */
  add(list: number, item: number): void {
    if (list >= this.#heads.length) this.#heads = withRoom(this.#heads, list);
    if (item >= this.#next.length) {
      const last = Math.max(item, this.table.end);
      this.#next = withRoom(this.#next, last);
      this.#previous = withRoom(this.#previous, last);
    }
    const head = this.#heads[list]!;
    this.#next[item] = head;
    this.#previous[item] = 0;
    this.#previous[head] = item;
    this.#heads[list] = item;
  }

  remove(list: number, item: number): void {
    const next = this.#next[item]!;
    const previous = this.#previous[item]!;
    if (previous === 0) this.#heads[list] = next;
    else this.#next[previous] = next;
    this.#previous[next] = previous;
  }

  items(list: number): number[] {
    const items: number[] = [];
    for (let item = this.first(list); item !== 0; item = this.next(item)) items.push(item);
    return items;
  }
}
