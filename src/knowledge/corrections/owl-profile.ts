/**
 * Makes harvested facts an OWL 2 DL ontology, as editors expect: every term is declared, and no property
 * is of two kinds (OWL 2 Structural Specification, section 5.8.1).
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Literal, Term, Triple } from '../../rdf/term.js';
import { datatypeOf, isIri, isLiteral, languageOf, languageText, literal, valueOf } from '../../rdf/term.js';
import { owl, PREFIXES, rdf, rdfs, xsd } from '../../rdf/vocabulary.js';

const TYPE = rdf('type');
const CLASS = owl('Class');
const INDIVIDUAL = owl('NamedIndividual');
const LINK = owl('ObjectProperty');
const ATTRIBUTE = owl('DatatypeProperty');
const ANNOTATION = owl('AnnotationProperty');

const PROPERTY_KINDS = new Set<Term>([LINK, ATTRIBUTE, ANNOTATION]);
const BUILT_IN_ANNOTATIONS = new Set<Term>([
  ...['label', 'comment', 'seeAlso', 'isDefinedBy'].map(rdfs),
  ...['deprecated', 'versionInfo'].map(owl),
]);
/** What both sides of each axiom are. */
const AXIOMS = new Map<Term, Iri>([
  [rdfs('subClassOf'), CLASS],
  [owl('equivalentClass'), CLASS],
  [owl('disjointWith'), CLASS],
  [owl('sameAs'), INDIVIDUAL],
  [owl('differentFrom'), INDIVIDUAL],
]);
const OWL_DATATYPES = new Set<Term>(
  `string normalizedString token language Name NCName NMTOKEN boolean decimal integer long int short byte
    nonNegativeInteger nonPositiveInteger positiveInteger negativeInteger unsignedLong unsignedInt unsignedShort
    unsignedByte double float hexBinary base64Binary anyURI dateTime dateTimeStamp`
    .split(/\s+/)
    .map(xsd),
);

const RESERVED = [PREFIXES.rdf, PREFIXES.rdfs, PREFIXES.owl, PREFIXES.xsd].map((base) => `<${base}`);

const isReservedByOwl = (term: Term): boolean => RESERVED.some((start) => term.startsWith(start));

/** Takes triples that pass `isInOwlProfile`. */
export function asOwlOntology(triples: readonly Triple[]): Triple[] {
  const kept = triples.map(withEditableValue);
  const declared = new Map<Iri, Set<Iri>>();
  const declare = (term: Term, kind: Iri | undefined): void => {
    if (kind && isIri(term) && !isReservedByOwl(term)) getOrInsert(declared, kind, () => new Set()).add(term);
  };

  const vocabulary = vocabularyOf(kept);
  const kinds = propertyKindsIn(kept, vocabulary);
  for (const [property, kind] of kinds) declare(property, kind);
  const facts = kept.filter(([subject, predicate, object]) => {
    const axiom = AXIOMS.get(predicate);
    if (predicate === TYPE && isReservedByOwl(object)) {
      if (!PROPERTY_KINDS.has(object)) declare(subject, object === CLASS ? CLASS : INDIVIDUAL);
      return false;
    }
    const kind = kinds.get(predicate);
    const isAssertion = predicate === TYPE || kind === LINK || kind === ATTRIBUTE;
    declare(subject, axiom ?? (isAssertion || !vocabulary.has(subject) ? INDIVIDUAL : undefined));
    declare(object, axiom ?? (predicate === TYPE ? CLASS : kind === LINK ? INDIVIDUAL : undefined));
    return true;
  });
  const declarations = [...declared].flatMap(([kind, terms]) =>
    Array.from(terms, (term): Triple => [term, TYPE, kind]),
  );
  return [...declarations, ...facts];
}

/** With a value that editors keep as it is. The OWL API loses line breaks and tabs, so they become spaces. */
export function withEditableValue(triple: Triple): Triple {
  const [subject, predicate, object] = triple;
  if (!isLiteral(object)) return triple;
  const text = valueOf(object).replace(/[\t\n\r]+/g, ' ');
  const language = languageOf(object);
  return [subject, predicate, language ? languageText(text, language) : owlValue(text, datatypeOf(object))];
}

/** OWL 2 has few datatypes. A day becomes the instant at which it starts, a year a number, and the rest text. */
function owlValue(text: string, datatype: Iri): Literal {
  if (OWL_DATATYPES.has(datatype)) return literal(text, datatype);
  if (datatype === xsd('date') && /^\d{4}-\d\d-\d\d$/.test(text)) {
    return literal(`${text}T00:00:00`, xsd('dateTime'));
  }
  return literal(text, xsd(datatype === xsd('gYear') && /^\d+$/.test(text) ? 'integer' : 'string'));
}

/** OWL 2 DL cannot say everything: not `rdf:value`, for one, nor lists. */
export function isInOwlProfile([subject, predicate, object]: Triple): boolean {
  if (isReservedByOwl(subject)) return false;
  if (predicate === TYPE) {
    return (
      isIri(object) &&
      (!isReservedByOwl(object) || PROPERTY_KINDS.has(object) || object === CLASS || object === INDIVIDUAL)
    );
  }
  if (AXIOMS.has(predicate)) {
    return isIri(object) && subject !== object && (!isReservedByOwl(object) || object === owl('Thing'));
  }
  return BUILT_IN_ANNOTATIONS.has(predicate) || !(isReservedByOwl(predicate) || isReservedByOwl(object));
}

/** The classes and properties. */
function vocabularyOf(triples: readonly Triple[]): Set<Term> {
  const vocabulary = new Set<Term>();
  for (const [subject, predicate, object] of triples) {
    vocabulary.add(predicate);
    if (predicate === TYPE) vocabulary.add(object);
    if (predicate === TYPE && (object === CLASS || PROPERTY_KINDS.has(object))) vocabulary.add(subject);
    if (AXIOMS.get(predicate) === CLASS) vocabulary.add(subject).add(object);
  }
  return vocabulary;
}

/** A property's use decides. One with values of both kinds, or that describes a class, can only annotate. */
function propertyKindsIn(triples: readonly Triple[], vocabulary: ReadonlySet<Term>): Map<Term, Iri> {
  const declared = new Map<Term, Iri>();
  const used = new Map<Term, Iri>();
  for (const [subject, predicate, object] of triples) {
    if (predicate === TYPE && PROPERTY_KINDS.has(object)) declared.set(subject, object as Iri);
  }
  for (const [subject, predicate, object] of triples) {
    if (isReservedByOwl(predicate)) continue;
    const kind = isLiteral(object) ? ATTRIBUTE : LINK;
    const isMixed = (used.get(predicate) ?? kind) !== kind;
    const annotates = isMixed || vocabulary.has(subject) || declared.get(predicate) === ANNOTATION;
    used.set(predicate, annotates ? ANNOTATION : kind);
  }
  return new Map([...declared, ...used]);
}
