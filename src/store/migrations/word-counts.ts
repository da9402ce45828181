/** Ranking needs the length of each indexed row. SQLite's index keeps that by itself. */

import type { Kysely } from 'kysely';
import { isSqlite } from '../dialect.js';
import { wordCountStatement } from '../search/full-text-postgres.js';
import { GRID_INDEX } from './grids.js';
import { ENTITY_INDEX, PAGE_INDEX } from './search.js';

export async function up(database: Kysely<unknown>): Promise<void> {
  if (isSqlite(database)) return;
  for (const table of [PAGE_INDEX, ENTITY_INDEX, GRID_INDEX]) {
    await wordCountStatement(table).execute(database);
  }
}
