import type { CreateTableBuilder, Generated, Kysely } from 'kysely';
import type { Iri } from '../../rdf/term.js';
import type { FullTextTable } from '../search/full-text-engine.js';
import { createFullTextTable } from '../search/full-text.js';

interface SearchRow {
  id: Generated<number>;
  providerId: string;
  /** The page as its index lists it, or the site's origin. */
  url: string;
  /** The page's or the entity's address. */
  iri: string;
}

export interface SearchTables {
  searchPages: SearchRow & {
    title: string;
    text: string;
    /** The texts of the links that point at the page, and how many pages link to it. */
    anchors: Generated<string>;
    linkCount: Generated<number>;
  };
  /** An entity as one page or site names it. */
  searchEntities: SearchRow & {
    scope: 'page' | 'site';
    /** One a line, the best first. */
    labels: string;
    type: Iri | null;
  };
}

export const PAGE_INDEX: FullTextTable = {
  name: 'search_pages',
  weights: { title: 12, anchors: 4, text: 1 },
};
export const ENTITY_INDEX: FullTextTable = { name: 'search_entities', weights: { labels: 1 } };

function addPlace(table: CreateTableBuilder<string, string>): CreateTableBuilder<string, string> {
  return table
    .addColumn('providerId', 'text', (column) =>
      column.notNull().references('providers.id').onDelete('cascade'),
    )
    .addColumn('url', 'text', (column) => column.notNull())
    .addColumn('iri', 'text', (column) => column.notNull());
}

export async function up(database: Kysely<SearchTables>): Promise<void> {
  const { schema } = database;

  await createFullTextTable(database, PAGE_INDEX, (table) =>
    addPlace(table)
      .addColumn('linkCount', 'integer', (column) => column.notNull().defaultTo(0))
      .addColumn('title', 'text', (column) => column.notNull())
      .addColumn('anchors', 'text', (column) => column.notNull().defaultTo(''))
      .addColumn('text', 'text', (column) => column.notNull())
      .addUniqueConstraint('searchPagesByPlace', ['providerId', 'url']),
  );

  await createFullTextTable(database, ENTITY_INDEX, (table) =>
    addPlace(table)
      .addColumn('scope', 'text', (column) => column.notNull())
      .addColumn('labels', 'text', (column) => column.notNull())
      .addColumn('type', 'text'),
  );
  await schema
    .createIndex('searchEntitiesByPlace')
    .on('searchEntities')
    .columns(['providerId', 'url'])
    .execute();
}
