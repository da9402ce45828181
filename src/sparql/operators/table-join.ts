/** Joins solutions with a table that is held in memory, such as VALUES or the answer of a subquery. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { sortRows } from '../../graph/sorting.js';
import type { Variable } from '../algebra/algebra.js';
import type { Variables } from '../algebra/variables.js';
import type { Budget } from '../budget.js';
import type { Batch, Operator } from './batch.js';
import { allRows, bytesOf, collect, projected, splitByBound, take } from './batch.js';
import { pair } from './pairing.js';
import { everyRow } from './scan.js';
import { narrow, Seeker } from './seeker.js';

export function joinTable(table: Batch, needed: Variables, budget: Budget): Operator {
  const join = new TableJoin(table, needed, budget);
  return (input) => join.run(input);
}

interface SortedTable {
  readonly rows: Batch;
  readonly seeker?: Seeker;
}

class TableJoin {
  readonly #sorted = new Map<string, SortedTable>();
  /** The variables that every row of the table binds. */
  #full: Variable[] | undefined;

  constructor(
    private readonly table: Batch,
    private readonly needed: Variables,
    private readonly budget: Budget,
  ) {}

  *run(input: Batch): Generator<Batch> {
    const { table, needed, budget } = this;
    if (table.length === 0) return;
    this.#full ??= [...table.columns.keys()].filter((variable) => !table.columns.get(variable)!.includes(0));
    for (const batch of splitByBound(input, this.#full)) {
      const keys = this.#full.filter((variable) => batch.columns.has(variable));
      const { rows, seeker } = getOrInsert(this.#sorted, keys.join(' '), () => this.#sortBy(keys));
      const matches = seeker?.seek(batch.columns.get(keys[0]!)!) ?? everyRow(batch, 0, table.length);
      for (const key of keys.slice(1)) narrow(matches, rows.columns.get(key)!, batch.columns.get(key)!);
      const columns = [...rows.columns].filter(([variable]) => !keys.includes(variable));
      yield* pair(batch, matches, { columns, weights: rows.weights }, needed, budget);
    }
  }

  #sortBy(keys: readonly Variable[]): SortedTable {
    const { table, budget } = this;
    if (keys.length === 0) return { rows: table };
    budget.spend(bytesOf(table));
    const order = keys.reduceRight(
      (rows, key) => sortRows(rows, table.columns.get(key)!),
      allRows(table.length),
    );
    const rows = take(table, order, table.length);
    return { rows, seeker: new Seeker(rows.columns.get(keys[0]!)!, 0, table.length, budget) };
  }
}

/**
 * Joins solutions with those that a pattern has by itself, of which `variables` matter. They are worked out once,
 * and need not be kept if nothing comes before them.
 */
export function joinSeparate(
  solutions: () => Iterable<Batch>,
  variables: Variables,
  needed: Variables,
  budget: Budget,
): Operator {
  let join: Operator | undefined;
  let hasStreamed = false;
  return (input) => {
    if (!hasStreamed && input.length === 1 && input.columns.size === 0 && !input.weights) {
      hasStreamed = true;
      return projected(solutions(), needed);
    }
    join ??= joinTable(collect(solutions(), variables, budget), needed, budget);
    return join(input);
  };
}
