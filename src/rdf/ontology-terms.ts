/** The classes and properties of the ontologies, looked up by the names that people type. */

import { closest, distance } from 'fastest-levenshtein';
import { getOrInsert } from '../collections/get-or-insert.js';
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

/** With more slips than one in this many letters, a name is another word. */
const LETTERS_PER_SLIP = 3;

const owlTerms = (names: string): Iri[] => names.split(' ').map(owl);

const CLASS_TYPES = new Set<Term>([owl('Class'), rdfs('Class')]);
/** Only a property between individuals can have these. An inverse functional one may well be a key of text. */
const LINK_TYPES = new Set<Term>(
  owlTerms(
    'ObjectProperty SymmetricProperty AsymmetricProperty TransitiveProperty ReflexiveProperty IrreflexiveProperty',
  ),
);
const PROPERTY_TYPES = new Set<Term>([
  rdf('Property'),
  ...LINK_TYPES,
  ...owlTerms('DatatypeProperty AnnotationProperty FunctionalProperty InverseFunctionalProperty'),
]);

/** The types that an axiom implies for its subject and object, since small ontologies declare little. */
const IMPLIED_TYPES = new Map<Iri, readonly [Iri | undefined, Iri | undefined]>([
  [rdfs('subClassOf'), [rdfs('Class'), rdfs('Class')]],
  [owl('equivalentClass'), [rdfs('Class'), rdfs('Class')]],
  [owl('disjointWith'), [rdfs('Class'), rdfs('Class')]],
  [owl('hasKey'), [rdfs('Class'), undefined]],
  [owl('someValuesFrom'), [undefined, rdfs('Class')]],
  [owl('allValuesFrom'), [undefined, rdfs('Class')]],
  [rdfs('domain'), [rdf('Property'), rdfs('Class')]],
  [rdfs('range'), [rdf('Property'), rdfs('Class')]],
  [rdfs('subPropertyOf'), [rdf('Property'), rdf('Property')]],
  [owl('equivalentProperty'), [rdf('Property'), rdf('Property')]],
  [owl('onProperty'), [undefined, rdf('Property')]],
  [owl('inverseOf'), [owl('ObjectProperty'), owl('ObjectProperty')]],
  [owl('propertyChainAxiom'), [owl('ObjectProperty'), undefined]],
]);

/** Lists the named classes and properties that some triples declare, describe or use in an axiom. */
export function outlineTerms(triples: Iterable<Triple>): OntologyTerm[] {
  const descriptions = new Map<Iri, Map<Iri, Term[]>>();
  const describe = (subject: Term, predicate: Iri, object: Term | undefined): void => {
    if (!isIri(subject) || object === undefined) return;
    const description = getOrInsert(descriptions, subject, () => new Map());
    getOrInsert(description, predicate, () => []).push(object);
  };
  const mentions: [Term, Iri][] = [];
  for (const [subject, predicate, object] of triples) {
    const [subjectType, objectType] = IMPLIED_TYPES.get(predicate) ?? [];
    describe(subject, predicate, object);
    describe(subject, rdf('type'), subjectType);
    if (objectType) mentions.push([object, objectType]);
  }
  // These come last, so that a bare name means the ontology's own term before one that it is mapped to.
  for (const [term, type] of mentions) {
    if (descriptions.has(term as Iri) || !isWellKnown(term)) describe(term, rdf('type'), type);
  }
  return [...descriptions].flatMap(([term, description]) => outlineTerm(term, description) ?? []);
}

function isWellKnown(term: Term): boolean {
  return Object.values(PREFIXES).some((namespace) => term.startsWith(namespace, 1));
}

function outlineTerm(term: Iri, description: ReadonlyMap<Iri, Term[]>): OntologyTerm | undefined {
  const named = (...predicates: Iri[]): Iri[] =>
    predicates.flatMap((key) => description.get(key) ?? []).filter(isIri);
  const types = named(rdf('type'));
  const isClass = types.some((type) => CLASS_TYPES.has(type));
  const isProperty = types.some((type) => PROPERTY_TYPES.has(type));
  if ((!isClass && !isProperty) || types.includes(rdfs('Datatype'))) return undefined;

  const label = description.get(rdfs('label'))?.find(isLiteral);
  return {
    iri: term,
    kind: isClass ? 'class' : 'property',
    label: label ? valueOf(label) : localNameOf(term),
    parents: named(rdfs('subClassOf'), rdfs('subPropertyOf')),
    domains: named(rdfs('domain'), schema('domainIncludes')),
    ranges: named(rdfs('range'), schema('rangeIncludes')),
    ...(types.some((type) => LINK_TYPES.has(type)) && { values: 'resources' }),
    ...(types.includes(owl('DatatypeProperty')) && { values: 'literals' }),
  };
}

/** One ontology may add an axiom to another's term, or only mention it. */
function combined(first: OntologyTerm, second: OntologyTerm): OntologyTerm {
  const union = (key: 'parents' | 'domains' | 'ranges'): Iri[] => [
    ...new Set([...first[key], ...second[key]]),
  ];
  const label = first.label === localNameOf(first.iri) ? second.label : first.label;
  return {
    ...second,
    ...first,
    label,
    parents: union('parents'),
    domains: union('domains'),
    ranges: union('ranges'),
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
    for (const term of [...this.#home, ...outlines.flatMap((outline) => outline.terms)]) {
      const known = this.#byIri.get(term.iri);
      this.#byIri.set(term.iri, known && known !== term ? combined(known, term) : term);
    }
    for (const term of this.#home) {
      const name = localNameOf(term.iri).toLowerCase();
      getOrInsert(this.#byFoldedName, name, () => []).push(this.#byIri.get(term.iri)!);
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

  /** The home ontology's local name that is spelt most like an unknown one, if that could be a slip for it. */
  nearest(name: string, kind?: TermKind): string | undefined {
    const names = this.#home
      .filter((term) => !kind || term.kind === kind)
      .map((term) => localNameOf(term.iri));
    const nearest = names.length > 0 ? closest(name, names) : undefined;
    const slips = distance(name.toLowerCase(), nearest?.toLowerCase() ?? '');
    return slips <= Math.ceil(name.length / LETTERS_PER_SLIP) ? nearest : undefined;
  }
}
