import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from 'kysely';
import { bytesType } from '../dialect.js';
import type { GraphInfo } from '../graph-info.js';

export interface CoreTables {
  providers: {
    id: string;
    name: string;
    email: string;
    indexUrl: string;
    discover: number;
    render: number;
    schedule: string;
    ontology: string;
    /** A JSON array; null for all. */
    extractors: string | null;
    status: 'pending' | 'active' | 'suspended';
    tokenHash: string;
    createdAt: string;
    nextCrawlAt: string | null;
  };
  adminTokens: { tokenHash: string };
  /** A null text hides a shipped document of that name. */
  documents: { kind: string; owner: string; name: string; mediaType: string; text: string | null };
  graphs: GraphInfo & { size: number; digest: string; triples: Uint8Array; evidence: Uint8Array | null };
  /** One row. Updating it takes the lock under which commits get their numbers. */
  logHead: { number: number };
  commits: { number: number; committedAt: string; documentKind: string | null };
  graphChanges: GraphInfo & {
    commitNumber: number;
    position: number;
    crawlId: string | null;
    effect: 'created' | 'changed' | 'deleted';
    added: Uint8Array | null;
    removed: Uint8Array | null;
    addedCount: number;
    removedCount: number;
  };
}

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

function addGraphInfo(table: CreateTableBuilder<string, string>): CreateTableBuilder<string, string> {
  const columns = ['graph', 'providerId', 'scope', 'url', 'source', 'extractor', 'layer', 'changedAt'];
  return columns.reduce((builder, column) => builder.addColumn(column, 'text', required), table);
}

export async function up(database: Kysely<CoreTables>): Promise<void> {
  const { schema } = database;
  const bytes = bytesType(database);

  await schema
    .createTable('providers')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', required)
    .addColumn('email', 'text', required)
    .addColumn('indexUrl', 'text', required)
    .addColumn('discover', 'integer', required)
    .addColumn('render', 'integer', required)
    .addColumn('schedule', 'text', required)
    .addColumn('ontology', 'text', required)
    .addColumn('extractors', 'text')
    .addColumn('status', 'text', required)
    .addColumn('tokenHash', 'text', (column) => column.notNull().unique())
    .addColumn('createdAt', 'text', required)
    .addColumn('nextCrawlAt', 'text')
    .execute();

  await schema.createTable('adminTokens').addColumn('tokenHash', 'text', required).execute();

  await schema
    .createTable('documents')
    .addColumn('kind', 'text', required)
    .addColumn('owner', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('mediaType', 'text', required)
    .addColumn('text', 'text')
    .addPrimaryKeyConstraint('documentsKey', ['kind', 'owner', 'name'])
    .execute();

  await addGraphInfo(schema.createTable('graphs'))
    .addColumn('size', 'integer', required)
    .addColumn('digest', 'text', required)
    .addColumn('triples', bytes, required)
    .addColumn('evidence', bytes)
    .addPrimaryKeyConstraint('graphsKey', ['graph'])
    .execute();
  await schema.createIndex('graphsByPage').on('graphs').columns(['providerId', 'url']).execute();

  await schema.createTable('logHead').addColumn('number', 'bigint', required).execute();
  await database.insertInto('logHead').values({ number: 0 }).execute();

  await schema
    .createTable('commits')
    .addColumn('number', 'bigint', (column) => column.primaryKey())
    .addColumn('committedAt', 'text', required)
    .addColumn('documentKind', 'text')
    .execute();

  await addGraphInfo(schema.createTable('graphChanges'))
    .addColumn('commitNumber', 'bigint', (column) =>
      column.notNull().references('commits.number').onDelete('cascade'),
    )
    .addColumn('position', 'integer', required)
    .addColumn('crawlId', 'text')
    .addColumn('effect', 'text', required)
    .addColumn('addedCount', 'integer', required)
    .addColumn('removedCount', 'integer', required)
    .addColumn('added', bytes)
    .addColumn('removed', bytes)
    .execute();
  await schema
    .createIndex('graphChangesInOrder')
    .on('graphChanges')
    .columns(['commitNumber', 'position'])
    .execute();
  await schema.createIndex('graphChangesByCrawl').on('graphChanges').columns(['crawlId', 'url']).execute();
}
