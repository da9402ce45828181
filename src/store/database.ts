/** Opens the SQL database, which is the truth: everything else is rebuilt from it. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import type { Dialect, Transaction as KyselyTransaction } from 'kysely';
import { CamelCasePlugin, Kysely, SqliteAdapter, SqliteDialect } from 'kysely';
import { LRUCache } from 'lru-cache';
import { Problem } from '../problems/problem.js';
import type { Settings } from '../settings/settings.js';
import { connectTo, createSqlite, DATABASE_FILE, holdsSqlite } from './sqlite-file.js';
import type { Tables } from './tables.js';

export type Database = Kysely<Tables>;

/** SQLite has one connection: inside a transaction, use the transaction, or the call waits for ever. */
export type Transaction = KyselyTransaction<Tables>;

/** Marks a folder whose SQLite file has been copied to PostgreSQL, and is out of date. */
export const MOVED_FILE = 'moved-to-postgresql';

const CACHED_STATEMENTS = 300;
/** Workers on the server's machine may share its file, and take turns to write. */
const BUSY_TIMEOUT_MS = 60_000;

/** SQLite can roll a migration back, but Kysely must be told so, or a crash leaves one half done. */
class AtomicSqliteDialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }
}

/** Opens a connection of its own; a worker thread that reads the store calls this too. */
export async function openDatabase({ data, databaseUrl }: Settings): Promise<Database> {
  if (databaseUrl) return databaseOf((await import('./postgres.js')).postgresDialect(databaseUrl));
  const mark = join(data, MOVED_FILE);
  if (!existsSync(mark)) return openSqlite(data);
  const advice = `Set databaseUrl, as with --config. To go back to the state before the move, delete ${mark}.`;
  throw new Problem('conflict', `The knowledge base in ${data} has moved to PostgreSQL. ${advice}`);
}

export function openSqlite(folder: string): Database {
  if (!holdsSqlite(folder)) createSqlite(folder);
  return openSqliteFile(join(folder, DATABASE_FILE));
}

export function openSqliteFile(file: string): Database {
  return databaseOf(sqliteDialect(file));
}

function databaseOf(dialect: Dialect): Database {
  return new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin()] });
}

function sqliteDialect(file: string): Dialect {
  const connection = connectTo(file, BUSY_TIMEOUT_MS);
  connection.pragma('journal_mode = WAL');
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');
  connection.pragma('secure_delete = FAST');
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: CACHED_STATEMENTS,
    memoMethod: (text) => connection.prepare(text),
  });
  // After some errors, such as a full disk, SQLite has rolled back already; a second try would hide the error.
  const prepare = (text: string): Sqlite.Statement =>
    statements.memo(text === 'rollback' && !connection.inTransaction ? 'select 1' : text);
  const database = { prepare, close: () => void connection.close() };
  return new AtomicSqliteDialect({ database });
}
