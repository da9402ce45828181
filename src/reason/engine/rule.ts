/** Rules as data, and a short notation for writing them. */

import type { Iri, Term } from '../../rdf/term.js';
import { expandPrefixedName, rdf } from '../../rdf/vocabulary.js';

export type Variable = `?${string}`;
export type Operand = Term | Variable;
export type Pattern = readonly [subject: Operand, predicate: Operand, object: Operand];

/** Gives a variable's value in one match. */
export type Binding = (variable: Variable) => Term;

export interface Rule {
  /** Its name in the OWL 2 RL tables, or the operator's text. */
  readonly name: string;
  readonly body: readonly Pattern[];
  readonly head: Pattern;
  /** The rows of the axioms that it was compiled from. It goes when one of them goes. */
  readonly axioms?: readonly number[];
  readonly test?: (binding: Binding) => boolean;
  /** Gives the head's object, which must be a variable that the body lacks. */
  readonly compute?: (binding: Binding) => Term;
  /** Undoes `compute` as far as it can, to narrow the search for premises; nothing for another rule's term. */
  readonly recover?: (object: Term) => readonly (readonly [Variable, Term])[] | undefined;
  /** Its conclusions only abridge their premises, so whatever follows from one follows without it. */
  readonly isShortcut?: boolean;
  /** Its one premise must not be a conclusion of the shortcut of this name. */
  readonly ignores?: string;
}

export function isVariable(operand: Operand): operand is Variable {
  return operand[0] === '?';
}

/** Reads patterns such as `?x a ${someClass}, ?x owl:sameAs ?y`. */
export function patterns(pieces: TemplateStringsArray | readonly string[], ...terms: Operand[]): Pattern[] {
  const operands = pieces.flatMap((piece, place) => [
    ...(piece.match(/[^\s,]+/g) ?? []).map(operandOf),
    ...terms.slice(place, place + 1),
  ]);
  return Array.from(
    { length: operands.length / 3 },
    (_none, place) => operands.slice(place * 3, place * 3 + 3) as unknown as Pattern,
  );
}

function operandOf(word: string): Operand {
  if (word === 'a') return rdf('type');
  return word.startsWith('?') ? (word as Variable) : expandPrefixedName(word)!;
}

/** One rule for each conclusion of a text such as `?c owl:equivalentClass ?d => ?c rdfs:subClassOf ?d`. */
export function rules(name: string, text: string, extras: Partial<Rule> = {}): Rule[] {
  const [body = '', heads = ''] = text.split('=>');
  return patterns([heads]).map((head) => ({ name, body: patterns([body]), head, ...extras }));
}

/** A term for the reasoner's own bookkeeping. No real IRI starts with a space. */
export function auxiliary(...words: readonly (string | number)[]): Iri {
  return `< ${words.join(' ')}>`;
}

export function isAuxiliary(term: Term): boolean {
  return term.startsWith('< ');
}
