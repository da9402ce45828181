/** The follower's thread, with a connection of its own. */

import { workerData } from 'node:worker_threads';
import { sql } from 'kysely';
import type { Settings } from '../../settings/settings.js';
import { ChangeLog } from '../../store/change-log.js';
import { openDatabase } from '../../store/database.js';
import { isSqlite } from '../../store/dialect.js';
import { toPlainError } from '../../workers/channel.js';
import { channelToMainThread } from '../../workers/threads.js';
import { Follower } from './follower.js';
import type { Reports } from './thread.js';

const settings = workerData as Settings;
const database = await openDatabase(settings);
// It reads most rows once, so SQLite's cache of 16 MB would only take memory.
if (isSqlite(database)) await sql`pragma cache_size = -1000`.execute(database);
const follower: Follower = new Follower(
  { database, log: new ChangeLog(database), settings },
  {
    published: (edition, touched) => main.tell('published', edition, touched),
    failed: (error) => main.tell('failed', toPlainError(error)),
  },
);
const main = channelToMainThread<Reports, Follower>(follower);
