/**
 * `npm run score -- TASK [SET...]` predicts, compares with the answers under `BENCH_DATA`, and prints the figures.
 * Each task is a file in `tasks/` that defines its measure. Its default export yields a name and figures for each row.
 */

import { loadTask } from '../load-task.js';
import type { Row } from './tally.js';

type Task = (sets: string[]) => AsyncIterable<Row> | Iterable<Row>;

const DECIMALS = 3;

const [name = '', ...sets] = process.argv.slice(2);
const score = await loadTask<Task>(
  new URL('tasks/', import.meta.url),
  name,
  'npm run score -- TASK [SET...]',
);

const table: Record<string, Row[1]> = {};
for await (const [row, figures] of score(sets)) {
  const rounded = Object.entries(figures).map(([measure, value]) => [measure, +value.toFixed(DECIMALS)]);
  table[row] = Object.fromEntries(rounded);
}
console.table(table);
