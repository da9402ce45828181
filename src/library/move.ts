/** Moves an embedded data folder to the services that the settings name. The folder's own data stays as it is. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../problems/problem.js';
import { LAYERS } from '../rdf/layers.js';
import type { Options, Settings } from '../settings/settings.js';
import { loadSettings } from '../settings/settings.js';
import type { CopiedTable } from '../store/copy.js';
import { copyToPostgres } from '../store/copy.js';
import { MOVED_FILE, openDatabase, openSqlite } from '../store/database.js';
import { lockFolder } from '../store/folder-lock.js';
import { migrate } from '../store/migrate.js';
import { holdsSqlite } from '../store/sqlite-file.js';
import { closeParts, openParts } from './parts.js';

export interface Move {
  /** What PostgreSQL now holds, row for row as the folder does. */
  readonly tables: readonly CopiedTable[];
  /** What the mirror was sent, if there is one. */
  readonly layers: readonly { readonly name: string; readonly triples: number }[];
}

export async function moveFolder(options: Options = {}): Promise<Move> {
  const settings = await loadSettings(options);
  if (!settings.databaseUrl && !settings.sparqlEndpoint) {
    throw new Problem('invalid', 'There is nowhere to move to. Set databaseUrl, sparqlEndpoint or both.');
  }
  if (!holdsSqlite(settings.data)) {
    throw new Problem('not-found', `${settings.data} holds no knowledge base. Name the folder with --data.`);
  }
  const release = lockFolder(settings.data);
  try {
    return {
      tables: settings.databaseUrl ? await copyTables(settings) : [],
      layers: settings.sparqlEndpoint ? await fillMirror(settings) : [],
    };
  } finally {
    release();
  }
}

async function copyTables(settings: Settings): Promise<CopiedTable[]> {
  const source = openSqlite(settings.data);
  const target = await openDatabase(settings);
  try {
    await migrate(source);
    await migrate(target);
    const tables = await copyToPostgres(source, target);
    writeFileSync(join(settings.data, MOVED_FILE), '');
    return tables;
  } finally {
    await Promise.all([source.destroy(), target.destroy()]);
  }
}

async function fillMirror(settings: Settings): Promise<Move['layers']> {
  const parts = await openParts({ ...settings, queueUrl: '' });
  try {
    await parts.mirror!.fill();
    const counts = await parts.knowledge.counts();
    return LAYERS.map((name) => ({ name, triples: counts[name] }));
  } finally {
    await closeParts(parts);
  }
}
