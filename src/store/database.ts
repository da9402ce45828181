/** Opens the SQL database, which is the truth: everything else is rebuilt from it. */
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Transaction as KyselyTransaction } from 'kysely';
import { CamelCasePlugin, Kysely, SqliteAdapter, SqliteDialect } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../settings/settings.js';
import type { Tables } from './tables.js';

export type Database = Kysely<Tables>;

/** SQLite has one connection: inside a transaction, use the transaction, or the call waits for ever. */
export type Transaction = KyselyTransaction<Tables>;

export const DATABASE_FILE = 'ontoloom.sqlite';

const CACHED_STATEMENTS = 300;

/** SQLite can roll a migration back, but Kysely must be told so, or a crash leaves one half done. */
class AtomicSqliteDialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }
}

/** Opens a connection of its own; a worker thread that reads the store calls this too. */
export async function openDatabase(settings: Settings): Promise<Database> {
  const connection = new Sqlite(join(settings.data, DATABASE_FILE));
  connection.pragma('journal_mode = WAL');
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: CACHED_STATEMENTS,
    memoMethod: (text) => connection.prepare(text),
  });
  const database = { prepare: (text: string) => statements.memo(text), close: () => void connection.close() };
  return new Kysely<Tables>({
    dialect: new AtomicSqliteDialect({ database }),
    plugins: [new CamelCasePlugin()],
  });
}
