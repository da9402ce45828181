/** `linking`: the rows of T2Dv2, against one knowledge base of all its entities, untyped and labelled by their IRIs. */

import { unescape } from 'node:querystring';
import { parsePage, tablesOf } from 'ontoloom';
import { linkColumn } from '../../../dist/knowledge/links/column-links.js';
import { EntityMatcher } from '../../../dist/knowledge/links/entity-matcher.js';
import type { GoldPage } from '../../content/pages.js';
import { readGold, readPage } from '../../content/pages.js';
import { dataSetPath } from '../../data-sets.js';
import type { Row } from '../tally.js';
import { scoresOf } from '../tally.js';

type GoldTable = GoldPage & { entities: Record<number, string> };

export default function* score(): Generator<Row> {
  const folder = dataSetPath('tables-t2d');
  const tables = readGold(folder) as GoldTable[];
  const entities = tables.flatMap((table) => Object.values(table.entities));
  const matcher = new EntityMatcher(
    Array.from(new Set(entities), (id) => ({
      id,
      labels: [unescape(id.replace(/^.*?\/resource\//, '')).replaceAll('_', ' ')],
      kinds: new Set<string>(),
    })),
  );

  let [right, linked] = [0, 0];
  for (const gold of tables) {
    const { rows, rowPositions, keyColumn = 0 } = tablesOf(parsePage(readPage(folder, gold)))[0]!;
    const names = rows.map((row) => row[keyColumn]!.text);
    const links = linkColumn(names, matcher);
    for (const [row, name] of names.entries()) {
      if (!links.has(name)) continue;
      linked++;
      if (links.get(name) === gold.entities[rowPositions[row]!]) right++;
    }
  }
  yield ['tables-t2d', scoresOf({ right, given: linked, wanted: entities.length })];
}
