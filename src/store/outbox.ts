/** Mail is written in the transaction of its event, so each event has exactly one, whatever crashes. */

import { randomUUID } from 'node:crypto';
import type { Settings } from '../settings/settings.js';
import type { Database } from './database.js';
import type { Tables } from './tables.js';

type Row = Tables['outbox'];

export type MailEvent = Pick<Row, 'providerId' | 'event' | 'detail'>;

export interface Mail extends Omit<Row, 'deferredUntil'> {
  readonly address: string;
  readonly name: string;
  readonly index: string;
}

/** Without an SMTP server nothing is kept, so that setting one later sends no old news. */
export async function queueMail(
  transaction: Database,
  { smtpUrl }: Pick<Settings, 'smtpUrl'>,
  event: MailEvent,
): Promise<void> {
  if (!smtpUrl) return;
  await transaction
    .insertInto('outbox')
    .values({ ...event, id: randomUUID(), createdAt: new Date().toISOString() })
    .execute();
}

export async function approveAddress(
  transaction: Database,
  providerId: string,
  address: string,
): Promise<void> {
  await transaction
    .insertInto('approvedAddresses')
    .values({ providerId, address })
    .onConflict((conflict) => conflict.column('providerId').doUpdateSet({ address }))
    .execute();
}

/** The oldest that may go now. Mail waits while its provider is not active, or has an address that is not approved. */
export function nextMail(database: Database): Promise<Mail | undefined> {
  const now = new Date().toISOString();
  return database
    .selectFrom('outbox')
    .innerJoin('providers', 'providers.id', 'outbox.providerId')
    .innerJoin('approvedAddresses', 'approvedAddresses.providerId', 'providers.id')
    .select(['outbox.id', 'outbox.providerId', 'event', 'detail', 'outbox.createdAt'])
    .select(['address', 'name', 'indexUrl as index'])
    .where('status', '=', 'active')
    .whereRef('address', '=', 'email')
    .where((row) => row.or([row('deferredUntil', 'is', null), row('deferredUntil', '<=', now)]))
    .orderBy('outbox.createdAt')
    .limit(1)
    .executeTakeFirst();
}

export async function deferMail(database: Database, id: string, until: Date): Promise<void> {
  await database
    .updateTable('outbox')
    .set({ deferredUntil: until.toISOString() })
    .where('id', '=', id)
    .execute();
}

export async function deleteMail(database: Database, id: string): Promise<void> {
  await database.deleteFrom('outbox').where('id', '=', id).execute();
}
