/**
 * A column holds one number for each row or term. Both count from 1, so that 0 can mean "none". No other thread
 * reads them, but long ones are shared arrays all the same: V8 would take their unwritten room for memory in use.
 */

import type { ArrayKind } from '../../graph/shared-arrays.js';
import { sharedArray } from '../../graph/shared-arrays.js';

export const FIRST_CAPACITY = 1024;

/** The column itself if it has a place at `index`, else a longer one. */
export function withRoom<Column extends Int32Array | Uint16Array | Uint8Array>(
  column: Column,
  index: number,
): Column {
  if (index < column.length) return column;
  const Kind = column.constructor as ArrayKind<Column>;
  const length = Math.ceil(index * 1.5) + 1;
  if (length * Kind.BYTES_PER_ELEMENT <= column.buffer.byteLength) return new Kind(column.buffer, 0, length);
  const longer = sharedArray(Kind, length);
  longer.set(column);
  return longer;
}

export function newColumn(length = FIRST_CAPACITY): Int32Array {
  return length > FIRST_CAPACITY ? sharedArray<Int32Array>(Int32Array, length) : new Int32Array(length);
}

/** First in, first out. It remembers what has passed through it until it is emptied. */
export class RowQueue {
  #rows = newColumn();
  #end = 0;
  #next = 0;

  push(row: number): void {
    if (this.#end === this.#rows.length) this.#rows = withRoom(this.#rows, this.#end * 2);
    this.#rows[this.#end++] = row;
  }

  /** 0 if none is waiting. */
  shift(): number {
    return this.#next < this.#end ? this.#rows[this.#next++]! : 0;
  }

  /** Gives every row that was pushed since the last call. */
  empty(): Int32Array {
    const rows = this.#rows.subarray(0, this.#end);
    if (this.#end > 0) this.#rows = newColumn();
    this.#end = 0;
    this.#next = 0;
    return rows;
  }
}

const FULL = 255;

/** A count for each row. Nearly all are small, so each takes one byte, and the rest of a large one is kept aside. */
export class Tally {
  #counts = new Uint8Array(FIRST_CAPACITY);
  readonly #excess = new Map<number, number>();

  has(row: number): boolean {
    return row < this.#counts.length && this.#counts[row] !== 0;
  }

  /** Tells whether the count was 0. */
  add(row: number): boolean {
    if (row >= this.#counts.length) this.#counts = withRoom(this.#counts, row);
    if (this.#counts[row] !== FULL) return this.#counts[row]!++ === 0;
    this.#excess.set(row, (this.#excess.get(row) ?? 0) + 1);
    return false;
  }

  /** Tells whether the count is now 0. */
  subtract(row: number): boolean {
    const excess = this.#counts[row] === FULL ? this.#excess.get(row) : undefined;
    if (excess === undefined) return --this.#counts[row]! === 0;
    if (excess > 1) this.#excess.set(row, excess - 1);
    else this.#excess.delete(row);
    return false;
  }
}
