const COLUMNS_PER_BUFFER = 32;

/** Named numbers about each block of a page, a column for each name. */
export class FeatureTable {
  readonly names: string[] = [];
  readonly columns: Float32Array[] = [];
  #buffer = new ArrayBuffer(0);
  #used = 0;

  constructor(readonly rows: number) {}

  add(name: string, valueAt: (row: number) => number): Float32Array {
    const column = this.#newColumn(name);
    for (let row = 0; row < column.length; row++) column[row] = valueAt(row);
    return column;
  }

  /** For a value of something that neighbouring blocks often share, such as the region around them. */
  addOf<Item>(name: string, items: readonly Item[], valueOf: (item: Item) => number): void {
    const column = this.#newColumn(name);
    for (let row = 0; row < column.length; row++) {
      column[row] = row > 0 && items[row] === items[row - 1] ? column[row - 1]! : valueOf(items[row]!);
    }
  }

  /** Adds a column's values for the block `offset` places further on, or -1 beyond the page. */
  addShifted(name: string, source: Float32Array, offset: number): void {
    const column = this.#newColumn(name).fill(-1);
    if (offset > 0) column.set(source.subarray(offset));
    else if (-offset < this.rows) column.set(source.subarray(0, offset), -offset);
  }

  addConstant(name: string, value: number): Float32Array {
    return this.#newColumn(name).fill(value);
  }

  column(name: string): Float32Array {
    return this.columns[this.names.indexOf(name)]!;
  }

  /** Columns are cut from larger arrays, since allocating one costs more than filling it. */
  #newColumn(name: string): Float32Array {
    const bytes = this.rows * Float32Array.BYTES_PER_ELEMENT;
    if (this.#used + bytes > this.#buffer.byteLength) {
      this.#buffer = new ArrayBuffer(bytes * COLUMNS_PER_BUFFER);
      this.#used = 0;
    }
    const column = new Float32Array(this.#buffer, this.#used, this.rows);
    this.#used += bytes;
    this.names.push(name);
    this.columns.push(column);
    return column;
  }
}
