/** F-logic once it is parsed: names are IRIs, and molecules are taken apart into triple patterns. */

import type { Iri, Literal } from '../rdf/term.js';
import { datatypeOf, isLiteral } from '../rdf/term.js';
import { xsd } from '../rdf/vocabulary.js';

/** Two variables that share a name in the text but not a scope have different names here. */
export type Variable = `?${string}`;

export type Operand = Variable | Iri | Literal;

export type Pattern = readonly [subject: Operand, predicate: Operand, object: Operand];

export type Comparator = '=' | '!=' | '<' | '<=' | '>' | '>=';

export interface Comparison {
  readonly kind: 'comparison';
  readonly comparator: Comparator;
  readonly left: Operand;
  readonly right: Operand;
}

/** A variable that no `FORALL` declares is existential, so `EXISTS` leaves no node. */
export type Formula =
  /** `A:B`, `A::B` and `A[B->>C]`, with `rdf:type`, `rdfs:subClassOf` and `B` as the predicate. */
  | { readonly kind: 'pattern'; readonly pattern: Pattern }
  /** `A[B=>>C]`: the class `A` has the attribute `B`, whose values are of the type `C`. */
  | { readonly kind: 'signature'; readonly pattern: Pattern }
  | Comparison
  | { readonly kind: 'and' | 'or'; readonly parts: readonly Formula[] }
  | { readonly kind: 'not'; readonly part: Formula };

export interface Query {
  readonly columns: readonly Variable[];
  readonly body: Formula;
}

/** Every variable in the head and the comparisons occurs in the body. */
export interface Rule {
  readonly head: readonly Pattern[];
  readonly body: readonly Pattern[];
  readonly comparisons: readonly Comparison[];
  /** The statement as it was written. One with `OR` gives a rule for each alternative. */
  readonly text: string;
  readonly line: number;
}

export function isVariable(operand: Operand): operand is Variable {
  return operand[0] === '?';
}

/** Quoted text, which is compared as text whatever the other side's language or datatype. */
export function isPlainText(operand: Operand): boolean {
  return hasType(operand, ['string']);
}

/** A number as the parser makes it, which is compared with any spelling of a number, text included. */
export function isNumber(operand: Operand): boolean {
  return hasType(operand, ['integer', 'decimal', 'double']);
}

function hasType(operand: Operand, names: readonly string[]): boolean {
  return (
    !isVariable(operand) && isLiteral(operand) && names.some((name) => datatypeOf(operand) === xsd(name))
  );
}
