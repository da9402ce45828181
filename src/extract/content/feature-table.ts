/** Named numbers about each block of a page, a column for each name. */
export class FeatureTable {
  readonly names: string[] = [];
  readonly columns: Float32Array[] = [];
  #spare = new Float32Array(0);

  constructor(readonly rows: number) {}

  add(name: string, valueAt: (row: number) => number): Float32Array {
    const column = this.#newColumn(name);
    for (let row = 0; row < column.length; row++) column[row] = valueAt(row);
    return column;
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
    if (this.#spare.length < this.rows) this.#spare = new Float32Array(this.rows * 32);
    const column = this.#spare.subarray(0, this.rows);
    this.#spare = this.#spare.subarray(this.rows);
    this.names.push(name);
    this.columns.push(column);
    return column;
  }
}
