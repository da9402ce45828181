/** Keeps the full-text index of tables and lists in step with a page's views. */

import type { GridsView } from '../../api/tables.js';
import type { Database } from '../database.js';
import { statement } from '../statement.js';
import { toIndexed } from './full-text.js';
import type { PageText, Place } from './page-text.js';

export type IndexedColumn = readonly [name: string, property: string | null];

/** The extractors whose views are grids. */
export const GRID_EXTRACTORS: readonly string[] = ['tables', 'records'];

/** Indexing holds up the commit. */
const MAX_GRIDS_A_PAGE = 500;
const MAX_TEXT_LENGTH = 50_000;
/** What a view calls a column that has no name. */
const NAMELESS = /^Column \d+$/;

const deleteGrids = statement((database, place: Place) =>
  database.deleteFrom('searchGrids').where((row) => row.and(place)),
);

export async function indexGrids(
  database: Database,
  { providerId, url }: Place,
  page: PageText,
): Promise<void> {
  await unindexGrids(database, { providerId, url });
  const fit = (text: string): string => toIndexed(text.slice(0, MAX_TEXT_LENGTH));
  const rows = GRID_EXTRACTORS.flatMap((extractor) => {
    const view = page.views[extractor];
    const grids = view ? (JSON.parse(view) as GridsView).grids : [];
    return grids.slice(0, MAX_GRIDS_A_PAGE).map(({ title, header, rows: cells, properties }, position) => {
      const columns = header
        .map((name, index): IndexedColumn => [name, properties[index] ?? null])
        .filter(([name]) => !NAMELESS.test(name));
      return {
        providerId,
        url,
        iri: page.iri,
        extractor,
        position,
        columns: JSON.stringify(columns),
        title: fit(title),
        pageTitle: fit(page.title),
        header: fit(columns.map(([name]) => name).join('\n')),
        cells: fit(cells.flat().join('\n')),
      };
    });
  });
  if (rows.length > 0) await database.insertInto('searchGrids').values(rows).execute();
}

export async function unindexGrids(database: Database, { providerId, url }: Place): Promise<void> {
  await deleteGrids(database, { providerId, url });
}
