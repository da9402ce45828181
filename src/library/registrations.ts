/** The registrations that were never approved. Anyone can make one, so they are shared out and do not last. */

import { hash } from 'node:crypto';
import type { SelectQueryBuilder } from 'kysely';
import { DAY } from '../crawl/schedule.js';
import { Problem } from '../problems/problem.js';
import type { Settings } from '../settings/settings.js';
import type { Database, Transaction } from '../store/database.js';
import type { Tables } from '../store/tables.js';

/** Puts a new provider in line, or throws. Half of the places are kept for clients who have none. */
export async function joinLine(
  transaction: Transaction,
  { maxPendingProviders, maxPendingPerAddress }: Settings,
  { providerId, client }: { providerId: string; client: string },
): Promise<void> {
  const clientHash = hash('sha256', client, 'base64url');
  const waiting = await transaction.selectFrom('registrations').select('clientHash').execute();
  const own = waiting.filter((other) => other.clientHash === clientHash).length;
  if (own >= maxPendingPerAddress) {
    throw new Problem(
      'rate-limited',
      `${own} registrations from your address wait for approval (maxPendingPerAddress). Delete one, or ask the operator.`,
    );
  }
  if (waiting.length >= (own === 0 ? maxPendingProviders : maxPendingProviders / 2)) {
    throw new Problem(
      'rate-limited',
      'Too many registrations wait for approval (maxPendingProviders). Ask the operator.',
    );
  }
  const waitingSince = new Date().toISOString();
  await transaction.insertInto('registrations').values({ providerId, clientHash, waitingSince }).execute();
}

/** From now on it does not expire, even if it becomes pending again. */
export async function leaveLine(transaction: Transaction, providerId: string): Promise<void> {
  await transaction.deleteFrom('registrations').where('providerId', '=', providerId).execute();
}

/** Deletes a provider if it is in line and has nothing but its registration. Tells whether it did. */
export async function withdraw(database: Database, id: string): Promise<boolean> {
  const deletion = database
    .deleteFrom('providers')
    .where('id', '=', id)
    .where('id', 'in', untouched(database));
  return (await deletion.executeTakeFirstOrThrow()).numDeletedRows > 0;
}

export async function deleteExpired(database: Database, { pendingDays }: Settings): Promise<void> {
  const limit = new Date(Math.max(Date.now() - pendingDays * DAY, 0)).toISOString();
  const expired = untouched(database).where('waitingSince', '<', limit);
  if (await expired.limit(1).executeTakeFirst()) {
    await database.deleteFrom('providers').where('id', 'in', expired).execute();
  }
}

/** Those for which the operator has not left a wrapper or a correction yet. */
function untouched(database: Database): SelectQueryBuilder<Tables, 'registrations', { providerId: string }> {
  return database
    .selectFrom('registrations')
    .select('providerId')
    .where('providerId', 'not in', database.selectFrom('documents').select('owner'));
}
