/** What to call entities. Anybody may give an entity a name, so those from its own site come first. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { marksOf } from '../../graph/marks.js';
import type { Pin } from '../../graph/snapshot-holder.js';
import type { IdTriple, Snapshot } from '../../graph/snapshot.js';
import { ontologiesWith, tripleOfIds } from '../../knowledge/edition.js';
import { providerIri } from '../../knowledge/provenance.js';
import { LABEL_PROPERTIES, labelsIn } from '../../rdf/labels.js';
import type { Layer } from '../../rdf/layers.js';
import { LAYERS } from '../../rdf/layers.js';
import { isSiteTerm } from '../../rdf/site-terms.js';
import type { Iri, Term } from '../../rdf/term.js';
import { valueOf } from '../../rdf/term.js';
import { prov } from '../../rdf/vocabulary.js';
import { OPERATOR } from '../../store/documents.js';

/** The best label of each entity that has one. */
export async function labelsOf(
  graph: { pin(): Promise<Pin> },
  entities: readonly Iri[],
  { layers = LAYERS }: { readonly layers?: readonly Layer[] } = {},
): Promise<Map<Term, string>> {
  const { snapshot, release } = await graph.pin();
  try {
    return readLabels(snapshot, entities, marksOf(layers));
  } finally {
    release();
  }
}

export function readLabels(snapshot: Snapshot, entities: readonly Iri[], marks: number): Map<Term, string> {
  const { terms } = snapshot;
  const properties = LABEL_PROPERTIES.map((property) => terms.find(property));
  const givers = new Givers(snapshot, marks);
  const labels = new Map<Term, string>();
  for (const entity of new Set(entities)) {
    const id = snapshot.representativeOf(terms.find(entity));
    const names = properties.flatMap((property) => [...snapshot.match(id, property, undefined, marks)]);
    const isDisputed = names.some((name) => name[2] !== names[0]![2]);
    const label =
      (isDisputed ? bestOf(snapshot, givers.ownAmong(id, names)) : undefined) ?? bestOf(snapshot, names);
    if (label) labels.set(entity, label);
  }
  return labels;
}

function bestOf(snapshot: Snapshot, names: readonly IdTriple[]): string | undefined {
  const [labels] = labelsIn(names.map((ids) => tripleOfIds(snapshot, ids))).values();
  return labels?.[0];
}

interface Giver {
  readonly provider: Term;
  readonly page: string;
}

/** Tells who gives a triple, by the provenance of its graphs. */
class Givers {
  readonly #byGraph = new Map<number, Giver>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly marks: number,
  ) {}

  /** The names that an ontology or the operator gives, or the provider whose entity it is. */
  ownAmong(entity: number, names: readonly IdTriple[]): IdTriple[] {
    const givers = names.map((name) => this.#of(name));
    const providers = new Set(givers.flat().map(({ provider }) => provider));
    const ofOntology = names.filter((name) => ontologiesWith(this.snapshot, name).length > 0);
    if (ofOntology.length === 0 && providers.size <= 1) return [...names];
    const owner = ofOntology.length > 0 ? undefined : this.#ownerOf(entity, givers.flat());
    const isOwn = ({ provider }: Giver): boolean => provider === owner || provider === providerIri(OPERATOR);
    return [...ofOntology, ...names.filter((_name, place) => givers[place]!.some(isOwn))];
  }

  /** Of those who name it, the one whose page is nearest to its IRI; for a foreign IRI, the one who says most of it. */
  #ownerOf(entity: number, namers: readonly Giver[]): Term | undefined {
    const term = this.snapshot.terms.termOf(entity);
    const scores = new Map(namers.map(({ provider }) => [provider, { nearness: 0, facts: 0 }]));
    for (const { provider, page } of namers) {
      const score = scores.get(provider)!;
      score.nearness = Math.max(score.nearness, nearness(term, page));
    }
    if (namers.every(({ provider }) => scores.get(provider)!.nearness === 0)) {
      for (const fact of this.snapshot.match(entity, undefined, undefined, this.marks)) {
        for (const provider of new Set(this.#of(fact).map((giver) => giver.provider))) {
          if (scores.has(provider)) scores.get(provider)!.facts++;
        }
      }
    }
    const ranked = [...scores].sort(
      ([one, a], [other, b]) => b.nearness - a.nearness || b.facts - a.facts || (one < other ? -1 : 1),
    );
    return ranked[0]?.[0];
  }

  #of([subject, predicate, object]: IdTriple): Giver[] {
    return Array.from(this.snapshot.graphsOf(subject, predicate, object, this.marks), (graph) =>
      getOrInsert(this.#byGraph, graph, () => ({
        provider: this.#about(graph, prov('wasAttributedTo')),
        page: valueOf(this.#about(graph, prov('wasDerivedFrom'))),
      })),
    );
  }

  #about(graph: number, property: Iri): Term {
    const [fact] = this.snapshot.match(graph, this.snapshot.terms.find(property));
    return this.snapshot.terms.termOf(fact![2]);
  }
}

/** 0 for a page of another site. Providers may share a host, so more for each character that the addresses share. */
function nearness(entity: Term, page: string): number {
  if (!URL.canParse(page) || new URL(page).host === '') return 0;
  if (isSiteTerm(entity, page)) return 1;
  const address = valueOf(entity);
  if (!URL.canParse(address) || new URL(address).host !== new URL(page).host) return 0;
  let shared = 0;
  while (shared < page.length && page[shared] === address[shared]) shared++;
  return 1 + shared;
}
