/** `tables SET`: the header, rows, kind and key column of one table of each page. */

import { parsePage, tablesOf } from 'ontoloom';
import type { GoldPage } from '../../content/pages.js';
import { readGold, readPage } from '../../content/pages.js';

export default function* predict([folder]: string[]) {
  if (!folder) throw new Error('Usage: npm run -s predict -- tables SET');
  for (const gold of readGold(folder) as (GoldPage & { tableIndex?: number })[]) {
    const table = tablesOf(parsePage(readPage(folder, gold)))[gold.tableIndex ?? 0];
    const rows = table?.rows.map((row) => row.map((cell) => cell.text));
    const keyColumn = table?.columnPositions[table.keyColumn ?? 0];
    yield { id: gold.id, header: table?.header, rows, kind: table?.kind, keyColumn };
  }
}
