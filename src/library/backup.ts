/** A backup is a data folder of its own: to restore, start from it or copy it into place. */

import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { Problem } from '../problems/problem.js';
import type { Options } from '../settings/settings.js';
import { loadSettings, SETTINGS_FILE } from '../settings/settings.js';
import { openDatabase, openSqliteFile } from '../store/database.js';
import { diskFullProblem } from '../store/disk-full.js';
import { forgetDeletedProviders, rewriteSqlite } from '../store/erase.js';
import {
  damagedFileProblem,
  DATABASE_FILE,
  holdsSqlite,
  moveIntoPlace,
  UNFINISHED_FILE,
} from '../store/sqlite-file.js';
import type { Damage } from '../store/verify.js';
import { findDamage, inWords } from '../store/verify.js';

const MAX_NAMED_DAMAGE = 20;

/** Copies the store as it stood at one moment, and verifies the copy. A server may go on crawling. */
export async function backUp(destination: string, options: Options = {}): Promise<void> {
  const settings = await loadSettings(options);
  if (settings.databaseUrl) {
    throw new Problem(
      'conflict',
      'The knowledge base is in PostgreSQL (databaseUrl), not in the data folder. Back it up with pg_dump.',
    );
  }
  if (!holdsSqlite(settings.data)) {
    throw new Problem(
      'not-found',
      `${settings.data} holds no SQLite knowledge base. Name the data folder with --data.`,
    );
  }
  mkdirSync(destination, { recursive: true, mode: 0o700 });
  const files = readdirSync(destination);
  if (files.length > 0 && (!files.includes(UNFINISHED_FILE) || files.includes(DATABASE_FILE))) {
    throw new Problem('conflict', `${destination} is not empty. Name a new folder for the backup.`);
  }

  const copy = join(destination, UNFINISHED_FILE);
  markUnfinished(copy);
  try {
    const database = await openDatabase(settings);
    await sql`vacuum into ${copy}`.execute(database).finally(() => database.destroy());
    await verify(copy);
    rewriteSqlite(copy);
    const settingsFile = join(settings.data, SETTINGS_FILE);
    if (existsSync(settingsFile)) copyFileSync(settingsFile, join(destination, SETTINGS_FILE));
  } catch (error) {
    markUnfinished(copy);
    throw diskFullProblem(error) ?? damagedFileProblem(error) ?? error;
  }
  moveIntoPlace(copy, join(destination, DATABASE_FILE));
}

/** Leaves an empty file, so that the folder cannot pass for a new knowledge base. */
function markUnfinished(copy: string): void {
  writeFileSync(copy, '');
  for (const suffix of ['-journal', '-wal', '-shm']) rmSync(copy + suffix, { force: true });
}

async function verify(copy: string): Promise<void> {
  const database = openSqliteFile(copy);
  try {
    const { rows } = await sql<{ integrityCheck: string }>`pragma integrity_check(1)`.execute(database);
    const finding = rows[0]!.integrityCheck;
    if (finding !== 'ok') {
      throw new Problem('conflict', `No backup was made, since the database is damaged: ${finding}.`);
    }
    await forgetDeletedProviders(database);
    const found: Damage[] = [];
    for await (const step of findDamage(database)) found.push(...step);
    if (found.length === 0) return;
    const named = found.slice(0, MAX_NAMED_DAMAGE).map(inWords).join(' ');
    throw new Problem(
      'conflict',
      `No backup was made. ${named} Run "ontoloom check" to mend it, and try again.`,
    );
  } finally {
    await database.destroy();
  }
}
