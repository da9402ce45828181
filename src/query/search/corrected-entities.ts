/** The index holds entities as they were extracted. For those that a correction concerns, the merged graph is asked. */

import { tripleOf } from '../../knowledge/corrections/correction.js';
import { CorrectionsInForce } from '../../knowledge/corrections/in-force.js';
import { readCorrections } from '../../knowledge/corrections/stored.js';
import { providerIri } from '../../knowledge/provenance.js';
import { LABEL_PROPERTIES } from '../../rdf/labels.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { iri, isLiteral, valueOf } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import type { Database } from '../../store/database.js';
import type { IndexedEntity } from '../../store/search/search-index.js';
import { entitiesIn } from '../../store/search/search-index.js';
import type { Sparql } from '../sparql.js';

export interface FoundEntity extends IndexedEntity {
  readonly providerId: string;
  readonly url: string;
  readonly relevance: number;
}

const NAMING = [...LABEL_PROPERTIES, rdf('type')];
const ENTITIES_PER_QUERY = 1000;

/** Takes what the index found, and a test of whether a name matches the search. */
export async function correctEntities(
  { database, sparql }: { database: Database; sparql: Sparql },
  found: readonly FoundEntity[],
  matches: (name: string) => boolean,
): Promise<readonly FoundEntity[]> {
  const byOwner = await readCorrections(database);
  if (byOwner.size === 0) return found;
  const inForce = new CorrectionsInForce(byOwner);
  const changes = [...byOwner.values()]
    .flat()
    .filter(({ correction }) => correction.kind === 'map' || NAMING.includes(tripleOf(correction)[1]))
    .flatMap(({ correction, storedAs = [] }) => [tripleOf(correction), ...storedAs]);
  const concerned = new Set<Term>(changes.map(([subject]) => subject));

  const wanted = new Set(
    changes.flatMap(([subject, , name]) => (isLiteral(name) && matches(valueOf(name)) ? subject : [])),
  );
  const unconcerned = found.flatMap((entity) => {
    const corrector = inForce.correctorFor(entity.providerId);
    const term = iri(entity.iri);
    if (!corrector) return entity;
    if (!concerned.has(term)) return { ...entity, type: entity.type && corrector.successorOf(entity.type) };
    wanted.add(corrector.successorOf(term));
    return [];
  });
  const current: FoundEntity[][] = [];
  for (const waiting = [...wanted]; waiting.length > 0;) {
    current.push(await currentEntities(sparql, waiting.splice(0, ENTITIES_PER_QUERY)));
  }
  return [...unconcerned, ...current.flat().filter(({ labels }) => matches(labels))];
}

async function currentEntities(sparql: Sparql, entities: readonly Term[]): Promise<FoundEntity[]> {
  const { rows } = await sparql.select(
    `SELECT ?entity ?property ?value ?provider (MIN(STR(?page)) AS ?url) {
       VALUES ?entity { ${entities.join(' ')} }
       GRAPH ?graph { ?entity ?property ?value }
       FILTER(?property IN (${NAMING.join(', ')}))
       ?graph prov:wasDerivedFrom ?page ; prov:wasAttributedTo ?provider
     } GROUP BY ?entity ?property ?value ?provider ORDER BY ?url`,
  );
  const triples = rows.map(({ entity, property, value }) => [entity, property, value] as Triple);
  const named = new Map(entitiesIn(triples).map((entity) => [iri(entity.iri), entity]));
  const providerIdStart = valueOf(providerIri('')).length;
  return rows.flatMap(({ entity, provider, url }) => {
    const known = named.get(entity as Iri);
    const place = { providerId: valueOf(provider!).slice(providerIdStart), url: valueOf(url!) };
    return known ? { ...known, ...place, relevance: 1 } : [];
  });
}
