/** Sums a quantity over any range of a page's blocks in constant time. */
export class RangeSums {
  readonly total: number;
  readonly #before: Float64Array;

  constructor(count: number, valueAt: (index: number) => number) {
    this.#before = new Float64Array(count + 1);
    let sum = 0;
    for (let index = 0; index < count; index++) {
      sum += valueAt(index);
      this.#before[index + 1] = sum;
    }
    this.total = sum;
  }

  /** The range may reach past either end of the page. */
  between(first: number, end: number): number {
    return this.#before[Math.min(end, this.#before.length - 1)]! - this.#before[Math.max(first, 0)]!;
  }

  within(range: { readonly first: number; readonly end: number }): number {
    return this.#before[range.end]! - this.#before[range.first]!;
  }
}
