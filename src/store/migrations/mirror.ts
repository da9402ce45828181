import type { Kysely } from 'kysely';
import { bytesType } from '../dialect.js';

export interface MirrorTables {
  /** What an external SPARQL server is sent, in order. Empty without one. */
  mirrorSteps: {
    number: number;
    /** Random, so that a server that was fed from another database is not taken to be up to date. */
    id: string;
    /** The commit that the server shows after this step; null if the step ends part of the way. */
    version: number | null;
    /** Compressed N-Quads. */
    added: Uint8Array;
    removed: Uint8Array;
    addedCount: number;
    removedCount: number;
  };
}

export async function up(database: Kysely<MirrorTables>): Promise<void> {
  const bytes = bytesType(database);
  await database.schema
    .createTable('mirrorSteps')
    .addColumn('number', 'bigint', (column) => column.primaryKey())
    .addColumn('id', 'text', (column) => column.notNull())
    .addColumn('version', 'bigint')
    .addColumn('addedCount', 'integer', (column) => column.notNull())
    .addColumn('removedCount', 'integer', (column) => column.notNull())
    .addColumn('added', bytes, (column) => column.notNull())
    .addColumn('removed', bytes, (column) => column.notNull())
    .execute();
}
