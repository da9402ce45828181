/** What one provider says of things in a snapshot. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { ALL_MARKS } from '../../graph/marks.js';
import type { IdTriple, Snapshot } from '../../graph/snapshot.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri, valueOf } from '../../rdf/term.js';
import { ol, owl, prov, rdfs } from '../../rdf/vocabulary.js';
import { tripleOfIds } from '../edition.js';
import { providerIri } from '../provenance.js';

/** The best first. `page` is for a page's own class and title. */
export const ORIGINS = ['page', 'stated', 'mined'] as const;
export type Origin = (typeof ORIGINS)[number];

export interface Fact {
  readonly triple: Triple;
  readonly origin: Origin;
}

/** They describe the text and menus of pages, or tie cells to other providers' things. */
export const UNWATCHED_EXTRACTORS = ['content', 'topics', 'navigation', 'links'];

const BROADER = [rdfs('subClassOf'), owl('equivalentClass')];

export function originOf({ extractor, layer }: { extractor: string; layer: string }): Origin | undefined {
  if (UNWATCHED_EXTRACTORS.includes(extractor)) return undefined;
  return extractor === 'page' ? 'page' : (layer as Origin);
}

export function bestOf(origins: readonly Origin[]): Origin | undefined {
  return ORIGINS.find((origin) => origins.includes(origin));
}

export class ProviderFacts {
  readonly #origins = new Map<number, Origin | undefined>();
  readonly #above = new Map<Iri, Set<Iri>>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly providerId: string,
  ) {}

  /** The provider's triples that have the given terms. */
  *match(subject?: Term, predicate?: Iri, object?: Term): Generator<Triple> {
    for (const ids of this.#match(subject, predicate, object)) {
      const graphs = this.snapshot.graphsOf(ids[0], ids[1], ids[2]);
      if (graphs.some((graph) => this.#originOf(graph))) yield tripleOfIds(this.snapshot, ids);
    }
  }

  has(subject?: Term, predicate?: Iri, object?: Term): boolean {
    return !this.match(subject, predicate, object).next().done;
  }

  /** Its triples about a subject, each with the origins of all the graphs that have it. */
  *about(subject: Term): Generator<[Triple, Origin[]]> {
    for (const ids of this.#match(subject)) {
      const graphs = this.snapshot.graphsOf(ids[0], ids[1], ids[2]);
      const origins = Array.from(graphs, (graph) => this.#originOf(graph)).filter((origin) => !!origin);
      if (origins.length > 0) yield [tripleOfIds(this.snapshot, ids), origins];
    }
  }

  /** A class and all that it falls under, the nearest first. */
  above(type: Iri): ReadonlySet<Iri> {
    return getOrInsert(this.#above, type, () => {
      const { snapshot } = this;
      const found = new Set([type]);
      for (const each of found) {
        for (const predicate of BROADER) {
          for (const [, , id] of snapshot.match(snapshot.terms.find(each), snapshot.terms.find(predicate))) {
            const broader = snapshot.terms.termOf(id);
            if (isIri(broader)) found.add(broader);
          }
        }
      }
      return found;
    });
  }

  /** The IRI by which queries know a thing now. */
  representativeOf(thing: Iri): Iri {
    const { terms } = this.snapshot;
    const id = terms.find(thing);
    return id === 0 ? thing : (terms.termOf(this.snapshot.representativeOf(id)) as Iri);
  }

  #match(...given: (Term | undefined)[]): Generator<IdTriple> {
    const [subject, predicate, object] = given.map((term) => term && this.snapshot.terms.find(term));
    return this.snapshot.match(subject, predicate, object, ALL_MARKS);
  }

  /** Nothing for another provider's graph. */
  #originOf(graph: number): Origin | undefined {
    if (this.#origins.has(graph)) return this.#origins.get(graph);
    const { snapshot } = this;
    const provenance = (property: Iri): Term => {
      const [fact] = snapshot.match(graph, snapshot.terms.find(property));
      return snapshot.terms.termOf(fact![2]);
    };
    const origin =
      provenance(prov('wasAttributedTo')) === providerIri(this.providerId)
        ? originOf({
            extractor: valueOf(provenance(ol('extractor'))),
            layer: valueOf(provenance(ol('layer'))),
          })
        : undefined;
    this.#origins.set(graph, origin);
    return origin;
  }
}
