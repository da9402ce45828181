/** The bodies that edits have replaced since a provider's changes were last recorded. */

import { decompress } from './compression.js';
import type { Database } from './database.js';
import type { PageKey } from './pages.js';
import { statement } from './statement.js';

/** Call it before the kept body is replaced. It does nothing in a first harvest, which has no history. */
export const keepFormerBody = statement((database, key: PageKey) =>
  database
    .insertInto('formerBodies')
    .columns(['providerId', 'url', 'body'])
    .expression(
      database
        .selectFrom('historySpans')
        .select((row) => [
          'providerId',
          row.cast(row.val(key.url), 'text').as('url'),
          row
            .selectFrom('pageBodies')
            .select('body')
            .where((body) => body.and({ ...key, state: 'kept' }))
            .as('body'),
        ])
        .where('providerId', '=', key.providerId),
    )
    .onConflict((conflict) => conflict.doNothing()),
);

/** It is empty for a page that is new, or whose body was damaged. */
export async function readFormerBody(database: Database, page: PageKey): Promise<Uint8Array | 'unedited'> {
  const former = await database
    .selectFrom('formerBodies')
    .select('body')
    .where((row) => row.and(page))
    .executeTakeFirst();
  if (!former) return 'unedited';
  return (former.body && (await decompress(former.body).catch(() => undefined))) ?? new Uint8Array();
}

export async function forgetFormerBodies(database: Database, providerId: string): Promise<void> {
  await database.deleteFrom('formerBodies').where('providerId', '=', providerId).execute();
}
