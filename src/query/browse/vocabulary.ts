/** The classes and properties of one snapshot: what to call them, how they are related, and which are worth showing. */

import type { Kind } from '../../api/browse.js';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { marksOf } from '../../graph/marks.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { LAYERS } from '../../rdf/layers.js';
import { inPlainWords, plainNameOf, pluralOf } from '../../rdf/plain-words.js';
import type { Iri, Term } from '../../rdf/term.js';
import { isIri, valueOf } from '../../rdf/term.js';
import { dcterms, ka, owl, PREFIXES, rdf, rdfs, schema } from '../../rdf/vocabulary.js';
import { isKindOfPage } from '../paths/neighbours.js';
import { readLabels } from '../search/labels.js';
import type { QueryOptions, Sparql } from '../sparql.js';

const schemaTerms = (names: string): Set<Term> => new Set(names.split(/\s+/).map(schema));

/** These describe ontologies and graphs, not what sites speak of. */
const MACHINERY = [PREFIXES.rdf, PREFIXES.rdfs, PREFIXES.owl, PREFIXES.prov, PREFIXES.sh, PREFIXES.ol];

/** Too wide to say what a thing is. */
const GENERAL = schemaTerms('Thing CreativeWork Intangible');

/** These and their subclasses are parts of pages, or values of other things. */
const SUPPORTING = schemaTerms(
  'WebPage WebSite WebPageElement ImageObject ItemList ListItem Action EntryPoint StructuredValue Offer Rating Role',
);

/** These say where a thing is shown, and little of the thing. */
const INCIDENTAL = new Set([
  ...schemaTerms('mainEntityOfPage mainEntity image dateModified url sameAs mentions'),
  ...['references', 'alternative', 'language'].map(dcterms),
]);
const HYPERLINK = /^<urn:ontoloom:site:[^/]+\/link\/links_to>$/;

/** The best first. */
export const DESCRIPTIONS = [schema('description'), schema('abstract'), rdfs('comment')];

export function isIncidental(property: Iri): boolean {
  return INCIDENTAL.has(property) || HYPERLINK.test(property) || property.startsWith(PREFIXES.ol, 1);
}

export function isMachinery(term: Term): boolean {
  return MACHINERY.some((base) => term.startsWith(base, 1));
}

export class Vocabulary {
  /** The mask of the layers that are read. */
  readonly marks: number;
  readonly #above = new Map<Term, Set<Iri>>();
  readonly #labels = new Map<Term, string>();

  constructor(
    readonly snapshot: Snapshot,
    { layers = LAYERS }: QueryOptions,
  ) {
    this.marks = marksOf(layers);
  }

  /** 0 for a term that the graph lacks. */
  idOf(term: Term): number {
    return this.snapshot.representativeOf(this.snapshot.terms.find(term));
  }

  labelOf(term: Iri): string {
    return getOrInsert(this.#labels, term, () => {
      const label = readLabels(this.snapshot, [term], this.marks).get(term);
      // Its plain name is that of a wider class of `ka`.
      const isTaken = term === schema('ScholarlyArticle') && this.#hasMembers(ka('Publication'));
      return isTaken ? inPlainWords('ScholarlyArticle') : plainNameOf(term, label);
    });
  }

  named(term: Iri): { iri: string; label: string } {
    return { iri: valueOf(term), label: this.labelOf(term) };
  }

  /** The classes or properties that include it, at any distance, and itself. */
  above(term: Iri): ReadonlySet<Iri> {
    return getOrInsert(this.#above, term, () => {
      const found = new Set([term]);
      for (const member of found) {
        for (const parent of this.#objectsOf(member, rdfs('subClassOf'))) found.add(parent);
        for (const parent of this.#objectsOf(member, rdfs('subPropertyOf'))) found.add(parent);
      }
      return found;
    });
  }

  /** Whether all that is of one is of the other. Of two equivalent terms, one counts as the narrower. */
  isNarrower(one: Iri, other: Iri): boolean {
    return this.above(one).has(other) && (!this.above(other).has(one) || one < other);
  }

  /** Whether a reader would take two properties with the same value for one fact. */
  overlap(one: Iri, other: Iri): boolean {
    return (
      this.above(one).has(other) || this.above(other).has(one) || this.labelOf(one) === this.labelOf(other)
    );
  }

  /** Whether one property's facts, read backwards, are facts of the other. */
  isMirroredBy(one: Iri, other: Iri): boolean {
    return [...this.above(one)].some((property) => {
      const inverses = [...this.#objectsOf(property, owl('inverseOf')), ...this.#inversesNaming(property)];
      if (this.#objectsOf(property, rdf('type')).includes(owl('SymmetricProperty'))) inverses.push(property);
      return inverses.some((inverse) => this.above(inverse).has(other));
    });
  }

  /** Those that none of the others is a sort of. Of namesakes, such as `ka:Person` and `schema:Person`, the widest. */
  narrowestOf(classes: readonly Iri[]): Iri[] {
    const distinct = classes.filter((type) => !isMachinery(type) && !this.hasWiderNamesake(type, classes));
    return distinct.filter((type) => !distinct.some((other) => this.isNarrower(other, type)));
  }

  hasWiderNamesake(term: Iri, others: Iterable<Iri>): boolean {
    const nameOf = (each: Iri): string => pluralOf(this.labelOf(each).toLowerCase());
    return [...others].some((other) => this.isNarrower(term, other) && nameOf(other) === nameOf(term));
  }

  kindOf(type: Iri): Kind {
    const site = /^<urn:ontoloom:site:([^/]+)\//.exec(type)?.[1];
    const named = this.named(type);
    // A site's word may be in any language, so it stays as it is.
    if (site) return { ...named, plural: named.label, role: isKindOfPage(type) ? 'supporting' : 'own', site };
    return { ...named, plural: pluralOf(named.label), role: this.#roleOf(type) };
  }

  #roleOf(type: Iri): Kind['role'] {
    if (GENERAL.has(type) || isMachinery(type)) return 'general';
    const above = [...this.above(type)];
    if (above.some((each) => SUPPORTING.has(each))) return 'supporting';
    const isSort = above.some(
      (each) => this.isNarrower(type, each) && !GENERAL.has(each) && !isMachinery(each),
    );
    return isSort ? 'narrower' : 'main';
  }

  #hasMembers(type: Iri): boolean {
    return this.snapshot.count(undefined, this.idOf(rdf('type')), this.idOf(type), this.marks) > 0;
  }

  #objectsOf(subject: Iri, property: Iri): Iri[] {
    const found = this.snapshot.match(this.idOf(subject), this.idOf(property), undefined, this.marks);
    return Array.from(found, (ids) => this.snapshot.terms.termOf(ids[2])).filter(isIri);
  }

  #inversesNaming(property: Iri): Iri[] {
    const found = this.snapshot.match(
      undefined,
      this.idOf(owl('inverseOf')),
      this.idOf(property),
      this.marks,
    );
    return Array.from(found, (ids) => this.snapshot.terms.termOf(ids[0])).filter(isIri);
  }
}

/** Keeps the graph pinned for as long as `read` takes. */
export async function withVocabulary<Result>(
  sparql: Sparql,
  options: QueryOptions,
  read: (vocabulary: Vocabulary) => Result | Promise<Result>,
): Promise<Result> {
  const { snapshot, release } = await sparql.pin();
  try {
    return await read(new Vocabulary(snapshot, options));
  } finally {
    release();
  }
}
