import { LABEL_PROPERTIES, labelsIn } from '../../rdf/labels.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import type { QueryOptions, Sparql } from '../sparql.js';

/** The best label of each entity that has one. */
export async function labelsOf(
  sparql: Sparql,
  entities: readonly Iri[],
  options?: QueryOptions,
): Promise<Map<Term, string>> {
  if (entities.length === 0) return new Map();
  const { rows } = await sparql.select(
    `SELECT ?entity ?property ?label {
       VALUES ?entity { ${[...new Set(entities)].join(' ')} }
       ?entity ?property ?label
       FILTER(?property IN (${LABEL_PROPERTIES.join(', ')}))
     }`,
    options,
  );
  const triples = rows.map(({ entity, property, label }) => [entity, property, label] as Triple);
  return new Map(Array.from(labelsIn(triples), ([entity, labels]) => [entity, labels[0]!]));
}
