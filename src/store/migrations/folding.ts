/** Indexes PostgreSQL's text anew, so that a final sigma is folded and a full-width letter is not, as in SQLite. */

import type { Kysely } from 'kysely';
import { sql } from 'kysely';
import { isSqlite } from '../dialect.js';
import { lexemeStatements, wordCountStatement } from '../search/full-text-postgres.js';
import { GRID_INDEX } from './grids.js';
import { ENTITY_INDEX, PAGE_INDEX } from './search.js';

export async function up(database: Kysely<unknown>): Promise<void> {
  if (isSqlite(database)) return;
  for (const table of [PAGE_INDEX, ENTITY_INDEX, GRID_INDEX]) {
    const drop = sql`alter table ${sql.raw(table.name)} drop lexemes, drop word_count`;
    for (const statement of [drop, ...lexemeStatements(table), wordCountStatement(table)]) {
      await statement.execute(database);
    }
  }
}
