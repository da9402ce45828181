import type { Kysely } from 'kysely';
import { sql } from 'kysely';

export interface MailTables {
  /** The address of each provider that the operator has seen. Mail goes to no other. */
  approvedAddresses: { providerId: string; address: string };
  /** The mail that no SMTP server has taken yet. */
  outbox: {
    id: string;
    providerId: string;
    event: 'approved' | 'provider-failing' | 'removal-held';
    /** What the crawl said. */
    detail: string;
    createdAt: string;
    /** Set while the server has asked to try this one later. */
    deferredUntil: string | null;
  };
}

export async function up(database: Kysely<unknown>): Promise<void> {
  await database.schema
    .createTable('approvedAddresses')
    .addColumn('providerId', 'text', (column) =>
      column.primaryKey().references('providers.id').onDelete('cascade'),
    )
    .addColumn('address', 'text', (column) => column.notNull())
    .execute();
  await sql`insert into approved_addresses select id, email from providers where status = 'active'`.execute(
    database,
  );

  await database.schema
    .createTable('outbox')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('providerId', 'text', (column) =>
      column.notNull().references('providers.id').onDelete('cascade'),
    )
    .addColumn('event', 'text', (column) => column.notNull())
    .addColumn('detail', 'text', (column) => column.notNull())
    .addColumn('createdAt', 'text', (column) => column.notNull())
    .addColumn('deferredUntil', 'text')
    .execute();
}
