/** One process at a time holds a data folder. The lock is SQLite's, so the system frees it after a crash. */

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf, Problem } from '../problems/problem.js';

/** Makes the folder if need be, and gives the function that releases it. */
export function lockFolder(folder: string): () => void {
  let lock: Sqlite.Database | undefined;
  try {
    // The folder holds providers' e-mail addresses.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    lock = new Sqlite(join(folder, 'lock'), { timeout: 0 });
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock?.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') {
      const advice = 'Wait for it to end, or use another folder with --data.';
      throw new Problem('conflict', `Another Ontoloom process holds the data folder ${folder}. ${advice}`);
    }
    throw new Problem('invalid', `Cannot use ${folder} as the data folder: ${messageOf(error)}`);
  }
  return () => void lock.close();
}
