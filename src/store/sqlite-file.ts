/** Opens a data folder's SQLite file. SQLite would take a missing or empty one for a new database. */

import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Problem } from '../problems/problem.js';

export const DATABASE_FILE = 'ontoloom.sqlite';
/** A backup has this name from its first moment until it is whole and verified. */
export const UNFINISHED_FILE = `${DATABASE_FILE}.unfinished`;

/** "OnLm": marks a file as ours before it has any table. */
const APPLICATION_ID = 0x4f6e4c6d;
const RESTORE = 'Restore a backup, or name a new folder with --data to start afresh.';

/** Whether the folder has a database. Throws if it has the remains of one. */
export function holdsSqlite(folder: string): boolean {
  const file = join(folder, DATABASE_FILE);
  if (existsSync(file)) {
    if (statSync(file).size > 0) return true;
    throw new Problem('conflict', `The database ${file} is empty: it has zero bytes. ${RESTORE}`);
  }
  if (existsSync(join(folder, UNFINISHED_FILE))) {
    throw new Problem('conflict', `${folder} holds an unfinished backup. Use another, or back up again.`);
  }
  if (existsSync(`${file}-wal`)) throw new Problem('conflict', `The database ${file} is missing. ${RESTORE}`);
  return false;
}

/** Makes the file in one step, so that no crash leaves one that looks damaged. */
export function createSqlite(folder: string): void {
  const draft = join(folder, `${DATABASE_FILE}.new`);
  rmSync(draft, { force: true });
  const connection = new Sqlite(draft);
  connection.pragma(`application_id = ${APPLICATION_ID}`);
  connection.close();
  moveIntoPlace(draft, join(folder, DATABASE_FILE));
}

export function connectTo(file: string, timeout: number): Sqlite.Database {
  const connection = new Sqlite(file, { timeout, fileMustExist: true });
  try {
    requireWhole(connection, file);
    return connection;
  } catch (error) {
    connection.close();
    throw damagedFileProblem(error, file) ?? error;
  }
}

function requireWhole(connection: Sqlite.Database, file: string): void {
  // A crash may cut a page short, but then the write-ahead log has it.
  const hasLog = (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0) > 0;
  const pragma = (name: string): number => connection.pragma(name, { simple: true }) as number;
  const isOurs =
    connection.prepare(`select 1 from sqlite_schema where name = 'kysely_migration'`).get() ??
    pragma('application_id') === APPLICATION_ID;
  if (!isOurs) throw new Problem('conflict', `The database ${file} holds no knowledge base. ${RESTORE}`);
  if (!hasLog && statSync(file).size % pragma('page_size') !== 0) {
    throw new Problem('conflict', `The database ${file} is cut short. ${RESTORE}`);
  }
}

/** The problem to report if an error means that SQLite's own structures are damaged. */
export function damagedFileProblem(error: unknown, file = DATABASE_FILE): Problem | undefined {
  if (!(error instanceof Sqlite.SqliteError && /^SQLITE_(?:CORRUPT|NOTADB)/.test(error.code))) {
    return undefined;
  }
  return new Problem(
    'conflict',
    `The database ${file} is damaged or cut short: ${error.message}. ${RESTORE}`,
  );
}

/** After a power cut, the new name has the whole file or is not there. */
export function moveIntoPlace(draft: string, file: string): void {
  sync(draft, 'r+');
  renameSync(draft, file);
  // Windows cannot open a folder.
  if (process.platform !== 'win32') sync(dirname(file), 'r');
}

function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
