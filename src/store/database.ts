/** Opens the SQL database, which is the truth: everything else is rebuilt from it. */

import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Dialect, Transaction as KyselyTransaction } from 'kysely';
import { CamelCasePlugin, Kysely, SqliteAdapter, SqliteDialect } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../settings/settings.js';
import type { Tables } from './tables.js';

export type Database = Kysely<Tables>;

/** SQLite has one connection: inside a transaction, use the transaction, or the call waits for ever. */
export type Transaction = KyselyTransaction<Tables>;

export const DATABASE_FILE = 'ontoloom.sqlite';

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
  const dialect = databaseUrl
    ? (await import('./postgres.js')).postgresDialect(databaseUrl)
    : sqliteDialect(data);
  return new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin()] });
}

function sqliteDialect(folder: string): Dialect {
  const connection = new Sqlite(join(folder, DATABASE_FILE), { timeout: BUSY_TIMEOUT_MS });
  connection.pragma('journal_mode = WAL');
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');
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
