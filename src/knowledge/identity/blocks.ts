/**
 * Items filed under the hashes of texts, which costs far less memory than the texts. Two texts with one hash only
 * bring more items to be compared. Most blocks have one item, which needs no set. The table is probed linearly, and
 * takes half the memory of a `Map`.
 */

import { hashText } from '../../text/hashing.js';

/** There may be a table for each of thousands of small providers. */
const FIRST_CAPACITY = 16;
const MAX_LOAD = 0.8;
const GROWTH = 1.5;

export function hashesOf(texts: readonly string[]): number[] {
  return [...new Set(texts.map(hashText))];
}

export class Blocks<Item extends object> {
  #hashes = new Int32Array(FIRST_CAPACITY);
  #blocks = emptyBlocks<Item>(FIRST_CAPACITY);
  #count = 0;

  add(hash: number, item: Item): void {
    const place = this.#placeOf(hash);
    const present = this.#blocks[place];
    if (present instanceof Set) present.add(item);
    else this.#blocks[place] = present ? new Set([present, item]) : item;
    this.#hashes[place] = hash;
    if (!present && ++this.#count > MAX_LOAD * this.#hashes.length) this.#grow();
  }

  delete(hash: number, item: Item): void {
    const place = this.#placeOf(hash);
    const present = this.#blocks[place];
    if (present instanceof Set) present.delete(item);
    if (present !== item && !(present instanceof Set && present.size === 0)) return;
    this.#blocks[place] = undefined;
    this.#count--;
    // Those behind the gap are filed again, or a search would stop short of them.
    for (let next = this.#after(place); this.#blocks[next]; next = this.#after(next)) {
      const block = this.#blocks[next]!;
      this.#blocks[next] = undefined;
      this.#file(this.#hashes[next]!, block);
    }
  }

  sizeOf(hash: number): number {
    const present = this.#blocks[this.#placeOf(hash)];
    return present instanceof Set ? present.size : Number(present !== undefined);
  }

  itemsOf(hash: number): Iterable<Item> {
    const present = this.#blocks[this.#placeOf(hash)];
    return present instanceof Set ? present : present ? [present] : [];
  }

  /** Where the hash's block is, or would be. */
  #placeOf(hash: number): number {
    let place = hash % this.#hashes.length;
    while (this.#blocks[place] && this.#hashes[place] !== hash) place = this.#after(place);
    return place;
  }

  #after(place: number): number {
    return place + 1 === this.#hashes.length ? 0 : place + 1;
  }

  #file(hash: number, block: Item | Set<Item>): void {
    const place = this.#placeOf(hash);
    this.#hashes[place] = hash;
    this.#blocks[place] = block;
  }

  #grow(): void {
    const [hashes, blocks] = [this.#hashes, this.#blocks];
    this.#hashes = new Int32Array(Math.ceil(GROWTH * hashes.length));
    this.#blocks = emptyBlocks(this.#hashes.length);
    blocks.forEach((block, place) => block && this.#file(hashes[place]!, block));
  }
}

function emptyBlocks<Item>(length: number): (Item | Set<Item> | undefined)[] {
  return Array.from<undefined>({ length });
}
