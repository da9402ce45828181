import type { Generated, Kysely } from 'kysely';
import type { FullTextTable } from '../search/full-text-engine.js';
import { createFullTextTable } from '../search/full-text.js';

export interface GridTables {
  /** A page's table or list of records. */
  searchGrids: {
    id: Generated<number>;
    providerId: string;
    /** The page as its index lists it, and its address after redirects. */
    url: string;
    iri: string;
    extractor: string;
    /** Its place among the grids of the extractor's view. */
    position: number;
    /** JSON: the name and the mined property of each column. */
    columns: string;
    title: string;
    pageTitle: string;
    header: string;
    cells: string;
  };
}

export const GRID_INDEX: FullTextTable = {
  name: 'search_grids',
  weights: { title: 8, header: 5, page_title: 2, cells: 1 },
};

export async function up(database: Kysely<GridTables>): Promise<void> {
  await createFullTextTable(database, GRID_INDEX, (table) =>
    ['url', 'iri', 'extractor', 'columns', 'title', 'pageTitle', 'header', 'cells']
      .reduce((builder, name) => builder.addColumn(name, 'text', (column) => column.notNull()), table)
      .addColumn('position', 'integer', (column) => column.notNull())
      .addColumn('providerId', 'text', (column) =>
        column.notNull().references('providers.id').onDelete('cascade'),
      )
      .addUniqueConstraint('searchGridsByPlace', ['providerId', 'url', 'extractor', 'position']),
  );
}
