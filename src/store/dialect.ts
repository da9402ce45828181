/** The few places where SQLite and PostgreSQL differ. */

import type { Kysely } from 'kysely';
import { SqliteAdapter } from 'kysely';

export function isSqlite<Tables>(database: Kysely<Tables>): boolean {
  return database.getExecutor().adapter instanceof SqliteAdapter;
}

export function bytesType<Tables>(database: Kysely<Tables>): 'blob' | 'bytea' {
  return isSqlite(database) ? 'blob' : 'bytea';
}

/** PostgreSQL's text cannot hold a null character. */
export function storable(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
