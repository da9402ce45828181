/** `tables`: a table's cells, its kind and its key column. Each has a set of its own, and is a mean over the tables. */

import { dataSetPath, readJsonLines } from '../../data-sets.js';
import predict from '../../predict/tasks/tables.js';
import type { Row } from '../tally.js';
import { lettersOf, mean, scoresOf, tallyOf } from '../tally.js';

interface Table {
  readonly header?: readonly string[];
  readonly rows?: readonly (readonly string[])[];
  readonly kind?: string;
  readonly keyColumn?: number;
}

function filledCellsOf({ header = [], rows = [] }: Table): string[] {
  return rows.flatMap((row) =>
    [...row.map(lettersOf).entries()]
      .filter(([, value]) => value !== '')
      .map(([column, value]) => `${lettersOf(header[column] ?? '')}: ${value}`),
  );
}

/** A cell is right if it has the right value under the right header, in whichever row. */
export function cellF1(given: Table, wanted: Table): number {
  return scoresOf(tallyOf(filledCellsOf(given), filledCellsOf(wanted))).f1;
}

const MEASURES: [set: string, name: string, measure: typeof cellF1][] = [
  ['tables-wtq', 'cell F1', cellF1],
  ['tables-kind', 'right kind', (given, wanted) => Number(given.kind === wanted.kind)],
  ['tables-t2d', 'right key column', (given, wanted) => Number(given.keyColumn === wanted.keyColumn)],
];

export default function* score(): Generator<Row> {
  for (const [set, name, measure] of MEASURES) {
    const wanted = readJsonLines<Table>(dataSetPath(set, 'gold.jsonl'));
    const scores = Array.from(predict([dataSetPath(set)]), (table, index) => measure(table, wanted[index]!));
    yield [`${set}: ${name}`, { tables: scores.length, score: mean(scores) }];
  }
}
