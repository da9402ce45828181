/** F-logic once it is parsed: names are IRIs, and molecules are taken apart into triple patterns. */
import type { Iri, Literal } from '../rdf/term.js';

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
