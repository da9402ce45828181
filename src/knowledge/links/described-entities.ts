/** One provider's tables, and the labelled, typed entities that it states. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { labelsIn } from '../../rdf/labels.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri, localNameOf, valueOf } from '../../rdf/term.js';
import { ol, PREFIXES, prov, rdf } from '../../rdf/vocabulary.js';
import { GRID_EXTRACTORS } from '../../store/search/grid-index.js';
import type { Statement } from '../export.js';
import { PROVENANCE_GRAPH } from '../provenance.js';
import type { KnownEntity } from './entity-matcher.js';
import type { StoredTable } from './stored-tables.js';
import { MAX_VALUE_LENGTH, tablesIn } from './stored-tables.js';

export interface DescribedEntity extends KnownEntity<Iri> {
  /** Its own classes come before the broader ones. */
  readonly classes: ReadonlySet<Iri>;
  readonly facts: readonly Triple[];
}

export interface Described {
  readonly entities: ReadonlyMap<Term, DescribedEntity>;
  readonly tables: readonly { source: Iri; table: StoredTable }[];
}

const [TYPE, SOURCE, EXTRACTOR, LAYER] = [rdf('type'), prov('wasDerivedFrom'), ol('extractor'), ol('layer')];
/** Everything is one of these, so sharing one shows nothing. */
const EMPTY_KINDS = /^(?:thing|object|resource|namedindividual|class|entity|agent)$/;

/** Takes a provider's export as quads, in which each graph follows its provenance. */
export async function readProvider(
  batches: AsyncIterable<readonly Statement[]>,
  ontologies: readonly OntologyOutline[],
): Promise<Described> {
  const stated = new Map<Term, Triple[]>();
  const grids = new Map<Iri, { source: Iri; triples: Triple[] }>();
  const about = new Map<Iri, Term>();
  for await (const batch of batches) {
    for (const [subject, predicate, object, graph] of batch) {
      const extractor = valueOf(about.get(EXTRACTOR) ?? '""');
      if (graph === PROVENANCE_GRAPH) about.set(predicate, object);
      else if (GRID_EXTRACTORS.includes(extractor)) {
        const grid = getOrInsert(grids, graph!, () => ({ source: about.get(SOURCE) as Iri, triples: [] }));
        grid.triples.push([subject, predicate, object]);
      } else if (
        about.get(LAYER) === '"stated"' &&
        extractor !== 'page' &&
        object.length <= MAX_VALUE_LENGTH
      ) {
        getOrInsert(stated, subject, () => []).push([subject, predicate, object]);
      }
    }
  }
  const parents = new Map(
    ontologies.flatMap(({ terms }) => terms.map((term) => [term.iri, term.parents] as const)),
  );
  const entities = [...stated.values()].flatMap((facts) => entityOf(facts, parents) ?? []);
  return {
    entities: new Map(entities.map((entity) => [entity.id, entity])),
    tables: [...grids.values()].flatMap(({ source, triples }) =>
      tablesIn(triples).map((table) => ({ source, table })),
    ),
  };
}

function entityOf(
  facts: readonly Triple[],
  parents: ReadonlyMap<Iri, readonly Iri[]>,
): DescribedEntity | undefined {
  const [id] = facts[0]!;
  const types = facts.flatMap(([, predicate, type]) => (predicate === TYPE && isIri(type) ? type : []));
  const classes = new Set(types.filter((type) => !type.startsWith(PREFIXES.owl, 1)).sort());
  for (const known of classes) for (const parent of parents.get(known) ?? []) classes.add(parent);
  const names = Array.from(classes, (type) => localNameOf(type).toLowerCase().replaceAll('_', ''));
  const kinds = new Set(names.filter((name) => !EMPTY_KINDS.test(name)));
  const labels = labelsIn(facts).get(id);
  return isIri(id) && labels && kinds.size > 0 ? { id, labels, kinds, classes, facts } : undefined;
}
