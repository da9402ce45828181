import { randomUUID } from 'node:crypto';
import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { unpackText, weightOf } from '../../rdf/packed-graph.js';
import type { CoreTables } from './core.js';

export interface UsageTables {
  graphs: { weight: number };
  logHead: {
    /** Random at each commit. A restored backup uses the same numbers again, but never the same stamp. */
    stamp: string;
    /** The triples that the last server that followed the log had room for. */
    capacity: number | null;
  };
  /** The weight of a provider's graphs and corrections, and the number of inferences that it has led to. */
  usage: { providerId: string; stored: number; inferred: number };
}

type Database = Kysely<CoreTables & UsageTables>;

const GRAPHS_PER_READ = 200;

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function up(database: Database): Promise<void> {
  const { schema } = database;
  await schema.alterTable('logHead').addColumn('stamp', 'text').execute();
  await schema.alterTable('logHead').addColumn('capacity', 'bigint').execute();
  await database.updateTable('logHead').set({ stamp: randomUUID() }).execute();
  await schema.alterTable('graphs').addColumn('weight', 'integer').execute();
  await schema
    .createTable('usage')
    .addColumn('providerId', 'text', (column) => column.primaryKey())
    .addColumn('stored', 'bigint', required)
    .addColumn('inferred', 'bigint', required)
    .execute();

  const usages = new Map<string, UsageTables['usage']>();
  for await (const [providerId, weight] of weigh(database)) {
    getOrInsert(usages, providerId, () => ({ providerId, stored: 0, inferred: 0 })).stored += weight;
  }
  for (const usage of usages.values()) await database.insertInto('usage').values(usage).execute();
}

/** Gives each graph its weight, and yields those of the graphs and corrections with their owners. */
async function* weigh(database: Database): AsyncGenerator<[providerId: string, weight: number]> {
  for (let last: CoreTables['graphs']['graph'] | undefined; ;) {
    const graphs = await database
      .selectFrom('graphs')
      .select(['graph', 'providerId', 'size', 'triples'])
      .$if(last !== undefined, (query) => query.where('graph', '>', last!))
      .orderBy('graph')
      .limit(GRAPHS_PER_READ)
      .execute();
    if (graphs.length === 0) break;
    for (const { graph, providerId, size, triples } of graphs) {
      const weight = weightOf(size, textOf(triples));
      await database.updateTable('graphs').set({ weight }).where('graph', '=', graph).execute();
      yield [providerId, weight];
      last = graph;
    }
  }
  const corrections = database
    .selectFrom('documents')
    .select(['owner', 'text'])
    .where('kind', '=', 'corrections');
  for (const { owner, text } of await corrections.execute()) yield [owner, weightOf(1, text ?? '')];
}

/** A damaged graph must not keep the others from opening. */
function textOf(triples: Uint8Array): string {
  try {
    return unpackText(triples);
  } catch {
    return '';
  }
}
