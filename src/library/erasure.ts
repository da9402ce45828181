/** Erases the traces of deleted providers. The need is noted with the deletion, so a crash only delays it. */

import { join } from 'node:path';
import { isSqlite } from '../store/dialect.js';
import type { rewriteSqlite } from '../store/erase.js';
import { forgetDeletedProviders } from '../store/erase.js';
import { DATABASE_FILE } from '../store/sqlite-file.js';
import { forgetLostQuotations } from '../teach/patterns/quotations.js';
import { inThread } from '../workers/threads.js';
import type { Parts } from './parts.js';

export async function eraseTraces(parts: Parts): Promise<void> {
  const { database, settings } = parts;
  const ids = (await database.selectFrom('erasures').select('id').execute()).map(({ id }) => id);
  if (ids.length === 0) return;
  await forgetLostQuotations(parts);
  await forgetDeletedProviders(database);
  // While the one connection is held here, writers wait for it without blocking the thread.
  const isErased =
    !isSqlite(database) ||
    (await database
      .connection()
      .execute(() =>
        inThread<typeof rewriteSqlite>(
          'dist/store/erase.js',
          'rewriteSqlite',
          join(settings.data, DATABASE_FILE),
        ),
      ));
  if (isErased) await database.deleteFrom('erasures').where('id', 'in', ids).execute();
}
