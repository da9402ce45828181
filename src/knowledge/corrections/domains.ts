/**
 * Gives each mined property the domain and range that its use shows. They are made for an export, from all of its
 * facts, and are in no page's graph: there a reasoner would take two pages' domains as both true of every subject.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { datatypeOf, isIri, isLiteral, languageOf } from '../../rdf/term.js';
import { owl, PREFIXES, rdf, rdfs, xsd } from '../../rdf/vocabulary.js';
import { isMined } from './checks.js';

const [TYPE, SUBCLASS_OF, DOMAIN, RANGE] = [rdf('type'), rdfs('subClassOf'), rdfs('domain'), rdfs('range')];
const [CLASS, LINK, ATTRIBUTE] = [owl('Class'), owl('ObjectProperty'), owl('DatatypeProperty')];

/** One that a correction has added. It takes the place of what the property's use shows. */
export function isOwnDomainOrRange([property, predicate, object]: Triple): boolean {
  return (predicate === DOMAIN || predicate === RANGE) && isMined(property) && isIri(object);
}

/** `ontology` has every term declared. */
export function domainsAndRanges(ontology: readonly Triple[], given: readonly Triple[]): Triple[] {
  const broader = new Map<Term, Term[]>();
  const uses = new Map<Iri, { subjects: Set<Term>; values: Set<Term> }>();
  for (const [subject, predicate, object] of ontology) {
    if (predicate === TYPE && (object === LINK || object === ATTRIBUTE) && isMined(subject)) {
      uses.set(subject as Iri, { subjects: new Set(), values: new Set() });
    }
    if ((predicate === TYPE || predicate === SUBCLASS_OF) && !object.startsWith(PREFIXES.owl, 1)) {
      getOrInsert(broader, subject, () => []).push(object);
    }
  }
  for (const [subject, predicate, object] of ontology) {
    uses.get(predicate)?.subjects.add(subject);
    uses.get(predicate)?.values.add(object);
  }

  const axioms = given.filter(([property]) => uses.has(property as Iri));
  const classes = axioms
    .map(([, , object]) => object as Iri)
    .filter((term) => !term.includes('//www.w3.org/'));
  const settled = new Set(axioms.map(([property, predicate]) => property + predicate));
  for (const [property, { subjects, values }] of uses) {
    const [value] = values;
    const domain = sharedClassOf(subjects, broader);
    const range = value && isLiteral(value) ? sharedDatatypeOf(values) : sharedClassOf(values, broader);
    if (domain && !settled.has(property + DOMAIN)) axioms.push([property, DOMAIN, domain]);
    if (range && !settled.has(property + RANGE)) axioms.push([property, RANGE, range]);
  }
  return [...axioms, ...classes.map((term): Triple => [term, TYPE, CLASS])];
}

/** The narrowest class that all of them have. */
function sharedClassOf(
  individuals: ReadonlySet<Term>,
  broader: ReadonlyMap<Term, readonly Term[]>,
): Term | undefined {
  const classesOf = (term: Term): Set<Term> => {
    const classes = new Set(broader.get(term));
    for (const known of classes) for (const parent of broader.get(known) ?? []) classes.add(parent);
    return classes;
  };
  let shared: Term[] | undefined;
  for (const individual of individuals) {
    const classes = classesOf(individual);
    shared = (shared ?? [...classes].sort()).filter((term) => classes.has(term));
    if (shared.length === 0) break;
  }
  return shared?.sort((one, other) => classesOf(other).size - classesOf(one).size)[0];
}

function sharedDatatypeOf(values: ReadonlySet<Term>): Iri {
  const datatypes = new Set<Iri>();
  for (const value of values) {
    datatypes.add(isLiteral(value) && !languageOf(value) ? datatypeOf(value) : rdfs('Literal'));
  }
  if (datatypes.has(xsd('decimal'))) datatypes.delete(xsd('integer'));
  return datatypes.size === 1 ? [...datatypes][0]! : rdfs('Literal');
}
