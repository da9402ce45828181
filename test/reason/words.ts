/** Triples as three plain words, such as `ann type Person`, so that a fixture can be read in place. */

import type { Term, Triple } from '../../src/rdf/term.js';
import { isLiteral, literal, localNameOf } from '../../src/rdf/term.js';
import { owl, rdf, rdfs, xsd } from '../../src/rdf/vocabulary.js';

const termsOf = (namespace, names: string) =>
  names.split(/\s+/).map((name) => [name, namespace(name)] as const);

const KNOWN = new Map<string, Term>([
  ...termsOf(rdf, 'type first rest nil'),
  ...termsOf(rdfs, 'subClassOf subPropertyOf domain range'),
  ...termsOf(xsd, 'integer string'),
  ...termsOf(
    owl,
    `sameAs differentFrom equivalentClass equivalentProperty inverseOf disjointWith intersectionOf unionOf oneOf hasKey
    propertyChainAxiom onProperty onClass someValuesFrom allValuesFrom hasValue maxCardinality maxQualifiedCardinality
    Class Thing Nothing FunctionalProperty InverseFunctionalProperty SymmetricProperty TransitiveProperty`,
  ),
  ['one', literal('1', xsd('nonNegativeInteger'))],
]);

export function termOf(word: string): Term {
  if (word[0] === '"') return word.replace(/\^\^(\w+)$/, (_whole, name) => `^^${xsd(name)}`) as Term;
  return KNOWN.get(word) ?? `<https://example.org/${word}>`;
}

export const tripleOf = (fact: string) => fact.trim().split(' ').map(termOf) as unknown as Triple;

/** Facts with a comma between them. */
export const triplesOf = (facts: string) => facts.split(',').map(tripleOf);

export function wordsOf(triple: readonly string[]) {
  return (triple as Triple)
    .map((term) =>
      term === KNOWN.get('one') ? 'one' : isLiteral(term) ? term : localNameOf(term as `<${string}>`),
    )
    .join(' ');
}
