/** Tells the inferences that are worth showing from the rest. */

import type { Term, Triple } from '../../rdf/term.js';
import { isBlankNode, isIri, isLiteral } from '../../rdf/term.js';
import { owl, rdf, rdfs } from '../../rdf/vocabulary.js';
import { isAuxiliary } from '../engine/rule.js';

const TYPE = rdf('type');
const SUBCLASS_OF = rdfs('subClassOf');
const THING = owl('Thing');
const NOTHING = owl('Nothing');
const REFLEXIVE = new Set<Term>([
  owl('sameAs'),
  owl('equivalentClass'),
  owl('equivalentProperty'),
  SUBCLASS_OF,
  rdfs('subPropertyOf'),
]);
const ABOUT_CLASSES = new Set<Term>([
  TYPE,
  SUBCLASS_OF,
  owl('equivalentClass'),
  rdfs('domain'),
  rdfs('range'),
]);

/** The rules also conclude what RDF cannot say, such as a fact about a literal. */
export function isRdf([subject, predicate]: Triple): boolean {
  return !isLiteral(subject) && isIri(predicate) && !isAuxiliary(predicate);
}

/** It would be true whatever the data said. */
export function isTrivial([subject, predicate, object]: Triple): boolean {
  if (subject === object) return REFLEXIVE.has(predicate);
  return (
    (object === THING && ABOUT_CLASSES.has(predicate)) || (subject === NOTHING && predicate === SUBCLASS_OF)
  );
}

/** It speaks of a class that has no name, such as a restriction. */
export function isAboutAnonymousClass([subject, predicate, object]: Triple): boolean {
  return (
    (isBlankNode(object) || (isBlankNode(subject) && predicate !== TYPE)) && ABOUT_CLASSES.has(predicate)
  );
}
