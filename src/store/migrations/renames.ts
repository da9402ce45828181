import type { Kysely } from 'kysely';

export interface RenameTables {
  pages: {
    /** JSON: the terms of the page's mined graphs that the site pass has renamed. */
    renames: string | null;
  };
}

export async function up(database: Kysely<RenameTables>): Promise<void> {
  await database.schema.alterTable('pages').addColumn('renames', 'text').execute();
}
