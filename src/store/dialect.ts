/** The few places where SQLite and PostgreSQL differ. */
import type { Kysely } from 'kysely';
import { SqliteAdapter } from 'kysely';

export function isSqlite<Tables>(database: Kysely<Tables>): boolean {
  return database.getExecutor().adapter instanceof SqliteAdapter;
}

export function bytesType<Tables>(database: Kysely<Tables>): 'blob' | 'bytea' {
  return isSqlite(database) ? 'blob' : 'bytea';
}
