/** The stored graphs: one per provider, page (or site) and extractor. */

import { hash } from 'node:crypto';
import type { PackedGraph } from '../rdf/packed-graph.js';
import { isSound } from '../rdf/packed-graph.js';
import type { Iri } from '../rdf/term.js';
import { reportDamage } from './damage.js';
import type { Database } from './database.js';
import type { GraphInfo, GraphKey, GraphPlace } from './graph-info.js';
import { statement } from './statement.js';

export type StoredGraph = GraphInfo & PackedGraph;

export const GRAPH_INFO_COLUMNS = [
  'graph',
  'providerId',
  'scope',
  'url',
  'source',
  'extractor',
  'layer',
  'changedAt',
] as const satisfies readonly (keyof GraphInfo)[];

/** 96 bits: short enough to read, and no two pages of one provider collide. */
const URL_HASH_LENGTH = 24;

export function graphIriOf({ providerId, scope, url, extractor }: GraphKey): Iri {
  const urlHash = hash('sha256', `${scope} ${url}`).slice(0, URL_HASH_LENGTH);
  return `<urn:ontoloom:graph:${providerId}:${extractor}:${urlHash}>`;
}

const selectGraphs = statement((database, place: GraphPlace) =>
  database
    .selectFrom('graphs')
    .selectAll()
    .where((row) => row.and(place))
    .orderBy('extractor'),
);

export async function graphsAt(
  database: Database,
  { providerId, url, scope }: GraphPlace,
): Promise<StoredGraph[]> {
  return soundOnes(await selectGraphs(database, { providerId, url, scope }));
}

/** For all who read graphs from SQL: leaves out the damaged ones, which are then made again. */
export function soundOnes<Graph extends StoredGraph>(graphs: readonly Graph[]): Graph[] {
  const sound: Graph[] = [];
  for (const graph of graphs) {
    if (isSound(graph)) sound.push(graph);
    else reportDamage(graph);
  }
  return sound;
}

const selectSizes = statement((database, place: GraphPlace) =>
  database
    .selectFrom('graphs')
    .select(['extractor', 'size', 'weight'])
    .where((row) => row.and(place)),
);

/** By extractor. */
export async function graphSizesAt(
  database: Database,
  place: GraphPlace,
): Promise<Map<string, Pick<PackedGraph, 'size' | 'weight'>>> {
  return new Map((await selectSizes(database, place)).map((row) => [row.extractor, row]));
}

const GRAPHS_PER_READ = 200;

/** Every graph, or one provider's, in IRI order. Pass a snapshot's transaction to see them at one moment. */
export async function* allGraphs(database: Database, providerId?: string): AsyncGenerator<StoredGraph> {
  let last: Iri | undefined;
  do {
    const graphs: StoredGraph[] = await database
      .selectFrom('graphs')
      .selectAll()
      .$if(last !== undefined, (query) => query.where('graph', '>', last!))
      .$if(providerId !== undefined, (query) => query.where('providerId', '=', providerId!))
      .orderBy('graph')
      .limit(GRAPHS_PER_READ)
      .execute();
    yield* soundOnes(graphs);
    last = graphs.at(-1)?.graph;
  } while (last);
}
