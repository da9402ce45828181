/** Full-text search through the database's own engine. */

import type { CreateTableBuilder, Kysely } from 'kysely';
import { sql } from 'kysely';
import { isSqlite } from '../dialect.js';
import type { FullTextEngine, FullTextQuery, FullTextTable, Match } from './full-text-engine.js';
import { POSTGRES_FULL_TEXT } from './full-text-postgres.js';
import { SQLITE_FULL_TEXT } from './full-text-sqlite.js';

/** Scoring blocks the thread for about a microsecond a match, so the commonest words get a sample. */
const MAX_SCORED_MATCHES = 50_000;

/** Chinese and Japanese put no spaces between words, so each character is indexed as one. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const HIDDEN_SPACE = '\u200B';

/** Text as it is stored and looked for. PostgreSQL's text cannot hold a null character. */
export function toIndexed(text: string): string {
  return text.toWellFormed().replaceAll('\0', ' ').replace(UNSPACED, `${HIDDEN_SPACE}$&${HIDDEN_SPACE}`);
}

export function fromIndexed(text: string): string {
  return text.replaceAll(HIDDEN_SPACE, '');
}

/** Makes a table with an `id` and an index that follows its rows, also when they go by cascade. */
export async function createFullTextTable<Tables>(
  database: Kysely<Tables>,
  table: FullTextTable,
  addColumns: (table: CreateTableBuilder<string, string>) => CreateTableBuilder<string, string>,
): Promise<void> {
  const engine = engineOf(database);
  await addColumns(database.schema.createTable(table.name).addColumn('id', 'integer', engine.id)).execute();
  for (const statement of engine.indexStatements(table)) await statement.execute(database);
}

/** The rows that match best. `providerId` keeps to one provider's. */
export async function findMatches<Tables>(
  database: Kysely<Tables>,
  table: FullTextTable,
  query: FullTextQuery,
  { limit, providerId }: { limit: number; providerId?: string },
): Promise<Match[]> {
  const matches = engineOf(database).matches(
    table,
    { ...query, phrases: query.phrases.map(toIndexed) },
    providerId,
  );
  const { rows } = await sql<Match>`
    select id, relevance from (${matches} limit ${MAX_SCORED_MATCHES}) as matches
    order by relevance desc limit ${limit}`.execute(database);
  return rows;
}

function engineOf<Tables>(database: Kysely<Tables>): FullTextEngine {
  return isSqlite(database) ? SQLITE_FULL_TEXT : POSTGRES_FULL_TEXT;
}
