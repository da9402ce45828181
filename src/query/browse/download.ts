/** A whole table as a file, written piece by piece. */

import type { Property, ThingRow } from '../../api/browse.js';
import { spreadsheetCell } from '../../text/spreadsheet-cell.js';

type Batches = AsyncIterable<readonly ThingRow[]>;

/** For spreadsheets: marked as UTF-8, and no text can become a formula. Linked things are given by name. */
export async function* writeCsv(columns: readonly Property[], batches: Batches): AsyncGenerator<string> {
  const lineOf = (cells: readonly string[]): string =>
    `${cells.map((cell) => spreadsheetCell(cell.replaceAll('"', '""'))).join()}\r\n`;
  yield `\uFEFF${lineOf(['Name', ...columns.map(({ label }) => label), 'IRI'])}`;
  for await (const rows of batches) {
    const lines = rows.map(({ iri, label, cells }) => {
      const texts = cells.map(({ values }) => values.map((value) => value.label ?? value.value).join('; '));
      return lineOf([label, ...texts, iri]);
    });
    yield lines.join('');
  }
}

export async function* writeJson(columns: readonly Property[], batches: Batches): AsyncGenerator<string> {
  yield `{"columns":${JSON.stringify(columns)},"rows":[`;
  let separator = '\n';
  for await (const rows of batches) {
    yield separator + rows.map((row) => JSON.stringify(row)).join(',\n');
    separator = ',\n';
  }
  yield '\n]}\n';
}
