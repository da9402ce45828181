import { Problem } from '../problem.js';
/** Reads answers, as the engines write them, into terms. */
import { fromLine } from '../rdf/lines.js';
import type { Term, Triple } from '../rdf/term.js';
import { blankNode, iri, isLiteral, languageText, literal, valueOf } from '../rdf/term.js';

/** A variable that is unbound in a row is missing from it. */
export type Row = Readonly<Record<string, Term | undefined>>;

export interface Table {
  readonly variables: string[];
  readonly rows: Row[];
}

interface JsonTerm {
  readonly type: string;
  readonly value: string;
  readonly datatype?: string;
  readonly 'xml:lang'?: string;
}

interface JsonResults {
  readonly head: { readonly vars: string[] };
  readonly results: { readonly bindings: readonly Record<string, JsonTerm>[] };
}

/** From SPARQL JSON results. */
export function readTable(body: Buffer): Table {
  const { head, results } = JSON.parse(body.toString()) as JsonResults;
  const rows = results.bindings.map((row) =>
    Object.fromEntries(Object.entries(row).map(([variable, term]) => [variable, readTerm(term)])),
  );
  return { variables: head.vars, rows };
}

function readTerm({ type, value, datatype, 'xml:lang': language }: JsonTerm): Term {
  if (type === 'uri') return iri(value);
  if (type === 'bnode') return blankNode(value);
  if (type === 'triple') throw new Problem('invalid', 'A triple term cannot be read here. Select its parts.');
  return datatype && !language ? literal(value, iri(datatype)) : languageText(value, language);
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
