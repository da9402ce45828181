/** A backup is a data folder of its own: to restore, start from it or copy it into place. */

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { Problem } from '../problem.js';
import type { Options } from '../settings/settings.js';
import { loadSettings, SETTINGS_FILE } from '../settings/settings.js';
import { DATABASE_FILE, openDatabase } from '../store/database.js';

/** Copies the store as it stood at one moment. A server may hold the folder and go on crawling. */
export async function backUp(destination: string, options: Options = {}): Promise<void> {
  const settings = await loadSettings(options);
  if (settings.databaseUrl) {
    throw new Problem(
      'conflict',
      'The knowledge base is in PostgreSQL (databaseUrl), not in the data folder. Back it up with pg_dump.',
    );
  }
  if (!existsSync(join(settings.data, DATABASE_FILE))) {
    throw new Problem(
      'not-found',
      `${settings.data} holds no SQLite knowledge base. Name the data folder with --data.`,
    );
  }
  mkdirSync(destination, { recursive: true, mode: 0o700 });
  if (readdirSync(destination).length > 0) {
    throw new Problem('conflict', `${destination} is not empty. Name a new folder for the backup.`);
  }

  const unfinished = join(destination, `${DATABASE_FILE}.unfinished`);
  const database = await openDatabase(settings);
  try {
    await sql`vacuum into ${unfinished}`.execute(database);
    renameSync(unfinished, join(destination, DATABASE_FILE));
  } finally {
    rmSync(unfinished, { force: true });
    await database.destroy();
  }
  const settingsFile = join(settings.data, SETTINGS_FILE);
  if (existsSync(settingsFile)) copyFileSync(settingsFile, join(destination, SETTINGS_FILE));
}
