/** What one query may take. Whatever grows with the data is counted as it is allocated. */

import { Problem } from '../problems/problem.js';
import { tooManyRows, tooMuchMemory } from './problems.js';

export interface Limits {
  readonly maxQueryMemoryMb: number;
  readonly maxQueryRows: number;
}

const MEGABYTE = 2 ** 20;

export class Budget {
  spentBytes = 0;
  /** Of the answer. */
  rowCount = 0;
  readonly limits: Limits;
  readonly #stop: Int32Array | undefined;

  /** Another thread stops the query by setting the first number of `stop`. */
  constructor(limits: Limits, stop?: Int32Array) {
    this.limits = limits;
    this.#stop = stop;
  }

  /** To be called between batches. */
  checkStop(): void {
    if (this.#stop && Atomics.load(this.#stop, 0) !== 0) {
      throw new Problem('timeout', 'The query was stopped.');
    }
  }

  countRows(count: number): void {
    this.rowCount += count;
    if (this.rowCount > this.limits.maxQueryRows) throw tooManyRows(this.limits);
  }

  hasRoom(bytes: number): boolean {
    return this.spentBytes + bytes <= this.limits.maxQueryMemoryMb * MEGABYTE;
  }

  /** For memory that is needed only for a moment. */
  checkRoom(bytes: number): void {
    if (!this.hasRoom(bytes)) throw tooMuchMemory(this.limits);
  }

  spend(bytes: number): void {
    this.checkRoom(bytes);
    this.spentBytes += bytes;
  }

  refund(bytes: number): void {
    this.spentBytes -= bytes;
  }

  /** The numbers themselves if they have that length, else a copy with room to grow. */
  withRoom<Numbers extends Int32Array | Float64Array | Uint8Array>(
    numbers: Numbers,
    length: number,
  ): Numbers {
    if (length <= numbers.length) return numbers;
    const capacity = Math.max(length, numbers.length * 2);
    this.spend((capacity - numbers.length) * numbers.BYTES_PER_ELEMENT);
    const larger = new (numbers.constructor as new (length: number) => Numbers)(capacity);
    larger.set(numbers);
    return larger;
  }
}
