/** Where facts come from: a replica knows the graphs that hold each, and SQL their pages and evidence. */

import type { Fact, FactSource } from '../../api/search.js';
import { canonicalTerm } from '../../knowledge/canonical-literal.js';
import { toLine } from '../../rdf/lines.js';
import type { Evidence } from '../../rdf/packed-graph.js';
import { unpackEvidence } from '../../rdf/packed-graph.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri, isBlankNode, valueOf } from '../../rdf/term.js';
import type { Database } from '../../store/database.js';
import type { QueryOptions, Sparql } from '../sparql.js';

export type Sources = Pick<Fact, 'sources' | 'sourceCount'>;

/** A site's name may be stated on every one of its pages. */
const MAX_SOURCES = 10;
const MAX_GRAPH_IRI_LENGTH = 200;
const GRAPHS_PER_READ = 500;

/** By each triple's line. One that no page gives is left out. */
export async function sourcesOf(
  { database, sparql }: { database: Database; sparql: Sparql },
  triples: readonly Triple[],
  options: QueryOptions,
): Promise<Map<string, Sources>> {
  // Only ontologies have blank nodes, and VALUES cannot name one.
  const named = triples.filter((triple) => !triple.some(isBlankNode));
  if (named.length === 0) return new Map();
  const { rows } = await sparql.select(
    `SELECT ?s ?p ?o (COUNT(*) AS ?count)
       (SUBSTR(GROUP_CONCAT(STR(?graph)), 1, ${MAX_SOURCES * MAX_GRAPH_IRI_LENGTH}) AS ?graphs) {
       VALUES (?s ?p ?o) { ${named.map((triple) => `(${triple.join(' ')})`).join(' ')} }
       GRAPH ?graph { ?s ?p ?o }
     } GROUP BY ?s ?p ?o`,
    options,
  );
  const found = rows.map((row) => ({
    triple: [row.s, row.p, row.o] as Triple,
    sourceCount: Number(valueOf(row.count!)),
    graphs: valueOf(row.graphs!).split(' ', MAX_SOURCES).map(iri),
  }));

  const readers = await readGraphs(database, [...new Set(found.flatMap(({ graphs }) => graphs))]);
  const result = new Map<string, Sources>();
  for (const { triple, sourceCount, graphs } of found) {
    const sources = graphs.flatMap((graph) => readers.get(graph)?.(triple) ?? []);
    sources.sort((one, other) => (one.page + one.extractor < other.page + other.extractor ? -1 : 1));
    if (sources.length > 0) result.set(toLine(triple), { sources, sourceCount });
  }
  return result;
}

async function readGraphs(
  database: Database,
  graphs: readonly Iri[],
): Promise<Map<Iri, (triple: Triple) => FactSource>> {
  const readers = new Map<Iri, (triple: Triple) => FactSource>();
  for (let start = 0; start < graphs.length; start += GRAPHS_PER_READ) {
    const rows = await database
      .selectFrom('graphs')
      .select(['graph', 'source', 'providerId', 'extractor', 'changedAt', 'evidence'])
      .where('graph', 'in', graphs.slice(start, start + GRAPHS_PER_READ))
      .execute();
    for (const row of rows) {
      const { extractor, changedAt } = row;
      const source = {
        page: valueOf(row.source),
        provider: row.providerId,
        extractor,
        graph: valueOf(row.graph),
        changedAt,
      };
      const evidence = new Map<string, Evidence>(
        unpackEvidence(row).map((item) => [keyOf(item.triple), item]),
      );
      readers.set(row.graph, (triple) => {
        const { confidence, sentence } = evidence.get(keyOf(triple)) ?? {};
        return { ...source, confidence, sentence };
      });
    }
  }
  return readers;
}

function keyOf([subject, predicate, object]: Triple): string {
  return toLine([subject, predicate, canonicalTerm(object)]);
}
