/** Reads answers, as the engines write them, into terms. */

import { fromLine } from '../rdf/lines.js';
import type { JsonResults } from '../rdf/results-json.js';
import { fromJsonTerm } from '../rdf/results-json.js';
import type { Term, Triple } from '../rdf/term.js';
import { isLiteral, literal, valueOf } from '../rdf/term.js';

/** A variable that is unbound in a row is missing from it. */
export type Row = Readonly<Record<string, Term | undefined>>;

export interface Table {
  readonly variables: string[];
  readonly rows: Row[];
}

/** From SPARQL JSON results. */
export function readTable(body: Buffer): Table {
  const { head, results } = JSON.parse(body.toString()) as JsonResults;
  const rows = results.bindings.map((row) =>
    Object.fromEntries(Object.entries(row).map(([variable, term]) => [variable, fromJsonTerm(term)])),
  );
  return { variables: head.vars, rows };
}

/** From canonical N-Triples, whose escapes are all JSON's too. */
export function readTriples(body: Buffer): Triple[] {
  return body
    .toString()
    .split('\n')
    .filter(Boolean)
    .map(fromLine)
    .map(([subject, predicate, object]) => [subject, predicate, requote(object)]);
}

/** Terms compare by their text, and N-Triples has several ways to escape a character. */
function requote(term: Term): Term {
  if (!isLiteral(term) || !term.includes('\\u')) return term;
  return (literal(valueOf(term)) + term.slice(term.lastIndexOf('"') + 1)) as Term;
}
