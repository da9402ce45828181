/** The classes and properties of the ontologies, looked up by the names that people type. */
import { closest } from 'fastest-levenshtein';
import type { Iri, Term, Triple } from './term.js';
import { iri, isIri, isLiteral, localNameOf, valueOf } from './term.js';
import { expandPrefixedName, owl, PREFIXES, rdf, rdfs, respellSchemaOrg, schema } from './vocabulary.js';

export type TermKind = 'class' | 'property';

export interface OntologyTerm {
  readonly iri: Iri;
  readonly kind: TermKind;
  readonly label: string;
  /** Direct superclasses or superproperties. */
  readonly parents: readonly Iri[];
  readonly domains: readonly Iri[];
  /** Classes or datatypes. schema.org's `rangeIncludes` counts too. */
  readonly ranges: readonly Iri[];
  /** Set where the ontology declares an object or a datatype property. */
  readonly values?: 'resources' | 'literals';
}

/** Plain data, so that it can travel to a worker. */
export interface OntologyOutline {
  readonly name: string;
  readonly terms: readonly OntologyTerm[];
  readonly prefixes: Readonly<Record<string, string>>;
}

const CLASS_TYPES = new Set<Term>([owl('Class'), rdfs('Class')]);
const PROPERTY_TYPES = new Set<Term>([
  rdf('Property'),
  ...['Object', 'Datatype', 'Annotation', 'Functional', 'InverseFunctional', 'Symmetric', 'Transitive'].map(
    (sort) => owl(`${sort}Property`),
  ),
]);

/** Lists the named classes and properties that some triples declare or describe. */
export function outlineTerms(triples: Iterable<Triple>): OntologyTerm[] {
  const descriptions = new Map<Iri, Map<Iri, Term[]>>();
  for (const [subject, predicate, object] of triples) {
    if (!isIri(subject)) continue;
    const description = descriptions.get(subject) ?? new Map<Iri, Term[]>();
    descriptions.set(subject, description);
    const objects = description.get(predicate) ?? [];
    description.set(predicate, objects);
    objects.push(object);
  }
  return [...descriptions].flatMap(([term, description]) => outlineTerm(term, description) ?? []);
}

function outlineTerm(term: Iri, description: ReadonlyMap<Iri, Term[]>): OntologyTerm | undefined {
  const named = (...predicates: Iri[]): Iri[] =>
    predicates.flatMap((key) => description.get(key) ?? []).filter(isIri);
  const types = named(rdf('type'));
  const isClass = types.some((type) => CLASS_TYPES.has(type)) || description.has(rdfs('subClassOf'));
  const isProperty =
    types.some((type) => PROPERTY_TYPES.has(type)) ||
    [rdfs('subPropertyOf'), rdfs('domain'), rdfs('range')].some((key) => description.has(key));
  if (!isClass && !isProperty) return undefined;

  const label = description.get(rdfs('label'))?.find(isLiteral);
  return {
    iri: term,
    kind: isClass ? 'class' : 'property',
    label: label ? valueOf(label) : localNameOf(term),
    parents: named(rdfs('subClassOf'), rdfs('subPropertyOf')),
    domains: named(rdfs('domain'), schema('domainIncludes')),
    ranges: named(rdfs('range'), schema('rangeIncludes')),
    ...(types.includes(owl('ObjectProperty')) && { values: 'resources' }),
    ...(types.includes(owl('DatatypeProperty')) && { values: 'literals' }),
  };
}

/** All installed ontologies, with one of them as the home of bare names. */
export class OntologyTerms {
  readonly prefixes: Readonly<Record<string, string>>;
  readonly #byIri = new Map<Iri, OntologyTerm>();
  readonly #home: readonly OntologyTerm[];
  readonly #byFoldedName = new Map<string, OntologyTerm[]>();

  constructor(outlines: readonly OntologyOutline[], homeName: string) {
    this.prefixes = Object.assign(
      {},
      ...outlines.map((outline) => outline.prefixes),
      PREFIXES,
    ) as typeof PREFIXES;
    this.#home = outlines.find((outline) => outline.name === homeName)?.terms ?? [];
    for (const term of [...outlines.flatMap((outline) => outline.terms), ...this.#home]) {
      this.#byIri.set(term.iri, term);
    }
    for (const term of this.#home) {
      const name = localNameOf(term.iri).toLowerCase();
      this.#byFoldedName.set(name, [...(this.#byFoldedName.get(name) ?? []), term]);
    }
  }

  get(term: Iri): OntologyTerm | undefined {
    return this.#byIri.get(term);
  }

  /** A local name of the home ontology. The exact spelling wins over one in another letter case. */
  find(name: string, kind?: TermKind): OntologyTerm | undefined {
    const candidates = this.#byFoldedName
      .get(name.toLowerCase())
      ?.filter((term) => !kind || term.kind === kind);
    return candidates?.find((term) => localNameOf(term.iri) === name) ?? candidates?.[0];
  }

  /** A prefixed name or an absolute IRI, whether or not an ontology declares it. */
  expand(name: string): Iri | undefined {
    const isAbsolute = /^(?:[a-z][a-z\d+.-]*:\/\/|urn:)/i.test(name);
    return isAbsolute ? iri(respellSchemaOrg(name)) : expandPrefixedName(name, this.prefixes);
  }

  /** The home ontology's local name that is spelt most like an unknown one. */
  nearest(name: string, kind?: TermKind): string | undefined {
    const names = this.#home
      .filter((term) => !kind || term.kind === kind)
      .map((term) => localNameOf(term.iri));
    return names.length > 0 ? closest(name, names) : undefined;
  }
}
