/** A snapshot's indexes, with what one query has worked out about them kept for the next. */

import { LRUCache } from 'lru-cache';
import { getOrInsert } from '../collections/get-or-insert.js';
import type { Stretch } from '../graph/run.js';
import { placeOfKey, stretchOf } from '../graph/run.js';
import type { Indexes, QuadOrder, TripleOrder } from '../graph/snapshot.js';
import { countAtMost, keysOf, select } from '../graph/sorted-index.js';
import { gallop, lowerBound } from '../graph/sorting.js';
import type { Budget } from './budget.js';
import type { QueryTerms } from './query-terms.js';
import { ValueIndex } from './value-index.js';

export type Order = TripleOrder | QuadOrder;

/** A predicate's subjects (`pso`) or objects (`pos`). */
export interface Column {
  readonly order: 'pso' | 'pos';
  readonly predicate: number;
}

/** Fewer rows are merged again in less time than it takes to keep them. */
const MIN_KEPT_ROWS = 2000;
/** About 100 MB. */
const MAX_KEPT_ROWS = 10_000_000;
/** Sorting a predicate's rows by value takes as long as several scans, so the first few ranges are scanned for. */
const MIN_RANGES_TO_SORT = 3;
/** The keys and the copies that sorting takes. */
const BYTES_PER_SORTED_ROW = 40;
/** Enough to tell a key from a category, which is all that a plan depends on. */
const SAMPLE_SIZE = 32;

export class GraphReader {
  readonly indexes: Indexes;
  #merged: LRUCache<string, Stretch> | undefined;
  #valueIndexes: LRUCache<string, ValueIndex> | undefined;
  readonly #rangeCounts = new Map<string, number>();
  readonly #keys = new Map<string, Int32Array>();
  readonly #matchCounts = new Map<string, number>();
  readonly #distinctCounts = { pso: new Map<number, number>(), pos: new Map<number, number>() };

  constructor(indexes: Indexes) {
    this.indexes = indexes;
  }

  count(order: Order, prefix: readonly number[]): number {
    return countAtMost(this.indexes[order], prefix);
  }

  select(order: Order, prefix: readonly number[], marks: number): Stretch {
    const kept = this.#kept(order, prefix, marks);
    if (kept) return kept;
    const rows = select(this.indexes[order], prefix, marks);
    const isCopy = !(rows.end < MIN_KEPT_ROWS || rows.marks.buffer instanceof SharedArrayBuffer);
    if (isCopy && prefix.length === 1) {
      this.#merged ??= new LRUCache({ maxSize: MAX_KEPT_ROWS, sizeCalculation: (copy) => copy.marks.length });
      this.#merged.set(`${order} ${prefix[0]} ${marks}`, rows);
    }
    return rows;
  }

  /** Whether `select` would copy nothing. */
  isAtHand(order: Order, prefix: readonly number[], marks: number): boolean {
    const holders = this.indexes[order].filter((run) => placeOfKey(run, prefix[0]!) >= 0);
    const isPure = holders.every((run) => (run.keyMarks[placeOfKey(run, prefix[0]!)]! & ~marks) === 0);
    return (holders.length <= 1 && isPure) || this.#kept(order, prefix, marks) !== undefined;
  }

  #kept(order: Order, prefix: readonly number[], marks: number): Stretch | undefined {
    return prefix.length === 1 ? this.#merged?.get(`${order} ${prefix[0]} ${marks}`) : undefined;
  }

  /** Nothing until the predicate has been asked for often enough. The caller has `searchCount` ranges to find. */
  byValue(
    predicate: number,
    marks: number,
    searchCount: number,
    terms: QueryTerms,
    budget: Budget,
  ): ValueIndex | undefined {
    const key = `${predicate} ${marks}`;
    const kept = this.#valueIndexes?.get(key);
    if (kept) return kept;
    const rowCount = this.count('pos', [predicate]);
    if (rowCount === 0) return undefined;
    this.#rangeCounts.set(key, searchCount + (this.#rangeCounts.get(key) ?? 0));
    if (this.#rangeCounts.get(key)! < MIN_RANGES_TO_SORT) return undefined;
    if (rowCount > MAX_KEPT_ROWS || !budget.hasRoom(rowCount * BYTES_PER_SORTED_ROW)) return undefined;
    const index = new ValueIndex(this.select('pos', [predicate], marks), terms);
    this.#valueIndexes ??= new LRUCache({ maxSize: MAX_KEPT_ROWS });
    this.#valueIndexes.set(key, index, { size: rowCount });
    return index;
  }

  keys(order: Order, marks: number): Int32Array {
    return getOrInsert(this.#keys, `${order} ${marks}`, () => keysOf(this.indexes[order], marks));
  }

  keyCount(order: Order): number {
    return this.indexes[order][0]?.keys.length ?? 0;
  }

  /** Some of a predicate's subjects (`pso`) or objects (`pos`), each as likely as it is frequent. */
  sample(order: 'pso' | 'pos', predicate: number, size: number): Int32Array {
    const { column, start, end } = this.#longestColumn(order, predicate);
    const sample = new Int32Array(Math.min(size, end - start));
    return sample.map(
      (_none, at) => column[start + Math.floor(((at + 0.5) * (end - start)) / sample.length)]!,
    );
  }

  /**
   * How many rows of one column have the term of an average row of another. Popular terms weigh as much as they
   * will in a join, which averages over distinct terms would hide.
   */
  matchesPerRow(from: Column, to: Column): number {
    return getOrInsert(
      this.#matchCounts,
      `${from.order} ${from.predicate} ${to.order} ${to.predicate}`,
      () => {
        const sample = this.sample(from.order, from.predicate, 2 * SAMPLE_SIZE);
        const total = sample.reduce((sum, id) => sum + this.count(to.order, [to.predicate, id]), 0);
        return total / Math.max(sample.length, 1);
      },
    );
  }

  /** About how many subjects or objects a predicate has. A value that fills `n` rows adds `1/n` for each. */
  distinctCount(order: 'pso' | 'pos', predicate: number): number {
    return getOrInsert(this.#distinctCounts[order], predicate, () => {
      const { column, start, end } = this.#longestColumn(order, predicate);
      const sample = this.sample(order, predicate, SAMPLE_SIZE);
      let share = 0;
      for (const id of sample) {
        const first = lowerBound(column, id, start, end);
        share += 1 / (gallop(column, id + 1, first, end) - first) / sample.length;
      }
      return Math.max(share * this.count(order, [predicate]), 1);
    });
  }

  #longestColumn(order: Order, key: number): { column: Int32Array; start: number; end: number } {
    let longest = { column: new Int32Array(0) as Int32Array, start: 0, end: 0 };
    for (const run of this.indexes[order]) {
      const place = placeOfKey(run, key);
      if (place < 0) continue;
      const { columns, start, end } = stretchOf(run, place);
      if (end - start > longest.end - longest.start) longest = { column: columns[0]!, start, end };
    }
    return longest;
  }
}
