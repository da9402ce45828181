/**
 * Writes the history of things, at the end of a crawl. It covers all commits since the last time, so it makes up for
 * a crawl that was cancelled. A first harvest only starts the history, and an unchanged recrawl costs three look-ups.
 */

import type { ChangeLog } from '../../store/change-log.js';
import type { Database } from '../../store/database.js';
import { forgetFormerBodies } from '../../store/former-bodies.js';
import { insertChanges, reviseChanges } from '../../store/thing-changes.js';
import type { Knowledge } from '../knowledge.js';
import { loggedChanges } from './fact-delta.js';
import { ProviderFacts } from './provider-facts.js';
import { publicPartOf } from './public-part.js';

interface RecordParts {
  readonly database: Database;
  readonly log: ChangeLog;
  readonly knowledge: Knowledge;
}

export async function recordChanges(parts: RecordParts, providerId: string): Promise<void> {
  const { database, log, knowledge } = parts;
  const span = await database
    .selectFrom('historySpans')
    .select(['providerId', 'logNumber'])
    .where('providerId', '=', providerId)
    .executeTakeFirst();
  if (!span) return startHistory(database, providerId);
  if (!(await loggedChanges(database, providerId, span.logNumber).limit(1).executeTakeFirst())) {
    return forgetFormerBodies(database, providerId);
  }

  const { logNumber, listed, revised } = await knowledge.differencesSince(providerId, span.logNumber);
  const { snapshot, release } = await knowledge.pin();
  const facts = new ProviderFacts(snapshot, providerId);
  // Under the log's lock, the changes of all providers get their times in the order in which readers see them.
  await log
    .commit(async ({ transaction }) => {
      const { numUpdatedRows } = await transaction
        .updateTable('historySpans')
        .set({ logNumber })
        .where((row) => row.and(span))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return;
      await forgetFormerBodies(transaction, providerId);
      // Readers check each change themselves. This spares them those that would fail.
      await reviseChanges(transaction, providerId, [...revised.keys()], (change) => {
        const thing = revised.get(change.thing)!;
        return publicPartOf({ ...change, thing }, facts) && thing;
      });
      await insertChanges(transaction, { providerId, at: new Date().toISOString() }, listed);
    })
    .finally(release);
}

/** Only once the provider has facts, so that a first crawl that found nothing does not make all things new. */
async function startHistory(database: Database, providerId: string): Promise<void> {
  const graphs = database.selectFrom('graphs').select('graph').where('providerId', '=', providerId);
  await database
    .insertInto('historySpans')
    .columns(['providerId', 'since', 'logNumber'])
    .expression(
      database
        .selectFrom('logHead')
        .select((row) => [
          row.val(providerId).as('id'),
          row.val(new Date().toISOString()).as('since'),
          'number',
        ])
        .where((row) => row.exists(graphs)),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
