import type { Kysely } from 'kysely';

export interface SourceTables {
  providers: {
    /** JSON lists of URL patterns. */
    includeUrls: string;
    excludeUrls: string;
  };
  crawls: {
    /** How many URLs the provider's patterns left out. */
    leftOut: number | null;
    /** The catalogue was judged as a whole and found sound, so what one of its pages loses is no sign of an outage. */
    isCatalogueSound: number | null;
  };
  pages: {
    /** A page that the index lists, a page of a catalogue that is the index, or a metadata file that pages link. */
    role: 'listed' | 'catalogue' | 'linked';
    /** The media type that the links to such a file give. */
    linkedAs: string | null;
    /** JSON: the metadata files that the kept body and its headers link. Null for none. */
    metadataLinks: string | null;
  };
  pageBodies: {
    /** JSON: the metadata files that its `Link` header named. Null for none. */
    headerLinks: string | null;
  };
}

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  for (const name of ['includeUrls', 'excludeUrls']) {
    await schema
      .alterTable('providers')
      .addColumn(name, 'text', (column) => column.notNull().defaultTo('[]'))
      .execute();
  }
  for (const name of ['leftOut', 'isCatalogueSound']) {
    await schema.alterTable('crawls').addColumn(name, 'integer').execute();
  }
  const pages = schema.alterTable('pages');
  await pages.addColumn('role', 'text', (column) => column.notNull().defaultTo('listed')).execute();
  for (const name of ['linkedAs', 'metadataLinks']) await pages.addColumn(name, 'text').execute();
  await schema.alterTable('pageBodies').addColumn('headerLinks', 'text').execute();
}
