import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import { sql } from 'kysely';
import { bytesType } from '../dialect.js';

export interface ThingChangeTables {
  /** A provider's changes are recorded from `since`, and so far up to the commit `logNumber`. */
  historySpans: { providerId: string; since: string; logNumber: number };
  /** A page's body before it was edited, until its changes are recorded. Null for a new page. */
  formerBodies: { providerId: string; url: string; body: Uint8Array | null };
  /** Ids sort by time. `body` is JSON. An index cannot hold IRIs of any length, so it holds their digests. */
  thingChanges: { id: string; providerId: string; at: string; thingDigest: string; body: string };
  /** A row for each layer and class of a change. An empty digest stands for any class. */
  thingChangeLists: {
    id: string;
    classDigest: string;
    providerId: string;
    change: 'new' | 'changed' | 'gone';
    layer: 'stated' | 'mined';
    isPublic: number;
  };
}

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const ofProvider = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('providers.id').onDelete('cascade');

export async function up(database: Kysely<unknown>): Promise<void> {
  const { schema } = database;
  await schema
    .createTable('historySpans')
    .addColumn('providerId', 'text', (column) => ofProvider(column).primaryKey())
    .addColumn('since', 'text', required)
    .addColumn('logNumber', 'bigint', required)
    .execute();
  await sql`insert into history_spans select id, ${sql.lit(new Date().toISOString())}, number
    from providers, log_head
    where id in (select provider_id from crawls where status in ('done', 'partial'))
      and exists (select 1 from graphs where provider_id = providers.id)`.execute(database);

  await schema
    .createTable('formerBodies')
    .addColumn('providerId', 'text', ofProvider)
    .addColumn('url', 'text', required)
    .addColumn('body', bytesType(database))
    .addPrimaryKeyConstraint('formerBodiesKey', ['providerId', 'url'])
    .execute();
  await schema
    .createTable('thingChanges')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('providerId', 'text', ofProvider)
    .addColumn('at', 'text', required)
    .addColumn('thingDigest', 'text', required)
    .addColumn('body', 'text', required)
    .execute();
  await schema
    .createTable('thingChangeLists')
    .addColumn('id', 'text', (column) => column.notNull().references('thingChanges.id').onDelete('cascade'))
    .addColumn('classDigest', 'text', required)
    .addColumn('providerId', 'text', required)
    .addColumn('change', 'text', required)
    .addColumn('layer', 'text', required)
    .addColumn('isPublic', 'integer', required)
    .addPrimaryKeyConstraint('thingChangeListsKey', ['id', 'classDigest', 'layer'])
    .execute();

  const list = ['classDigest', 'change', 'layer', 'isPublic', 'id'];
  for (const [name, table, columns] of [
    ['thingChangesByThing', 'thingChanges', ['providerId', 'thingDigest']],
    ['thingChangeListsOfAll', 'thingChangeLists', list],
    ['thingChangeListsByProvider', 'thingChangeLists', ['providerId', ...list]],
    ['graphChangesByProvider', 'graphChanges', ['providerId', 'commitNumber']],
  ] as const) {
    await schema
      .createIndex(name)
      .on(table)
      .columns([...columns])
      .execute();
  }
}
